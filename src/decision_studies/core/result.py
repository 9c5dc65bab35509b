"""What a study returns: tables, and the finding and figures that are read from them."""

from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import cloudpickle

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

# Named and not imported, so that computing neither waits for matplotlib nor reruns when a figure is edited.
_SECTION = "decision_studies.show.section:Section"


@dataclass(frozen=True, repr=False)
class Result:
    """Tidy tables, each also an attribute: `result.summary`. Jupyter shows its section of the report."""

    tables: dict[str, "pd.DataFrame"]
    notes: list[str] = field(default_factory=list)
    """What a reader should know, in plain sentences, such as how each file was read."""
    scenario: Any = None
    """The validated settings."""
    show: str = ""
    """The function that yields the parts of its section, as "module:name"."""

    @cached_property
    def section(self) -> Any:
        """Its sentences, figures and tables for reading, in the order of the report."""
        return resolve_name(_SECTION)(self)

    @property
    def finding(self) -> str:
        """The answer, in a sentence or two."""
        return self.section.finding

    @property
    def figures(self) -> list[str]:
        """The names that `plot` takes."""
        return list(self.section.plots)

    def plot(self, name: str | None = None) -> "Figure":
        """Draw a figure afresh, leaving matplotlib's settings and pyplot's figures alone.

        Args:
            name: One of `figures`. The default is the main one.
        """
        return self.section.figure(name)

    def to_latex(self, name: str = "summary") -> str:
        """A table as the report shows it, with all its rows, as a `tabular` that needs `booktabs`.

        Args:
            name: One of `tables`. One that the report leaves out keeps its own headings.
        """
        return self.section.latex(name)

    def __getattr__(self, name: str) -> "pd.DataFrame":
        tables = self.__dict__.get("tables", {})
        if name not in tables:
            raise AttributeError(f"this result has no table {name!r}, only {', '.join(tables)}")
        return tables[name]

    def __reduce__(self) -> tuple[Any, ...]:
        """The scenario may hold a closure, which only cloudpickle can carry."""
        return _unpack, (self.tables, self.notes, cloudpickle.dumps(self.scenario), self.show)

    def __repr__(self) -> str:
        return f"Result(tables: {', '.join(self.tables)})"

    def _repr_html_(self) -> str:
        return self.section.html()


def _unpack(tables: dict[str, "pd.DataFrame"], notes: list[str], scenario: bytes, show: str) -> Result:
    """The tables must open even where the user's code or its packages are gone."""
    try:
        return Result(tables, notes, cloudpickle.loads(scenario), show)
    except (OSError, ImportError, AttributeError):
        return Result(tables, notes)
