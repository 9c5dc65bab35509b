"""Published values beside the computed ones."""

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.scenario import Published
from decision_studies.settings.values import to_number
from decision_studies.show import prose


def compare_with_published(result: Result) -> Iterator[dict[str, str | bool]]:
    for index, published in enumerate(result.scenario.published):
        try:
            row = _row(published, result)
            ours = to_number(row[published.column])
        except Mistake as mistake:
            raise mistake.under("published", index) from None
        theirs = float(published.value)
        tolerance = _last_digit(published.value) / 2 if published.tolerance is None else published.tolerance
        digits = min(max(len(f"{theirs:.15g}".replace(".", "").lstrip("-0")), 5), 10)
        error = row.get(result.scenario.standard_errors.get(published.column, f"{published.column}_se"), 0)
        where = ", ".join(f"{column} {value}" for column, value in published.where.items())
        yield {
            "source": published.source,
            "quantity": published.column.replace("_", " ") + (f" ({where})" if where else ""),
            "published": prose.number(theirs, digits),
            "ours": prose.estimate(ours, error) if error > 0 else prose.number(ours, digits),
            "tolerance": prose.number(tolerance, 2),
            "agrees": abs(ours - theirs) <= tolerance + 1e-12 * abs(theirs),
        }


def _last_digit(value: Fraction) -> float:
    decimal = Decimal(value.numerator) / Decimal(value.denominator)
    return 10.0 ** min(int(decimal.as_tuple().exponent), 0)


def _row(published: Published, result: Result) -> pd.Series:
    published.check({name: list(table.columns) for name, table in result.tables.items()})
    table = result.tables[published.table]
    for column, wanted in published.where.items():
        table = table.loc[_matches(table[column], wanted)]
    if table[published.column].nunique() != 1:
        found = f"matches {len(table)} rows of {published.table}, and should pick out one value"
        raise Mistake(f"{quote(published.where)} {found}", "where")
    return table.dropna(subset=published.column).iloc[0]


def _matches(cells: pd.Series, wanted: str) -> pd.Series:
    if pd.api.types.is_bool_dtype(cells):
        return cells == (wanted.lower() == "true")
    if pd.api.types.is_numeric_dtype(cells):
        number = to_number(wanted)
        return cells.map(lambda cell: math.isclose(cell, number)).astype(bool)
    return cells.astype(str) == wanted
