"""The forms in which a decision's names, transitions and rewards may be written."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, PlainValidator, TypeAdapter, ValidationInfo

from decision_studies.inputs.table_file import TableFile
from decision_studies.one_shot.rewards import (
    Reward,
    are_rules,
    refuse_dead_rules,
    to_grid,
)
from decision_studies.settings.errors import (
    Mistake,
    placed,
    quote,
    refuse_above,
    refuse_repeats,
)
from decision_studies.settings.probabilities import Distribution
from decision_studies.settings.scope import current_scope
from decision_studies.settings.values import AnyNumberOf, Many

MOST_PAIRS = 1_000_000  # of states or observations with actions


def _distinct(names: list[str]) -> list[str]:
    refuse_repeats(names, "lists {name} {count} times")
    return names


Names = Annotated[Many[str], AfterValidator(_distinct)]


def file_of(rewards: Any) -> TableFile | None:
    if not isinstance(rewards, Mapping) or not (
        isinstance(rewards.get("data"), str | Path) or hasattr(rewards.get("data"), "iloc")
    ):
        return None
    with placed("rewards"):
        return TableFile.validated(rewards, current_scope())


def _outcomes(given: Any) -> dict[str, float] | list[str]:
    if isinstance(given, list | tuple):
        return _NAMES.validate_python(given)
    return _DISTRIBUTION.validate_python(given)


def _rewards(given: Any, info: ValidationInfo) -> Any:
    if info.data.get("draws"):
        if not isinstance(given, Mapping):
            raise Mistake(
                f"with `draws`, should map each action to arithmetic in their names; got {quote(given)}"
            )
        return {str(action): text for action, text in given.items()}
    if are_rules(given):
        rules = _RULES.validate_python(given)
        refuse_dead_rules(rules)
        return rules
    states, actions = (info.data.get(key) or [] for key in ("states", "actions"))
    refuse_above(MOST_PAIRS, len(states) * len(actions), "for states × actions")
    return to_grid(given, states, actions) if states and actions else []


_NAMES: TypeAdapter[list[str]] = TypeAdapter(Names, config={"coerce_numbers_to_str": True})
_DISTRIBUTION: TypeAdapter[dict[str, float]] = TypeAdapter(Distribution)
_RULES: TypeAdapter[list[Reward]] = TypeAdapter(AnyNumberOf[Reward])
Outcomes = Annotated[Any, PlainValidator(_outcomes, json_schema_input_type=Distribution | list[str])]
Rewards = Annotated[
    Any, PlainValidator(_rewards, json_schema_input_type=AnyNumberOf[Reward] | dict[str, Any] | str)
]


Prior = Annotated[
    dict[str, float],
    PlainValidator(_DISTRIBUTION.validate_python, json_schema_input_type=Distribution | list[float | str]),
]
