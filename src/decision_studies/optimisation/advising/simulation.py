"""The next experiments to run, with predictions, slices of the posterior and a check of the model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from decision_studies.core.identity import Identity, identify
from decision_studies.core.streams import seeded_globals, stream
from decision_studies.optimisation.advising.forecasts import Forecasts
from decision_studies.optimisation.campaign import Campaign
from decision_studies.optimisation.model.gp.ensemble import Ensemble
from decision_studies.optimisation.model.gp.fit import Model
from decision_studies.optimisation.model.search import Search
from decision_studies.optimisation.model.spaces import Pool, spread_out
from decision_studies.optimisation.scenario import Scenario
from decision_studies.optimisation.strategies import Strategy

NEW = 0.001  # suggestions differ from what was tried by this share of the widest range


class Rows(NamedTuple):
    inputs: dict[str, np.ndarray]
    numbers: pd.DataFrame


@dataclass(frozen=True)
class Advice:
    suggestions: list[Rows]
    """Of each strategy."""
    settings: dict[str, Rows]
    """Other tables with a column for each input."""
    checks: dict[str, pd.DataFrame]
    """Tables about the model, with slices through the first suggestion."""


class Block(NamedTuple):
    seconds: float
    identity: Identity


def plan(scenario: Scenario) -> list[Block]:
    campaign = scenario.campaign
    designs = len(np.unique(campaign.points[campaign.is_measured], axis=0))
    seconds = (1 + len(campaign.limits)) * (0.5 + 0.01 * designs + 1e-5 * designs**2)
    given = scenario.bounds is None, campaign.domain, campaign.limits
    question = scenario.observations, *given, scenario.suggest, scenario.entropy
    return [Block(seconds, identify("advice", *scenario.strategies, *question))]


class _CarefulSearch(Search):
    """Few results are worth thinking long about, and an experiment should be likely to keep its limits."""

    caution = 1e12

    def __init__(
        self, scenario: Scenario, strategy: Strategy, budget: int, ensembles: dict[int, Ensemble]
    ) -> None:
        """It adds its models to `ensembles`, which all the strategies share."""
        assert scenario.observations
        super().__init__(scenario.campaign.space, strategy, noisy=True, budget=budget)
        self.resolution = max(min(NEW, 0.1 / budget) * self.space.width, self.resolution)
        self.ensembles = ensembles
        self.noise_sd = scenario.observations.noise_sd
        self.seed = scenario.entropy

    def fit(self, what: int, points: np.ndarray, values: np.ndarray) -> Model:
        if what not in self.ensembles:
            rng = stream(self.seed, "hyperparameters", what + 1)
            noise_sd = None if what else self.noise_sd
            self.ensembles[what] = Ensemble(points, values, self.space.levels, rng, noise_sd)
        return self.ensembles[what].model

    def penalties(self) -> np.ndarray:
        """The file has been screened already."""
        return np.zeros(len(self.values), bool)


def simulate(scenario: Scenario, block: Block) -> Advice:
    assert scenario.observations
    campaign = scenario.campaign
    ensembles: dict[int, Ensemble] = {}
    with seeded_globals(scenario.entropy, repeat=1):
        batches = [_batch(scenario, strategy, ensembles) for strategy in scenario.strategies]
    forecasts = Forecasts(scenario.observations, campaign, ensembles)
    suggestions = [Rows(campaign.inputs(points), forecasts.at(points)) for points in batches]
    if 0 not in ensembles:
        return Advice(suggestions, {}, {})
    checks = {"left_out": forecasts.left_out(), "model": forecasts.summary()}
    if len(batches[0]):
        checks["slices"] = forecasts.slices(batches[0][0])
    point, numbers = forecasts.best()
    settings = {"best": Rows(campaign.inputs(point), numbers)}
    if isinstance(campaign.space, Pool):
        candidates = _untried(campaign, campaign.space)
        settings["predictions"] = Rows(campaign.inputs(candidates), forecasts.at(candidates))
    return Advice(suggestions, settings, checks)


def _batch(scenario: Scenario, strategy: Strategy, ensembles: dict[int, Ensemble]) -> np.ndarray:
    campaign = scenario.campaign
    rng = stream(scenario.entropy, "suggestions")
    is_done = campaign.is_measured | campaign.is_failed
    if not (is_done | campaign.is_under_way).any():
        return spread_out(campaign.space, scenario.suggest, rng)
    budget = int((is_done | campaign.is_under_way).sum()) + scenario.suggest
    search = _CarefulSearch(scenario, strategy, budget, ensembles)
    excesses = None if campaign.excesses is None else campaign.excesses[is_done]
    search.tell(campaign.points[is_done], campaign.values[is_done], excesses)
    search.under_way = np.unique(campaign.points[campaign.is_under_way], axis=0)
    search.model, search.feasibility  # noqa: B018  (the forecasts need them, whatever the strategy does)
    return search.ask_batch(scenario.suggest, rng)


def _untried(campaign: Campaign, pool: Pool) -> np.ndarray:
    tried = {point.tobytes() for point in campaign.points[campaign.is_measured | campaign.is_failed]}
    return pool.points[np.array([point.tobytes() not in tried for point in pool.points])]
