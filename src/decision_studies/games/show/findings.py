"""The sentences of a game's section, computed from its result."""

import math
from fractions import Fraction

from decision_studies.core.study import Result
from decision_studies.games.scenario import Scenario
from decision_studies.games.show.displays import by_play
from decision_studies.games.show.wording import amount, name
from decision_studies.games.tables import is_small
from decision_studies.show.prose import counted, fitting, listing, span, told_apart

_NO_GAIN = (
    "No shared coin or private advice that all would willingly follow raises the total, or the lowest payoff."
)


def question(scenario: Scenario) -> str:
    size = "×".join(f"{actions:,}" for actions in scenario.shape)
    opening = f"{listing(scenario.actions)} choose at the same time, in a {size} game."
    if scenario.is_large_zero_sum:
        return f"{opening} What one gains the other loses. What can each guarantee, and how?"
    return f"{opening} What can each guarantee, which ways of playing are stable, and does coordination help?"


def finding(scenario: Scenario, result: Result) -> str:
    if scenario.is_large_zero_sum:
        return _value(result)
    if not len(result.equilibria):
        return "No Nash equilibrium is pure. A mixed one must exist, but the numerical search found none."
    return fitting(
        _census(result), *_gains(result)[:1] or [_spread(result), dilemma(scenario, result) or _NO_GAIN]
    )


def _value(result: Result) -> str:
    (first, rows), (second, columns) = result.equilibria.groupby("player", sort=False)
    used = [f"{(own.probability_number > 0).sum():,} of {len(own):,}" for own in (rows, columns)]
    return (
        f"The game is worth {amount(rows.payoff.iloc[0])} to {name(first)}, who can be sure of that on "
        f"average by using {used[0]} actions. {name(second)} can allow no more by using {used[1]}. Every "
        "Nash equilibrium pays the same, and one is given."
    )


def _census(result: Result) -> str:
    count, pure, components, singular, is_complete = result.census.iloc[0]
    paid = result.equilibria.groupby("player", sort=False).payoff.first()
    each = listing((f"{amount(payoff)} to {name(player)}" for player, payoff in paid.items()), 4)
    each = f"{amount(paid.iloc[0])} each" if paid.map(amount).nunique() == 1 else each
    kinds = "all pure" if pure == count else f"{pure or 'none'} of them pure"
    if not is_complete:
        found = f"{count:,} Nash equilibria were found, {kinds}"
        if count == 1:
            found = f"One Nash equilibrium was found, which is {'pure' if pure else 'mixed'} and pays {each}"
        continuum = ", and some seem to lie on a continuum" if singular else ""
        return f"{found}. Mixed ones are found numerically{continuum}, so the list may be incomplete."
    if count == 1:
        return f"The only Nash equilibrium is {'pure' if pure else 'mixed'}, and pays {each}."
    if components == count:
        return f"There are {count:,} Nash equilibria, {kinds}."
    return f"There are infinitely many Nash equilibria: {count:,} are extreme, {kinds}."


def _spread(result: Result) -> str:
    """Of what the equilibria pay, if there are several."""
    if result.census.equilibria.item() == 1:
        return ""
    payoffs = result.equilibria.groupby("player", sort=False).payoff
    spans = [f"{name(player)} {span(own.map(Fraction), amount)}" for player, own in payoffs]
    return f"They pay {listing(spans, 4)}."


def dominance(scenario: Scenario, result: Result) -> str:
    dominated = result.dominated.drop_duplicates(["player", "action"])
    strict, weak = (dominated[dominated.dominance == kind] for kind in ("strict", "weak"))
    totals = set(scenario.matrix.sum(axis=-1).flat)
    sentences = []
    if len(totals) == 1 and len(set(scenario.matrix[..., 0].flat)) > 1:
        sentences.append(f"The payoffs always sum to {amount(*totals)}, so what one gains is another's loss.")
    if len(strict):
        left = [
            len(actions) - (strict.player == player).sum() for player, actions in scenario.actions.items()
        ]
        rest = "one outcome" if max(left) == 1 else f"a {'×'.join(map(str, left))} game"
        rounds = counted(strict["round"].max(), "round")
        sentences.append(f"Removing strictly dominated actions takes {rounds}, and leaves {rest}.")
    if len(weak):
        names = listing(weak.player + "'s " + weak.action)
        sentences.append(f"{names} {'is' if len(weak) == 1 else 'are'} weakly dominated.")
    if dominated.empty and not is_small(scenario):
        sentences.append("No action is strictly dominated, even by a mixture.")
    elif dominated.empty:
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


def dilemma(scenario: Scenario, result: Result) -> str:
    """Says so if some outcome is better for every player than every Nash equilibrium."""
    best = result.equilibria.groupby("player", sort=False).payoff_number.max().to_numpy()
    cells = result.responses
    better = cells[(cells.filter(like="_payoff") > best).all(axis=1)] if len(best) else cells[:0]
    if better.empty:
        return ""
    outcomes = listing(map("–".join, better[scenario.sides].to_numpy()), most=3, joiner="or")
    return (
        f"{'Both' if len(best) == 2 else 'All'} would get more from {outcomes} than from any Nash "
        "equilibrium, but one would then deviate, so it takes a binding agreement."
    )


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
    if not len(result.equilibria):
        return ""
    sentences = _gains(result) or [_NO_GAIN]
    nash, _, advice = by_play(result, "worst", "total")
    if _differ(result, nash, advice):
        before, after = told_apart(nash, advice)
        sentences.append(f"Advice can also harm: its worst total is {after}, against {before} without it.")
    return " ".join(sentences)


def _gains(result: Result) -> list[str]:
    """What coordination adds to the best Nash equilibrium, each time by the simplest device that does it."""
    gains = []
    for goal, column in ("welfare", "total"), ("fair", "smaller"):
        nash, coin, advice = by_play(result, goal, column)
        if _differ(result, advice, nash):
            device = "private advice" if _differ(result, advice, coin) else "a public coin"
            before, after = told_apart(nash, advice)
            limit = (
                f"a total above {before}" if goal == "welfare" else f"the worse-off player more than {before}"
            )
            which = "No Nash equilibrium" if result.census.complete.item() else "No equilibrium found"
            gains.append(f"{which} pays {limit}, but {device} reaches {after}.")
    return gains


def _differ(result: Result, first: float, second: float) -> bool:
    """By more than the error of a linear programme, which follows the size of a step between payoffs."""
    steps = result.responses.filter(like="_payoff").apply(sorted).diff().stack()
    step = steps[steps > 0].quantile(0.5, "lower") if steps.any() else 0
    return not math.isclose(first, second, rel_tol=1e-13, abs_tol=1e-7 * step)
