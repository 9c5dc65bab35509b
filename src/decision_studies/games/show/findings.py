"""The sentences of a game's section, computed from its result."""

import math
from fractions import Fraction

from decision_studies.core.study import Result
from decision_studies.games.scenario import Scenario
from decision_studies.games.show.wording import amount, name
from decision_studies.show.prose import counted, listing, number

_NO_GAIN = "Coordination can raise neither the best total nor the best payoff to the worse-off player."


def question(scenario: Scenario) -> str:
    (first, rows), (second, columns) = scenario.actions.items()
    return (
        f"{first} and {second} choose at the same time, in a {len(rows)}×{len(columns)} game. What can each "
        "guarantee, which ways of playing are stable, and does coordination help?"
    )


def finding(result: Result) -> str:
    if _all_pay_alike(result):
        return f"{_census(result)} Coordination would change neither player's payoff."
    return f"{_census(result)} {(_gains(result) or [_NO_GAIN])[0]}"


def _census(result: Result) -> str:
    table = result.equilibria
    count, pure, components = result.census.iloc[0]
    if count == 1:
        paid = table.groupby("player", sort=False).payoff.first()
        each = listing(f"{amount(payoff)} to {name(player)}" for player, payoff in paid.items())
        each = f"{amount(paid.iloc[0])} each" if paid.nunique() == 1 else each
        return f"The only Nash equilibrium is {'pure' if pure else 'mixed'}, and pays {each}."
    kinds = "all pure" if pure == count else f"{pure or 'none'} of them pure"
    if components == count:
        return f"There are {count:,} Nash equilibria, {kinds}."
    return f"There are infinitely many Nash equilibria: {count:,} are extreme, {kinds}."


def dominance(scenario: Scenario, result: Result) -> str:
    dominated = result.dominated.drop_duplicates(["player", "action"])
    strict, weak = (dominated[dominated.dominance == kind] for kind in ("strict", "weak"))
    totals = set(scenario.matrix.sum(axis=2).flat)
    sentences = []
    if len(totals) == 1 and result.responses.row_payoff.nunique() > 1:
        sentences.append(f"The payoffs always sum to {amount(*totals)}, so what one gains the other loses.")
    if len(strict):
        left = [
            len(actions) - (strict.player == player).sum() for player, actions in scenario.actions.items()
        ]
        rest = "one outcome" if left == [1, 1] else f"a {left[0]}×{left[1]} game"
        rounds = counted(strict["round"].max(), "round")
        sentences.append(f"Removing strictly dominated actions takes {rounds}, and leaves {rest}.")
    if len(weak):
        names = listing(weak.player + "'s " + weak.action)
        sentences.append(f"{names} {'is' if len(weak) == 1 else 'are'} weakly dominated.")
    if dominated.empty:
        sentences.append("No action is dominated, even weakly or by a mixture.")
    return " ".join(sentences)


def safety(result: Result) -> str:
    claims = {}
    for player, rows in result.maximin.groupby("player", sort=False):
        pure, mixed = rows.drop_duplicates("strategy").exact_value
        gain = "of no more by mixing" if pure == mixed else f"of {amount(mixed)} on average by mixing"
        claims[player] = f"can be sure of {amount(pure)} with one action, and {gain}."
    if len(distinct := set(claims.values())) == 1:
        return f"Each player {distinct.pop()}"
    return " ".join(f"{player} {claim}" for player, claim in claims.items())


def dilemma(result: Result) -> str:
    """Says so if some outcome is better for both players than every Nash equilibrium."""
    best = result.equilibria.drop_duplicates(["player", "payoff"])
    first, second = (float(max(map(Fraction, paid))) for _, paid in best.groupby("player", sort=False).payoff)
    cells = result.responses
    better = cells[(cells.row_payoff > first) & (cells.column_payoff > second)]
    if better.empty:
        return ""
    outcomes = listing(better.row + "–" + better.column, most=3, joiner="or")
    return f"Both would get more from {outcomes} than from any Nash equilibrium, but one would then deviate."


def continuum(result: Result) -> str:
    members = result.equilibria.groupby("component").equilibrium.unique()
    joined = [f"numbers {listing(numbers)}" for numbers in members if len(numbers) > 1]
    if not joined:
        return ""
    groups = "; another joins ".join(joined[:3])
    groups += f"; and there are {len(joined):,} in all" if len(joined) > 3 else ""
    return (
        "Where two extreme equilibria share one player's strategy, their mixtures are equilibria too. "
        f"Such a continuum joins {groups}."
    )


def coordination(result: Result) -> str:
    if _all_pay_alike(result):
        return ""
    sentences = _gains(result) or [_NO_GAIN]
    nash, _, advice = _by_play(result, "worst", "total")
    if _differ(result, nash, advice):
        before, after = _told_apart(nash, advice)
        sentences.append(f"Advice can also harm: its worst total is {after}, against {before} without it.")
    return " ".join(sentences)


def _gains(result: Result) -> list[str]:
    """What coordination adds to the best Nash equilibrium, each time by the simplest device that does it."""
    gains = []
    for goal, column in ("welfare", "total"), ("fair", "smaller"):
        nash, coin, advice = _by_play(result, goal, column)
        if _differ(result, advice, nash):
            device = "private advice" if _differ(result, advice, coin) else "a public coin"
            before, after = _told_apart(nash, advice)
            limit = (
                f"a total above {before}" if goal == "welfare" else f"the worse-off player more than {before}"
            )
            gains.append(f"No Nash equilibrium pays {limit}, but {device} reaches {after}.")
    return gains


def _all_pay_alike(result: Result) -> bool:
    paid = result.summary[["row_payoff", "column_payoff"]]
    return not any(_differ(result, low, high) for low, high in zip(paid.min(), paid.max(), strict=True))


def _by_play(result: Result, goal: str, column: str) -> list[float]:
    """For a Nash equilibrium, a public coin and private advice."""
    return result.summary.loc[result.summary.goal == goal, column].tolist()


def _differ(result: Result, first: float, second: float) -> bool:
    """By more than the error of a linear programme, which follows the size of a step between payoffs."""
    steps = result.responses[["row_payoff", "column_payoff"]].apply(sorted).diff().stack()
    step = steps[steps > 0].quantile(0.5, "lower") if steps.any() else 0
    return not math.isclose(first, second, rel_tol=1e-13, abs_tol=1e-7 * step)


def _told_apart(first: float, second: float) -> tuple[str, str]:
    digits = next((n for n in range(4, 16) if number(first, n) != number(second, n)), 16)
    return number(first, digits), number(second, digits)
