"""The inside of a one-dimensional search, in the first steps of its first repeat."""

import numpy as np
import pandas as pd
from scipy import special

from decision_studies.core.statistics import Z
from decision_studies.optimisation.comparing.runs import Trial
from decision_studies.optimisation.model.acquisition import State
from decision_studies.optimisation.model.gp.fit import Model
from decision_studies.optimisation.objectives.base import Objective
from decision_studies.optimisation.strategies import ExpectedImprovement, GpUcb, Thompson

GRID = np.linspace(0, 1, 161)[:, None]
STEPS = 3


def walk_through(objective: Objective, initial: int, budget: int, seed: int) -> dict[str, pd.DataFrame]:
    """Follows expected improvement, and shows what GP-UCB and Thompson sampling make of the same data."""
    trial = Trial(objective, ExpectedImprovement(), initial, budget, seed, repeat=1)
    x = trial.problem.inputs(GRID)[objective.names[0]]
    truth = [trial.problem.function(point) for point in GRID]
    curves = []
    for step in range(min(STEPS, budget - initial)):
        trial.step()
        if trial.search.belief:
            views = _views(*trial.search.belief)
            curves.append(pd.DataFrame({"evaluations": initial + step, "x": x, "truth": truth, **views}))
    if not curves:
        return {}
    seen = {
        "evaluation": np.arange(len(trial.search.values)) + 1,
        "x": trial.problem.inputs(trial.search.points)[objective.names[0]],
        "value": trial.search.values,
    }
    return {"walkthrough": pd.concat(curves, ignore_index=True), "walkthrough_points": pd.DataFrame(seen)}


def _views(model: Model, state: State) -> dict[str, np.ndarray]:
    """EI and its terms are in the output's units, as those stand at the best value."""
    posterior, scaling = model
    mean, sd, _ = posterior.predict(GRID)
    g = (state.best - mean) / sd
    levels = np.zeros(1, int)
    return {
        "mean": scaling.restore(mean),
        "low": scaling.restore(mean - Z * sd),
        "high": scaling.restore(mean + Z * sd),
        "ei": scaling.unit * np.exp(ExpectedImprovement().score(mean, sd, state)),
        "exploitation": scaling.unit * sd * g * special.ndtr(g),
        "exploration": scaling.unit * sd * np.exp(-(g**2) / 2) / np.sqrt(2 * np.pi),
        "gp_ucb": scaling.restore(-GpUcb().score(mean, sd, state)),
        "thompson": scaling.restore(-Thompson().acquisition(posterior, levels, state)(GRID, False)[0]),
    }
