"""Where in a sweep one policy does about as well as it ever does."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from decision_studies.bandits.scenario import Scenario

_COLUMNS = ["policy", "margin", "settings", "near_best"]


def columns(scenario: Scenario) -> list[str]:
    """None unless the sweep is all that varies."""
    if (
        not scenario.sweep
        or len(scenario.policies) * len(scenario.environments) * len(scenario.horizons or [0]) > 1
    ):
        return []
    return [*_COLUMNS, *(f"{name}_{end}" for name in scenario.sweep for end in ("from", "to"))]


def row(scenario: Scenario, summary: Any) -> dict[str, Any]:
    """How many settings are within the margin of the lowest mean regret, and a box that holds only such."""
    if total := scenario.environments[0].total_name:
        summary = summary[summary.environment == total]
    values = [sorted(own) for own in scenario.sweep.values()]
    regrets = summary.sort_values(list(scenario.sweep)).mean_regret.to_numpy().reshape(list(map(len, values)))
    is_near = regrets <= (1 + scenario.margin) * regrets.min()
    box = _widest_box(is_near, np.unravel_index(regrets.argmin(), regrets.shape))
    ends = [end for own, side in zip(values, box, strict=True) for end in (own[side][0], own[side][-1])]
    cells = [scenario.policies[0].label, scenario.margin, is_near.size, is_near.sum(), *ends]
    return dict(zip(columns(scenario), cells, strict=True))


def _widest_box(is_near: np.ndarray, lowest: Sequence[np.intp]) -> tuple[slice, ...]:
    """Grown a side at a time, from the lowest setting and from others spread over those near it."""
    near = np.argwhere(is_near)
    starts = [lowest, *near[:: -(-len(near) // 16)]]
    return max((_grown(is_near, start) for start in starts), key=lambda box: is_near[box].size)


def _grown(is_near: np.ndarray, start: Sequence[np.intp]) -> tuple[slice, ...]:
    box: list[Any] = [slice(place, place + 1) for place in start]
    size = 0
    while size < is_near[tuple(box)].size:
        size = is_near[tuple(box)].size
        for axis, (down, up) in product(range(len(box)), [(1, 0), (0, 1)]):
            wider = [
                *box[:axis],
                slice(max(box[axis].start - down, 0), box[axis].stop + up),
                *box[axis + 1 :],
            ]
            box = wider if is_near[tuple(wider)].all() else box
    return tuple(box)
