"""What a study's `section` yields. A bare string is a paragraph, and an empty one shows nothing.

All text is plain, so users' names are safe in it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.text import Text

from decision_studies.show import prose, style
from decision_studies.show.lettering import letter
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
    draw: Callable[[pd.DataFrame], Any]
    is_main: bool = False
    """Otherwise the first is the main one."""
    reflows: bool = True
    """Whether it can be laid out afresh at a narrow width. Otherwise it is shrunk."""

    def figure(self, width: float = style.WIDTH, font: str = "sans-serif") -> style.StyledFigure:
        with style.styled(width if self.reflows else style.WIDTH, font):
            figure = self.draw(self.data)
            for step in figure.last_steps:
                step()
            tidy_ticks(figure)
            figure.notices = letter(figure, font)
            if not self.reflows and width != style.WIDTH:
                _rescale(figure, width / style.WIDTH)
        return figure


def _rescale(figure: Any, factor: float) -> None:
    figure.set_size_inches(figure.get_size_inches() * factor)
    for text in figure.findobj(Text):
        text.set_fontsize(text.get_fontsize() * factor)


class Display(NamedTuple):
    """A table for reading, with headings in words. Uncertain numbers stand as text, made by `prose`."""

    name: str
    """Of the result's table that it shows."""
    caption: str
    table: pd.DataFrame
    is_main: bool = False
    """Otherwise the first is the main one."""
    data: str = ""
    """The table that has its numbers the same way up, if that is not `name`."""

    def cells(self, most_rows: int | None = None) -> list[list[str]]:
        return self.table.iloc[:most_rows].map(_cell).to_numpy().tolist()


Part = str | Plot | Display


def _cell(value: object) -> str:
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.isna(value):
        return "–"
    return prose.number(float(value)) if isinstance(value, int | float) else str(value)
