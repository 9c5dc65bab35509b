"""Uncertain numbers: a law for each, or a file of draws."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Annotated, Any

import numpy as np
from pydantic import PlainValidator, TypeAdapter

from decision_studies.core.streams import stream
from decision_studies.inputs.table_file import TableFile
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.kinds import One
from decision_studies.settings.laws import Law, to_law


@cache
def _laws() -> TypeAdapter[dict[str, Law]]:
    return TypeAdapter(dict[str, One[Law]])


def _draws(given: Any) -> TableFile | dict[str, Law]:
    if not isinstance(given, Mapping) or not given:
        raise Mistake(f"should map names to laws, or be {{data: a file}}; got {quote(given)}")
    if "data" in given and not isinstance(given["data"], Mapping):
        return TableFile.model_validate(given)
    return _laws().validate_python(given)


Draws = Annotated[
    TableFile | dict[str, Law], PlainValidator(_draws, json_schema_input_type=TableFile | dict[str, One[Law]])
]


def names_in(draws: TableFile | dict[str, Law]) -> list[str]:
    return draws.read().columns if isinstance(draws, TableFile) else list(draws)


def drawn(draws: TableFile | dict[str, Law], name: str, count: int, seed: int) -> np.ndarray:
    """The same at every point of a sweep, but for what the sweep moves."""
    if isinstance(draws, TableFile):
        return _column(draws.read(), name)
    return _sampled(draws[name].model_dump_json(), name, count, seed)


@lru_cache(maxsize=128)
def _column(table: Any, name: str) -> np.ndarray:
    return table.numbers(name)


@lru_cache(maxsize=128)
def _sampled(law: str, name: str, count: int, seed: int) -> np.ndarray:
    chances = stream(seed, f"draws of {name}").random(count).clip(2.0**-54)
    return to_law({key: value for key, value in json.loads(law).items() if value is not None}).quantile(
        chances
    )
