"""The base of every group of settings."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator

from decision_studies.core.sources import current_state, digest
from decision_studies.settings.errors import Mistake, unknown


class Settings(BaseModel):
    """Immutable and strict about keys. The docstring under a field is its entry in the reference."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    not_simulated: ClassVar[tuple[str, ...]] = ()
    """The keys that no simulation reads."""

    @cached_property
    def fingerprint(self) -> str:
        """Equal for settings that simulate alike, however they were written and wherever their files lie."""
        keys = [key for key in type(self).model_fields if key not in self.not_simulated]
        return digest(f"{key}={fingerprint(getattr(self, key))}" for key in keys)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, Mapping):
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            for key in given:
                if key not in keys:
                    raise Mistake(unknown("key", key, keys))
        return given


def fingerprint(value: Any) -> str:
    if hasattr(value, "fingerprint"):
        return value.fingerprint
    if isinstance(value, Path):
        return value.suffix + current_state(value)  # the suffix says how it is read
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(fingerprint, value))}]"
    if hasattr(value, "tolist"):  # the text of a long array leaves out its middle
        value = value.tolist()
    return repr(value).removesuffix(".0")  # a default may be 2 where the same number, typed, is 2.0
