"""Lotteries as they are written, whose outcomes are amounts, names or other lotteries."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

import numpy as np
from pydantic import PlainValidator

from decision_studies.core.utility import Lottery
from decision_studies.settings.agents import LARGEST_AMOUNT
from decision_studies.settings.errors import Mistake, quote, refuse_above
from decision_studies.settings.probabilities import to_numbers, to_probabilities
from decision_studies.settings.values import to_number_or_name

MOST_OUTCOMES = 1_000_000


def _to_pairs(given: Any) -> list[list[Any]]:
    if isinstance(given, Mapping):
        given = list(given.items())
    elif not isinstance(given := given.tolist() if hasattr(given, "tolist") else given, list | tuple):
        given = [(given, 1)]
    refuse_above(MOST_OUTCOMES, len(given), "outcomes")
    for index, pair in enumerate(given):
        if not isinstance(pair, list | tuple | np.ndarray) or len(pair) != 2:
            raise Mistake(f"should be a pair [outcome, probability]; got {quote(pair)}", index)
    places = range(len(given))
    outcomes = to_numbers([pair[0] for pair in given], places, to_number_or_name)
    for place, outcome in enumerate(outcomes):
        if not isinstance(outcome, str) and abs(outcome) > LARGEST_AMOUNT:
            raise Mistake(f"an outcome's size is at most {LARGEST_AMOUNT:g}; got {outcome:g}", place)
    return list(map(list, zip(outcomes, to_probabilities([pair[1] for pair in given], places), strict=True)))


_Cell = float | str
Pairs = Annotated[
    list[list[Any]],
    PlainValidator(_to_pairs, json_schema_input_type=list[tuple[_Cell, _Cell]] | dict[str, _Cell] | _Cell),
]


Written = Mapping[str, list[list[Any]]]


def inner_lotteries(lotteries: Written) -> dict[str, list[str]]:
    """Those among each one's outcomes. In `steak: steak`, the outcome is no lottery."""
    return {
        name: [x for x, _ in pairs if isinstance(x, str) and x in lotteries and lotteries[x] != [[x, 1]]]
        for name, pairs in lotteries.items()
    }


def named_outcomes(lotteries: Written) -> list[float | str]:
    """Every outcome, in order of first appearance, if any is a name."""
    inner = {name for names in inner_lotteries(lotteries).values() for name in names}
    if not any(isinstance(x, str) and x not in inner for pairs in lotteries.values() for x, _ in pairs):
        return []
    return list(dict.fromkeys(x for pairs in lotteries.values() for x, _ in pairs if x not in inner))


def reduced(lotteries: Written, outcomes: list[float | str]) -> dict[str, Lottery]:
    """Each as one draw of a final outcome. If `outcomes` lists them, they are their places in it."""
    inner = inner_lotteries(lotteries)
    try:
        order = list(TopologicalSorter(inner).static_order())
    except CycleError as cycle:
        path = " in ".join(map(quote, cycle.args[1]))
        raise Mistake(f"a lottery cannot be its own outcome; got {path}", "lotteries") from None
    places = {outcome: place for place, outcome in enumerate(outcomes)}
    laws: dict[str, Lottery] = {}
    size = 0
    for name in order:
        pairs = lotteries[name]
        within = set(inner[name])
        parts = [
            np.column_stack([laws[x].outcomes, p * laws[x].probabilities]) for x, p in pairs if x in within
        ]
        if parts or places:
            pairs = [[places.get(x, x), p] for x, p in pairs if x not in within]
        laws[name] = Lottery.of(np.vstack([np.reshape(pairs, (-1, 2)), *parts]))
        size += len(laws[name].outcomes)
        refuse_above(MOST_OUTCOMES, size, "outcomes", "lotteries")
    return {name: laws[name] for name in lotteries}


def outcome_name(outcome: float | str) -> str:
    return outcome if isinstance(outcome, str) else f"{outcome:.15g}"
