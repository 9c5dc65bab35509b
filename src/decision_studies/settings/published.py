"""What a paper reports or claims, to be checked against a scenario's tables."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, model_validator

from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, refuse_unknown
from decision_studies.settings.values import Many, NonNegative, Number, to_fraction


def _number_or_name(given: Any, info: ValidationInfo) -> Fraction | str:
    try:
        return to_fraction(given)
    except Mistake:
        if info.data.get("says") and isinstance(given, str | bool):
            return str(given)
        raise


class Published(Settings):
    """A value or a claim from a paper, which the report checks against the computed one."""

    source: str
    """Who published it."""
    says: str = ""
    """The claim in words. It may then be about several rows, and holds only if it does in each."""
    table: str
    """The table that holds our value."""
    where: dict[str, Many[Annotated[str, BeforeValidator(str)]]] = {}
    """Column values that pick out the row. A list means any of them."""
    column: str
    """The column that holds our value."""
    value: (
        Annotated[Fraction | str, PlainValidator(_number_or_name, json_schema_input_type=float | str)] | None
    ) = None
    """The published value. With `says` it may be a name, such as that of the best option."""
    tolerance: NonNegative | None = None
    """The largest gap that counts as agreement. The default is half a unit in the value's last digit."""
    above: Number | None = None
    """In place of `value`, a number that ours is said to exceed."""
    below: Number | None = None
    """In place of `value`, a number that ours is said to stay under."""

    @model_validator(mode="after")
    def _check_form(self) -> Self:
        if [self.value, self.above, self.below].count(None) != 2:
            raise Mistake("needs one of `value`, `above` and `below`")
        return self

    def check(self, columns: Mapping[str, Sequence[str]]) -> None:
        """Against the columns of each table."""
        refuse_unknown("table", [self.table], columns, "table")
        refuse_unknown("column", [self.column, *self.where], columns[self.table])
