"""How little it would take to change the option with the highest mean.

In every model the mean is (w·m + Σx) / (w + n), where the prior counts as w ratings.
"""

import numpy as np
import pandas as pd

from decision_studies.core.ties import ROUNDING
from decision_studies.ratings.model.categorical import CategoricalPosterior
from decision_studies.ratings.model.normal import StudentT
from decision_studies.ratings.model.sample import Sample


def _best_rivals(means: np.ndarray) -> np.ndarray:
    """For each option, the best of the others."""
    first, second = np.argsort(-means, kind="stable")[:2]
    return np.where(np.arange(len(means)) == first, second, first)


def leave_one_out(sample: Sample, means: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    """The winner without each rating. Equal ratings of an option share a row."""
    names = np.array(sample.options, dtype=object)
    option = sample.option
    winner = means.argmax()
    without = means[option] + (means[option] - sample.rating) / (weights[option] + sample.n[option] - 1)
    rival = _best_rivals(means)[option] if len(means) > 1 else option
    lead = np.where(np.isclose(without, means[rival], rtol=ROUNDING, atol=0), 0, without - means[rival])
    best = np.where(np.where(option == winner, lead >= 0, lead > 0), option, rival)
    return pd.DataFrame(
        {
            "option": names[option],
            "rating": sample.rating,
            "count": sample.count,
            "mean_without": without,
            "winner": names[best],
            "changes": best != winner,
        }
    )


def new_rating(
    sample: Sample, law: StudentT | CategoricalPosterior, weights: np.ndarray, scale: tuple[float, float]
) -> pd.DataFrame:
    """The new rating at which each option ties with the best of the others. Past it, the lead changes.

    Its `worth` is the knowledge gradient: how much the highest mean is expected to rise once it is given.
    """
    means = law.mean()
    names = np.array(sample.options, dtype=object)
    everyone = np.arange(len(means))
    rival = _best_rivals(means) if len(means) > 1 else everyone
    leads = everyone == means.argmax()
    tie = (means + (means[rival] - means) * (weights + sample.n + 1)).round(10)
    table = pd.DataFrame(
        {
            "option": names,
            "direction": np.where(leads, "below", "above"),
            "rating": tie,
            "on_scale": np.where(leads, tie > scale[0], tie < scale[1]),
            "winner": names[np.where(leads, rival, everyone)],
            "worth": law.beyond(tie) / (weights + sample.n + 1),
        }
    )
    return table if len(means) > 1 else table.iloc[:0]
