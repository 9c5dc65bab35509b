"""Bayesian policies that plan ahead. Their mathematics is in `exact/`."""

from typing import Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from decision_studies.bandits.model.engine.lanes import WIDTH, Rows, anywhere, where
from decision_studies.bandits.model.engine.protocol import Feedback, Player, Seen, helper, step
from decision_studies.bandits.model.exact import bayes_optimal, gittins
from decision_studies.bandits.model.exact.bayes_optimal import preference
from decision_studies.bandits.model.exact.gittins import gittins_index
from decision_studies.bandits.model.exact.law import Law, bayes_optimal_law
from decision_studies.bandits.policies.base import BetaPolicy, Problem, RunContext
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.values import NonNegative

MOST_GITTINS_PRIORS = 16


class _Indices(NamedTuple):
    scores: Rows
    """The index of each arm that has been pulled."""
    priors: np.ndarray
    tables: np.ndarray
    table_of_arm: np.ndarray


@helper
def _index(state: _Indices, arm: Any, wins: float, losses: float) -> float:
    table = state.tables[state.table_of_arm[arm]]
    return float(gittins_index(table, state.priors[arm, 0], state.priors[arm, 1], wins, losses))


@step
def _indices(state: _Indices, seen: Seen, t: int, scores: Rows) -> None:
    for arm in range(len(scores)):
        scores[arm] = state.scores[arm]
        if anywhere(seen.pulls[arm] == 0):
            scores[arm] = where(seen.pulls[arm] == 0, _index(state, arm, 0.0, 0.0), scores[arm])


@step
def _look_up_index(state: _Indices, feedback: Feedback) -> None:
    for lane in range(WIDTH):
        arm = np.intp(feedback.arm[lane])
        wins = feedback.total[lane]
        state.scores[arm, lane] = _index(state, arm, wins, feedback.pulls[lane] - wins)


class Gittins(BetaPolicy):
    """Pulls the arm with the highest Gittins index: the sure reward per round that is worth as much as it.

    That is optimal for discounted wins over an endless horizon (Gittins 1979). The index looks
    10 + 4/(1 − discount) pulls ahead, after which an arm is kept or dropped for ever.
    """

    kind: Literal["gittins"] = "gittins"
    known_as = "the Gittins index"
    discount: NonNegative = Field(gittins.DEFAULT_DISCOUNT, le=gittins.LARGEST_DISCOUNT)
    """What a win in the next round is worth beside one now."""

    def check(self, problem: Problem) -> None:
        super().check(problem)
        if (count := len(set(map(tuple, self.prior)))) > MOST_GITTINS_PRIORS:
            raise Mistake(f"holds {count} different pairs; the limit is {MOST_GITTINS_PRIORS}", "prior")

    def player(self, problem: Problem, context: RunContext) -> Player:
        priors = self.priors(problem.arms)
        distinct, table_of_arm = np.unique(priors, axis=0, return_inverse=True)
        tables = np.array([gittins.index_table(prior, self.discount) for prior in distinct])
        state = _Indices(Rows(problem.arms), priors, tables, table_of_arm.ravel())
        return Player(state, _indices, _look_up_index)

    def seconds_per_pull(self, problem: Problem) -> float:
        return 6e-8 + super().seconds_per_pull(problem)

    def seconds_to_prepare(self, problem: Problem) -> float:
        return gittins.table_seconds(self.discount) * len(set(map(tuple, self.prior)))


class _Plan(NamedTuple):
    decisions: np.ndarray


@step
def _follow_plan(state: _Plan, seen: Seen, t: int, scores: Rows) -> None:
    for lane in range(WIDTH):
        first = seen.totals[0, lane]
        second = seen.totals[1, lane]
        losses = seen.pulls[0, lane] - first, seen.pulls[1, lane] - second
        scores[0, lane] = preference(state.decisions, first, losses[0], second, losses[1])
    scores[1] = 0.0


class BayesOptimal(BetaPolicy):
    """Takes the pull with the most expected wins to the horizon, on average over its prior.

    It is found by backward induction over all counts of wins and losses (Berry and Fristedt 1985), for two
    Bernoulli arms and horizons up to 400.
    """

    kind: Literal["bayes_optimal"] = "bayes_optimal"
    known_as = "Bayes-optimal play"
    longest_horizon = bayes_optimal.LONGEST_HORIZON

    def check(self, problem: Problem) -> None:
        super().check(problem)
        name = quote(problem.bandit.name)
        if problem.arms != 2:
            raise Mistake(f"bayes_optimal needs 2 arms, but {name} has {problem.arms}. Use gittins there")
        if problem.horizon > self.longest_horizon:
            limit = f"bayes_optimal reaches a horizon of {self.longest_horizon}"
            raise Mistake(f"{limit}; got {problem.horizon}. Use gittins beyond that")
        if delay := problem.environment.delay:
            raise Mistake(f"bayes_optimal needs each reward at once, but {name} has a delay of {delay}")
        if (batch := problem.environment.batch) > 1:
            raise Mistake(f"bayes_optimal needs each reward at once, but {name} has batches of {batch}")

    def player(self, problem: Problem, context: RunContext) -> Player:
        return Player(_Plan(self.solution(problem.horizon).decisions), _follow_plan)

    def solution(self, horizon: int) -> bayes_optimal.Solution:
        return bayes_optimal.solve(horizon, self.priors(2))

    def seconds_to_prepare(self, problem: Problem) -> float:
        return bayes_optimal.solve_seconds(problem.horizon)

    def law(self, means: list[float], horizon: int) -> Law:
        return bayes_optimal_law(means, horizon, self.priors(2))
