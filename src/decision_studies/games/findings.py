"""The sentences and display tables of a game, computed from its result."""

import math
from fractions import Fraction

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.games.scenario import Scenario
from decision_studies.games.wording import GOAL_NAMES, amount, name, strategy
from decision_studies.presentation.prose import counted, listing, number

_NO_GAIN = "Coordination can raise neither the best total nor the best payoff to the worse-off player."


def question(scenario: Scenario) -> str:
    (first, rows), (second, columns) = scenario.actions.items()
    return (
        f"{first} chooses from {counted(len(rows), 'action')} and {second} from {len(columns)}, at the same "
        "time. What can each guarantee, which ways of playing are stable, and does coordination help?"
    )


def finding(result: Result) -> str:
    gains = _gains(result)
    return f"{_census(result)} {gains[0] if gains else _NO_GAIN}"


def _census(result: Result) -> str:
    table = result.equilibria
    count, components = table.equilibrium.max(), table.component.max()
    pure = ((table.probability == "1").groupby(table.equilibrium).sum() == 2).sum()
    if count == 1:
        paid = _paid(*table.drop_duplicates("player")[["player", "payoff"]].to_numpy().ravel())
        return f"The only Nash equilibrium is {'pure' if pure else 'mixed'}, and pays {paid}."
    kinds = "all pure" if pure == count else f"{pure or 'none'} of them pure"
    if components == count:
        return f"There are {count:,} Nash equilibria, {kinds}."
    return f"There is a continuum of Nash equilibria, with {count:,} extreme ones, {kinds}."


def _paid(first: str, to_first: object, second: str, to_second: object) -> str:
    if to_first == to_second:
        return f"{amount(to_first)} each"
    return f"{name(first)} {amount(to_first)} and {name(second)} {amount(to_second)}"


def _gains(result: Result) -> list[str]:
    """What coordination adds to the best Nash equilibrium, each time by the simplest device that does it."""
    gains = []
    for goal, column in ("welfare", "total"), ("fair", "smaller"):
        nash, coin, advice = _by_play(result, goal, column)
        if _differ(result, advice, nash):
            device = "private advice" if _differ(result, advice, coin) else "a public coin"
            before, after = _told_apart(nash, advice)
            limit = (
                f"more than {before} in total" if goal == "welfare" else f"both players more than {before}"
            )
            gains.append(f"No Nash equilibrium pays {limit}, but {device} reaches {after}.")
    return gains


def _by_play(result: Result, goal: str, column: str) -> list[float]:
    """For a Nash equilibrium, a public coin and private advice."""
    return result.summary.loc[result.summary.goal == goal, column].tolist()


def _differ(result: Result, first: float, second: float) -> bool:
    paid = result.summary[["row_payoff", "column_payoff"]]
    largest, widest = paid.abs().max().max(), (paid.max() - paid.min()).max()
    return not math.isclose(first, second, rel_tol=1e-13, abs_tol=1e-13 * largest + 1e-9 * widest)


def _told_apart(first: float, second: float) -> tuple[str, str]:
    digits = next((n for n in range(4, 16) if number(first, n) != number(second, n)), 16)
    return number(first, digits), number(second, digits)


def dominance(scenario: Scenario, result: Result) -> str:
    strict = result.dominated[result.dominated.dominance == "strict"].drop_duplicates(["player", "action"])
    weak = result.dominated[result.dominated.dominance == "weak"].drop_duplicates(["player", "action"])
    totals = set(scenario.matrix.sum(axis=2).flat)
    sentences = []
    if len(totals) == 1:
        sentences.append(
            f"The payoffs always sum to {amount(totals.pop())}, so the players' interests are opposed."
        )
    if len(strict):
        left = [
            len(actions) - (strict.player == player).sum() for player, actions in scenario.actions.items()
        ]
        rest = "one outcome" if left == [1, 1] else f"a {left[0]}×{left[1]} game"
        rounds = counted(strict["round"].max(), "round")
        sentences.append(f"Removing strictly dominated actions takes {rounds}, and leaves {rest}.")
    if len(weak):
        names = listing(
            f"{player}'s {action}" for player, action in zip(weak.player, weak.action, strict=True)
        )
        sentences.append(f"{names} {'is' if len(weak) == 1 else 'are'} weakly dominated.")
    if result.dominated.empty:
        sentences.append("No action is dominated, even weakly or by a mixture.")
    return " ".join(sentences)


def dominance_table(result: Result) -> pd.DataFrame:
    groups = result.dominated.groupby(["player", "action", "dominance", "round"], sort=False)
    rows = [
        (
            player,
            action,
            f"strictly, in round {round_}" if kind == "strict" else "weakly",
            strategy(by.by, by.probability),
        )
        for (player, action, kind, round_), by in groups
    ]
    return pd.DataFrame(rows, columns=["Player", "Action", "Dominated", "By"])


def safety(result: Result) -> str:
    sentences = []
    for player, rows in result.maximin.groupby("player", sort=False):
        pure, mixed = rows.drop_duplicates("strategy").exact_value
        gain = "gains nothing by mixing" if pure == mixed else f"of {amount(mixed)} on average by mixing"
        sentences.append(f"{player} can be sure of {amount(pure)} with one action, and {gain}.")
    return " ".join(sentences)


def safety_table(result: Result) -> pd.DataFrame:
    rows = []
    for (player, kind), found in result.maximin.groupby(["player", "strategy"], sort=False):
        if kind == "pure":
            plays = listing(found.action[found.action_worst == found.value], joiner="or")
        else:
            plays = strategy(found.action, found.exact_probability)
        rows.append((player, kind, plays, amount(found.exact_value.iloc[0])))
    return pd.DataFrame(rows, columns=["Player", "Strategy", "Plays", "Guarantees"])


def continuum(result: Result) -> str:
    members = result.equilibria.groupby("component").equilibrium.unique()
    joined = [listing(numbers) for numbers in members if len(numbers) > 1]
    if not joined:
        return ""
    text = f"A continuum of equilibria joins numbers {joined[0]}."
    if len(joined) > 1:
        text += f" So {'does another' if len(joined) == 2 else 'do others'}, for {'; '.join(joined[1:4])}"
        text += f"; and {len(joined) - 4:,} more groups." if len(joined) > 4 else "."
    return f"{text} Where two extreme equilibria share a strategy, their mixtures are equilibria too."


def equilibria_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    (first, rows), (second, columns) = scenario.actions.items()
    found = result.equilibria[["probability", "payoff"]].to_numpy().reshape(-1, len(rows) + len(columns), 2)
    shown = [
        (
            str(index),
            strategy(rows, cells[: len(rows), 0]),
            strategy(columns, cells[len(rows) :, 0]),
            amount(cells[0, 1]),
            amount(cells[-1, 1]),
        )
        for index, cells in enumerate(found, 1)
    ]
    headings = [f"{player} {verb}" for verb in ("plays", "gets") for player in (first, second)]
    return pd.DataFrame(shown, columns=["No.", *headings])


def coordination(result: Result) -> str:
    best = _by_play(result, "welfare", "total")[-1]
    worst_nash, _, worst = _by_play(result, "worst", "total")
    if not _differ(result, best, worst):
        return " ".join([f"Every correlated equilibrium pays {number(best)} in total.", *_gains(result)])
    sentences = _gains(result) or [_NO_GAIN]
    if _differ(result, worst_nash, worst):
        before, after = _told_apart(worst_nash, worst)
        sentences.append(f"Advice can also harm: its worst total is {after}, against {before} without it.")
    return " ".join(sentences)


def correlated_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    rows = []
    for paid in result.summary[result.summary.play == "correlated"].itertuples():
        law = result.correlated.query("goal == @paid.goal and probability > 0")
        law = law.sort_values("probability", ascending=False, kind="stable")
        if law.probability.nunique() == 1 and 1 < len(law) == len(result.responses):
            advice = f"every outcome (1/{len(law)} each)"
        else:
            advice = listing(map(_advice, law.row, law.column, law.probability), most=5)
        rows.append((GOAL_NAMES[paid.goal].capitalize(), advice, paid.row_payoff, paid.column_payoff))
    return pd.DataFrame(rows, columns=["Goal", "Advice", *(f"{player} gets" for player in scenario.actions)])


def _advice(row: str, column: str, chance: float) -> str:
    simple = Fraction(chance).limit_denominator(999)
    shown = simple if math.isclose(simple, chance, rel_tol=1e-13) else number(chance, 3)
    return f"{row}–{column}" + ("" if chance == 1 else f" ({shown})")
