"""A game's tables as the report shows them."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np
import pandas as pd

from decision_studies.core.study import Result
from decision_studies.games.figure_tables import GOAL_NAMES
from decision_studies.games.scenario import Scenario
from decision_studies.games.show.wording import amount, strategy
from decision_studies.show.prose import listing, number


def dominated(result: Result) -> pd.DataFrame:
    groups = result.dominated.groupby(["player", "action", "dominance", "round"], sort=False)
    rows = []
    for (player, action, kind, round_), by in groups:
        how = f"strictly, in round {round_}" if kind == "strict" else "weakly"
        rows.append((player, action, how, strategy(by.by, by.probability)))
    return pd.DataFrame(rows, columns=["Player", "Action", "Dominated", "By"])


def maximin(result: Result) -> pd.DataFrame:
    rows = []
    for (player, kind), found in result.maximin.groupby(["player", "strategy"], sort=False):
        if kind == "pure":
            plays = listing(found.action[found.action_worst == found.value], joiner="or")
        else:
            plays = strategy(found.action, found.exact_probability)
        rows.append((player, kind, plays, amount(found.exact_value.iloc[0])))
    return pd.DataFrame(rows, columns=["Player", "Strategy", "Plays", "Guarantees"])


def equilibria(scenario: Scenario, result: Result) -> pd.DataFrame:
    size = sum(scenario.shape)
    chances, payoffs = (
        np.split(result.equilibria[key].to_numpy().reshape(-1, size), np.cumsum(scenario.shape[:-1]), axis=1)
        for key in ("probability", "payoff")
    )
    table = pd.DataFrame({"No.": range(1, len(chances[0]) + 1)})
    for (player, actions), own in zip(scenario.actions.items(), chances, strict=True):
        table[f"{player} plays"] = [strategy(actions, row) for row in own]
    for player, own in zip(scenario.actions, payoffs, strict=True):
        table[f"{player} gets"] = list(map(amount, own[:, 0]))
    return table


def value(result: Result) -> pd.DataFrame:
    """Of a large zero-sum game."""
    rows = [
        (player, f"{len(own):,}", f"{(own.probability_number > 0).sum():,}", amount(own.payoff.iloc[0]))
        for player, own in result.equilibria.groupby("player", sort=False)
    ]
    return pd.DataFrame(rows, columns=["Player", "Actions", "Used", "Gets"])


def by_play(result: Result, goal: str, column: str) -> list[float]:
    """For a Nash equilibrium, a public coin and private advice."""
    return result.summary.loc[result.summary.goal == goal, column].tolist()


def summary(result: Result) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Playing by": ["a Nash equilibrium", "a public coin", "private advice"],
            "Best total": by_play(result, "welfare", "total"),
            "Most for the worse-off player": by_play(result, "fair", "smaller"),
            "Worst total": by_play(result, "worst", "total"),
        }
    )


def correlated(scenario: Scenario, result: Result) -> pd.DataFrame:
    """Goals that the same advice meets share a row."""
    goals: dict[tuple[str, ...], list[str]] = {}
    for paid in result.summary[result.summary.play == "correlated"].itertuples():
        law = result.correlated[(result.correlated.goal == paid.goal) & (result.correlated.probability > 0)]
        law = law.sort_values("probability", ascending=False, kind="stable")
        if law.probability.nunique() == 1 and 1 < len(law) == len(result.responses):
            advice = f"every outcome (1/{len(law)} each)"
        else:
            advice = listing(map(_advice, law[scenario.sides].to_numpy(), law.probability), most=5)
        payoffs = (amount(_simple(payoff) or payoff) for payoff in paid[3:-2])
        goals.setdefault((advice, *payoffs), []).append(GOAL_NAMES[paid.goal])
    rows = [(listing(names).capitalize(), *cells) for cells, names in goals.items()]
    return pd.DataFrame(rows, columns=["Goal", "Advice", *(f"{player} gets" for player in scenario.actions)])


def _advice(actions: Iterable[str], chance: float) -> str:
    return "–".join(actions) + ("" if chance == 1 else f" ({_simple(chance) or number(chance, 3)})")


def _simple(value: float) -> Fraction | None:
    """The short fraction that a float stands for, if there is one."""
    fraction = Fraction(value).limit_denominator(999)
    return fraction if math.isclose(fraction, value, rel_tol=1e-13) else None
