"""What a study's `section` yields. A bare string is a paragraph, and an empty one shows nothing.

All text is plain, so users' names are safe in it.
"""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.show import prose, style
from decision_studies.show.scales import tidy_ticks


class Question(str):
    """What the scenario asks, built from its settings."""


class Finding(str):
    """The answer, in one or two short sentences. It also opens the report."""


class Note(str):
    """Small print, for the end of the section."""


class Plot(NamedTuple):
    name: str
    caption: str
    data: pd.DataFrame
    """The numbers that are drawn."""
    draw: Callable[[pd.DataFrame], Figure]
    is_main: bool = False
    """Otherwise the first is the main one."""

    def figure(self) -> Figure:
        with style.styled():
            figure = self.draw(self.data)
            tidy_ticks(figure)
        return figure


class Display(NamedTuple):
    """A table for reading, with headings in words. Uncertain numbers stand as text, made by `prose`."""

    name: str
    """Of the result's table that it shows."""
    caption: str
    table: pd.DataFrame

    def cells(self, most_rows: int | None = None) -> list[list[str]]:
        return self.table.iloc[:most_rows].map(_cell).to_numpy().tolist()


Part = str | Plot | Display


def _cell(value: object) -> str:
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.isna(value):
        return "–"
    return prose.number(float(value)) if isinstance(value, int | float) else str(value)
