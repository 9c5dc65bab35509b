"""Published values beside the computed ones."""

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd

from decision_studies.core.study import Result
from decision_studies.settings.errors import Mistake, placed, quote
from decision_studies.settings.published import Published
from decision_studies.settings.values import to_number
from decision_studies.show import prose


def compare_with_published(result: Result) -> Iterator[dict[str, str | bool]]:
    for index, published in enumerate(result.scenario.published):
        with placed("published", index):
            rows = _rows(published, result)
            errors = result.scenario.standard_errors.get(published.column, f"{published.column}_se")
            is_name = isinstance(published.value, str)
            verdict = _names(published, rows) if is_name else _numbers(published, rows, errors)
        where = ", ".join(f"{column} {' or '.join(values)}" for column, values in published.where.items())
        quantity = published.column.replace("_", " ") + (f" ({where})" if where else "")
        yield {"source": published.source, "claim": published.says or quantity, **verdict}


def _names(published: Published, rows: pd.DataFrame) -> dict[str, str | bool]:
    cells = rows[published.column]
    holds = _matches(cells, str(published.value))
    ours = prose.listing(cells.unique(), 4, "or")
    return {"published": str(published.value), "ours": ours, "agrees": bool(holds.all())}


def _numbers(published: Published, rows: pd.DataFrame, errors: str) -> dict[str, str | bool]:
    ours = rows[published.column].map(to_number)
    digits = 3
    if isinstance(published.value, Fraction):
        theirs = float(published.value)
        tolerance = _last_digit(published.value) / 2 if published.tolerance is None else published.tolerance
        holds = abs(ours - theirs) <= tolerance + 1e-12 * abs(theirs)
        digits = min(max(len(f"{theirs:.15g}".replace(".", "").lstrip("-0")), 5), 10)
        claimed = prose.number(theirs, digits)
        if published.tolerance:
            claimed += f", within {prose.number(tolerance, 2)}"
    elif published.above is not None:
        holds = ours > published.above
        claimed = f"over {prose.number(published.above)}"
    else:
        holds = ours < published.below
        claimed = f"under {prose.number(published.below or 0)}"
    found = prose.span([ours.min(), ours.max()], lambda end: prose.number(end, digits))
    if ours.nunique() == 1 and (error := rows.iloc[0].get(errors, 0)) > 0:
        found = prose.estimate(ours.iloc[0], error)
    return {"published": claimed, "ours": found, "agrees": bool(holds.all())}


def _last_digit(value: Fraction) -> float:
    decimal = Decimal(value.numerator) / Decimal(value.denominator)
    return 10.0 ** min(int(decimal.as_tuple().exponent), 0)


def _rows(published: Published, result: Result) -> pd.DataFrame:
    published.check({name: list(table.columns) for name, table in result.tables.items()})
    table = result.tables[published.table]
    for column, choices in published.where.items():
        table = table.loc[np.any([_matches(table[column], wanted) for wanted in choices], axis=0)]
    count = table[published.column].nunique()
    if count == 0 or (count > 1 and not published.says):
        found = f"matches {len(table)} rows of {published.table}, and should pick out one value"
        typed = {column: own if own[1:] else own[0] for column, own in published.where.items()}
        raise Mistake(f"{quote(typed)} {found}", "where")
    return table.dropna(subset=published.column)


def _matches(cells: pd.Series, wanted: str) -> pd.Series:
    if pd.api.types.is_bool_dtype(cells):
        return cells == (wanted.lower() == "true")
    if pd.api.types.is_numeric_dtype(cells):
        number = to_number(wanted)
        return cells.map(lambda cell: math.isclose(cell, number)).astype(bool)
    return cells.astype(str) == wanted
