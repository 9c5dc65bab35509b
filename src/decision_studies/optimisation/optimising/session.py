"""A search in the user's own terms: named settings in, named outputs back."""

from typing import Any, NamedTuple

import numpy as np

from decision_studies.core.streams import stream
from decision_studies.optimisation.constraints import excesses
from decision_studies.optimisation.model.gp.ensemble import Ensemble, Estimate
from decision_studies.optimisation.model.importance import total_effects
from decision_studies.optimisation.model.mixed import space_of
from decision_studies.optimisation.model.search import Search
from decision_studies.optimisation.model.spaces import nearest, spread_out
from decision_studies.optimisation.scenario import Scenario
from decision_studies.settings.errors import refuse_unknown

LEAST_EXPLAINED = 0.3  # of the variance of values left out, before a model is asked which inputs matter


class Evaluation(NamedTuple):
    setting: dict[str, Any]
    outputs: dict[str, float]
    """Empty if it failed."""
    error: str = ""
    seconds: float = np.nan


class Outcome(NamedTuple):
    evaluations: list[Evaluation]
    is_penalty: np.ndarray
    is_feasible: np.ndarray
    estimates: Estimate | None
    """Of each evaluation's true value, if the function is noisy."""
    importance: tuple[np.ndarray, np.ndarray] | None
    is_used_up: bool = False
    """Whether it ended because every setting had been tried."""
    earlier_best: float = np.nan
    """Of the journal's evaluations that are no part of this search."""


class Session:
    """Its choices depend only on the seed and on what it has been told, so a journal can replay it."""

    def __init__(self, scenario: Scenario) -> None:
        assert scenario.optimise
        self._function = scenario.optimise
        self._task = scenario.task
        self._seed = scenario.entropy
        noisy = self._function.noisy
        space = space_of(self._task.domain)
        self.search = Search(space, scenario.strategies[0], noisy, scenario.budget, replicates=noisy)
        self.evaluations: list[Evaluation] = []
        self._start: np.ndarray | None = None

    def ask(self, count: int) -> dict[str, np.ndarray]:
        """Settings that then count as under way. There are fewer if too few are left untried."""
        search = self.search
        taken = np.vstack([search.points, search.under_way])
        if self._start is None:
            size = max(self._task.initial, 0 if len(taken) else count)
            self._start = spread_out(search.space, size, stream(self._seed, "starting design"))
        untried = self._start[nearest(self._start, taken) > search.space.resolution]
        first = untried[: min(count, max(len(self._start) - len(taken), 0))]
        search.under_way = np.vstack([search.under_way, first])
        rest = search.ask_batch(count - len(first), stream(self._seed, "search", len(taken)))
        return self._task.domain.decode(np.vstack([first, rest]))

    def check(self, evaluation: Evaluation) -> None:
        known = [*evaluation.setting, *evaluation.outputs]
        if evaluation.outputs:
            limited = (name for limit in self._task.limits for name in limit.names)
            refuse_unknown("input or output", limited, known, "constraints")

    def tell(self, evaluation: Evaluation) -> None:
        """It ends the nearest setting under way, if one is near, since a lab rounds what it is asked for."""
        self.check(evaluation)
        search = self.search
        limits = self._task.limits
        cells = {name: np.fromiter([value], object) for name, value in evaluation.setting.items()}
        point = self._task.domain.encode(cells)
        measured = {
            name: np.array([evaluation.outputs.get(name, np.nan)]) for each in limits for name in each.names
        }
        value = self._function.sign * evaluation.outputs.get(self._function.output, np.nan)
        search.tell(point, value, excesses(limits, measured | cells))
        distances = nearest(search.under_way, point)
        if (distances <= max(0.05 * search.space.width, search.space.resolution)).any():
            search.under_way = np.delete(search.under_way, distances.argmin(), axis=0)
        self.evaluations.append(evaluation)

    def outcome(self) -> Outcome:
        search = self.search
        is_feasible = ~search.failed
        if self._task.limits:
            is_feasible &= (
                search.feasibility.is_likely(search.points) & ~np.isnan(search.excesses).any(1)
                if search.noisy and len(search.feasibility.models) == len(self._task.limits)
                else (search.excesses <= 0).all(1)
            )
        estimates = None
        posterior = None
        rng = stream(self._seed, "importance")
        if search.model and search.noisy:
            worked = ~search.failed
            ensemble = Ensemble(search.points[worked], search.values[worked], search.space.levels, rng)
            estimates = _by_evaluation(ensemble, worked)
            posterior = ensemble.model.posterior if ensemble.has_effect else None
        elif search.model:
            fitted = search.model.posterior
            missed = np.mean((fitted.values - fitted.left_out()[0]) ** 2)  # the values have variance 1
            posterior = fitted if missed < 1 - LEAST_EXPLAINED else None
        importance = total_effects(posterior, search.space, rng) if posterior else None
        return Outcome(list(self.evaluations), search.penalties(), is_feasible, estimates, importance)


def _by_evaluation(ensemble: Ensemble, worked: np.ndarray) -> Estimate:
    mean, sd = ensemble.true_means()
    estimates = np.full((2, len(worked)), np.nan)
    design = ensemble.designs.of_result
    estimates[:, worked] = ensemble.scaling.restore(mean[design]), ensemble.scaling.unit * sd[design]
    return Estimate(*estimates)
