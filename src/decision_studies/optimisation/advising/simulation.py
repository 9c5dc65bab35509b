"""The next experiments to run, with predictions, slices of the posterior and a check of the model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from decision_studies.core.identity import Identity, identify
from decision_studies.core.statistics import mean_interval
from decision_studies.core.streams import seeded_globals, stream
from decision_studies.optimisation.model.gp.fit import Model
from decision_studies.optimisation.model.search import Search, first_allowed, restricted
from decision_studies.optimisation.model.spaces import Box, nearest
from decision_studies.optimisation.observations import Situation
from decision_studies.optimisation.scenario import Scenario
from decision_studies.optimisation.strategies import Strategy

# In a box, suggestions differ from each other, and from what was tried, by these shares of its widest range.
APART = 0.05
NEW = 0.001
SLICE_POINTS = 61


@dataclass(frozen=True)
class Advice:
    inputs: dict[str, np.ndarray]
    predictions: pd.DataFrame
    checks: dict[str, pd.DataFrame]
    """Tables about the model, with slices through the first suggestion."""


class Block(NamedTuple):
    strategy: Strategy
    seconds: float
    identity: Identity


def plan(scenario: Scenario) -> list[Block]:
    seconds = 0.1 + 3e-6 * len(scenario.situation.values) ** 2
    allowed = None if scenario.bounds is None else scenario.situation.allowed
    question = scenario.observations, allowed, scenario.suggest, scenario.entropy
    return [Block(each, seconds, identify("advice", each, *question)) for each in scenario.strategies]


def simulate(scenario: Scenario, block: Block) -> Advice:
    with seeded_globals(scenario.entropy, repeat=1):
        return _advise(scenario.situation, block.strategy, scenario.suggest, scenario.entropy)


def _advise(situation: Situation, strategy: Strategy, count: int, seed: int) -> Advice:
    sign = situation.file.sign
    search = Search(situation.space, strategy, noisy=True, budget=len(situation.values) + count)
    search.tell(situation.points, situation.values)
    model = search.model()
    points = _batch(search, model, count, stream(seed, "suggestions"))
    if model is None:  # equal results say nothing of how much the output varies
        flat = {"predicted": np.full(len(points), sign * situation.values[0]), "low": np.nan, "high": np.nan}
        return Advice(situation.inputs(points), pd.DataFrame(flat), {})
    checks = {"left_out": _left_out(situation, model, sign), "model": _summary(situation, model)}
    if len(points):
        checks["slices"] = _slices(situation, model, points[0], sign)
    return Advice(situation.inputs(points), _predictions(model, points, sign), checks)


def _batch(search: Search, model: Model | None, count: int, rng: np.random.Generator) -> np.ndarray:
    """Each point is chosen as if the earlier ones had come out as predicted (Ginsbourger et al. 2010)."""
    space = search.space
    measured = len(search.points)
    width = (space.upper - space.lower)[space.levels == 0].max(initial=0) if isinstance(space, Box) else 0
    apart = min(APART, 0.5 / count) * width
    new = min(NEW, 0.1 / measured) * width

    def is_distinct(points: np.ndarray) -> np.ndarray:
        tried, chosen = np.split(search.points, [measured])
        return (nearest(points, chosen) > apart) & (nearest(points, tried) > new)

    for rank in range(count):
        if not search.strategy.uses_model:
            ranked = space.candidates(rng)
        elif model is None:
            ranked = search.widest_gaps(rng)
        else:
            posterior = model.posterior.assuming(search.points[measured:]) if rank else model.posterior
            acquisition = search.strategy.acquisition(posterior, space.levels, search.state(posterior, rng))
            leader = posterior.points[posterior.fitted.argmin()]
            ranked = space.ranked(restricted(acquisition, is_distinct), leader, rng)
        if (point := first_allowed(ranked, is_distinct)) is None:
            break
        search.tell(point, np.nan)
    return search.points[measured:]


def _interval(model: Model, mean: np.ndarray, sd: np.ndarray, sign: float) -> pd.DataFrame:
    """95%, from Student's t, since the signal variance is estimated."""
    low, high = mean_interval("", mean, sign * sd, model.posterior.observed).values()
    ends = {"predicted": mean, "low": low, "high": high}
    return pd.DataFrame({name: sign * model.scaling.restore(scaled) for name, scaled in ends.items()})


def _predictions(model: Model, points: np.ndarray, sign: float) -> pd.DataFrame:
    """For one new measurement, so the noise is included."""
    mean, sd, _ = model.posterior.predict(points)
    return _interval(model, mean, np.hypot(sd, model.posterior.noise_sd), sign)


def _left_out(situation: Situation, model: Model, sign: float) -> pd.DataFrame:
    table = _interval(model, *model.posterior.left_out(), sign)
    table.insert(0, "observed", sign * situation.values)
    return table


def _summary(situation: Situation, model: Model) -> pd.DataFrame:
    hyperparameters = model.posterior.hyperparameters
    return pd.DataFrame(
        {
            "input": list(situation.experiments.inputs),
            "relative_lengthscale": hyperparameters.lengthscales,
            "kernel": "squared_exponential" if hyperparameters.smooth else "matern",
            "noise_sd": model.posterior.noise_sd * model.scaling.unit,
        }
    )


def _slices(situation: Situation, model: Model, centre: np.ndarray, sign: float) -> pd.DataFrame:
    """One input varies at a time. A number stands under `value`, and a category under `category`."""
    slices = []
    for k, (name, axis) in enumerate(zip(situation.experiments.inputs, situation.axes, strict=True)):
        codes = np.linspace(0, 1, SLICE_POINTS) if axis.high > axis.low else np.zeros(1)
        if axis.categories:
            codes = np.arange(len(situation.allowed[k].categories), dtype=float)
        points = np.tile(centre, (len(codes), 1))
        points[:, k] = codes
        table = _predictions(model, points, sign)
        table.insert(0, "input", name)
        table.insert(1, "value", np.nan if axis.categories else axis.decode(codes))
        table.insert(2, "category", pd.Series(axis.decode(codes) if axis.categories else [], dtype="str"))
        slices.append(table)
    table = pd.concat(slices, ignore_index=True)
    return table.dropna(axis="columns", how="all")
