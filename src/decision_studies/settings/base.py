"""The base of every group of settings."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator

from decision_studies.core.identity import fingerprint
from decision_studies.core.sources import digest
from decision_studies.settings.errors import Mistake, placed, refuse_unknown
from decision_studies.settings.scope import Scope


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

    @classmethod
    def validated(cls, given: object, scope: Scope) -> Self:
        """Or else one `Mistake`."""
        with scope.entered(), placed():
            return cls.model_validate(given)

    def refuse_given(self, keys: Iterable[str], cause: str) -> None:
        """The first of these keys that the user has set."""
        if given := self.model_fields_set.intersection(keys):
            raise Mistake(cause, min(given))

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, Mapping):
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            refuse_unknown("key", given, keys)
        return given
