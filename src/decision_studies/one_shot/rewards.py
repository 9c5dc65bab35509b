"""Rewards as they are written: rules, a table by action, a file, or arithmetic in the state and the
action."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator

from decision_studies.inputs.cells import as_number, comparable
from decision_studies.inputs.table_file import TableFile
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, placed, quote, refuse_repeats, refuse_unknown
from decision_studies.settings.probabilities import to_numbers
from decision_studies.settings.values import Number, to_array, to_list

LARGEST_REWARD = 1e100


def _bounded(value: float) -> float:
    if abs(value) > LARGEST_REWARD:
        raise Mistake(f"should be at most {LARGEST_REWARD:g} in size; got {value:g}")
    return value


class Reward(Settings):
    """R(s, a, s′) wherever the keys that are given match."""

    state: str | None = None
    """The state before the action. The default is any."""
    action: str | None = None
    """The action. The default is any."""
    next: str | None = None
    """The state after the action. The default is any."""
    value: Annotated[Number, AfterValidator(_bounded)]
    """The reward."""


def are_rules(given: Any) -> bool:
    if isinstance(given, Mapping):
        return "value" in given and not isinstance(given["value"], list | Mapping)
    return not isinstance(given, str)


def refuse_dead_rules(rules: Sequence[Reward]) -> None:
    later: dict[tuple[str | None, ...], int] = {}
    for index in reversed(range(len(rules))):
        keys = rules[index].state, rules[index].action, rules[index].next
        for wider in product(*((key, None) for key in keys)):
            if wider in later:
                dead, covering = (rules[at].model_dump(exclude_none=True) for at in (index, later[wider]))
                raise Mistake(
                    f"{quote(dead)} never applies, since the later rewards[{later[wider]}], "
                    f"{quote(covering)}, matches all that it does and the last match wins. Put the narrower "
                    "rule last",
                    index,
                )
        later[keys] = index


def to_grid(given: str | Mapping[Any, Any], states: list[str], actions: list[str]) -> np.ndarray:
    """By state and action."""
    by_action = (
        dict.fromkeys(actions, given)
        if isinstance(given, str)
        else {str(key): own for key, own in given.items()}
    )
    refuse_unknown("action", by_action, actions)
    grid = np.empty((len(states), len(actions)))
    for column, action in enumerate(actions):
        if action not in by_action:
            raise Mistake(f"needs an entry for every action, and has none for {quote(action)}")
        with placed(*([] if isinstance(given, str) else [action])):
            grid[:, column] = _by_state(by_action[action], states, action)
    return checked(
        grid, lambda state, action: f"in the state {quote(states[state])}, for {quote(actions[action])}"
    )


def checked(grid: np.ndarray, where: Any) -> np.ndarray:
    if len(bad := np.argwhere(~(abs(grid) <= LARGEST_REWARD))):
        row, column = bad[0]
        raise Mistake(
            f"should be a number of at most {LARGEST_REWARD:g} in size; got {grid[row, column]:g} "
            f"{where(row, column)}"
        )
    return grid


def _by_state(given: Any, states: list[str], action: str) -> Any:
    if isinstance(given, Mapping):
        named = {str(state): value for state, value in given.items()}
        refuse_unknown("state", named, dict.fromkeys(states))
        given = [named[state] for state in states if state in named]
    elif not isinstance(given, list | tuple) and not np.ndim(given):
        return to_array(
            given, ("state", "action"), lambda name: _numbers(name, states if name == "state" else [action])
        )
    if len(values := to_list(given)) != len(states):
        raise Mistake(f"should have a reward for each of the {len(states):,} states; got {len(values):,}")
    return to_numbers(values, states)


def _numbers(what: str, names: list[str]) -> np.ndarray:
    numbers = np.array([as_number(name, ".") for name in names])
    if np.isnan(numbers).any():
        raise Mistake(
            f"uses `{what}`, so each {what}'s name should be a number; got "
            f"{quote(names[np.isnan(numbers).argmax()])}"
        )
    return numbers


def read_rewards(
    file: TableFile, states: list[str], actions: list[str]
) -> tuple[list[str], dict[str, Any], str]:
    """The states, each action's rewards by state, and how the file was read.

    A row is an action, unless the names or the first heading say that it is a state.
    """
    table = file.read()
    rows, columns, numbers = table.matrix(has_labels=file.header)
    is_by_state = comparable(table.header.names[0]) in ("state", "states")
    if set(rows) != set(columns):
        is_by_state |= set(rows) == set(states) or set(columns) == set(actions)
    if not file.header:
        rows = rows or actions
        columns = states
    own_actions, own_states = (columns, rows) if is_by_state else (rows, columns)
    numbers = numbers.T if is_by_state else numbers
    if numbers.shape != (len(own_actions), len(own_states)):
        raise Mistake(
            f"{table.name} has no header, so `actions` should name its rows and `states` its columns"
        )
    refuse_repeats(rows, "has {count} rows for {name}")
    by_action = {
        action: dict(zip(own_states, own.tolist(), strict=True))
        for action, own in zip(own_actions, numbers, strict=True)
    }
    return own_states, by_action, table.description(table.columns)
