"""The tables that only figures need."""

import numpy as np
import pandas as pd

from decision_studies.ratings.model.normal import StudentT
from decision_studies.ratings.scenario import Scenario
from decision_studies.ratings.tables import next_rating


def predictive_law(scenario: Scenario, shown: pd.DataFrame) -> pd.DataFrame:
    """For some rows of `summary`, the next rating's density on a grid, or each level's probability."""
    law = next_rating(scenario)
    options = shown.index.to_numpy()
    if isinstance(law, StudentT):
        ratings = np.linspace(*scenario.scale.ends, 201)
        column = "density"
        heights = law.among(options).density(ratings[:, None]).T
    else:
        ratings = law.levels
        column = "probability"
        heights = law.probabilities[options]
    index = pd.MultiIndex.from_product([shown.option, ratings], names=["option", "rating"])
    return pd.DataFrame({column: heights.ravel()}, index).reset_index()
