"""The look of every figure: its size, fonts, colours and legends."""

import io
import math
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import chain, cycle
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib import rcsetup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from decision_studies.show.lettering import as_mathtext, is_installed
from decision_studies.show.prose import FORMULA, shorten

WIDTH = 7.2  # inches: the report's column, and two columns of a journal
INK = "#1c2128"
GREY = "#6a737d"
FAINT = "#e6e8eb"
# Okabe and Ito's colour-blind-safe colours, then three of Paul Tol's.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#332288", "#882255", "#999933"]
# A second lap is dashed, and has darker colours of its own.
_MORE_COLOURS = [
    "#7F3B08",
    "#000000",
    "#117733",
    "#AA3377",
    "#6B6B00",
    "#44AA99",
    "#CC3311",
    "#7B68C8",
    "#777777",
]
DASHES = ["-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5))]
MARKERS = "osD^vP<X>"
SEQUENTIAL = "viridis"
GUIDE: dict[str, Any] = {"color": GREY, "linewidth": 0.8, "linestyle": ":"}
MOST_PANELS = 6

_SETTINGS: dict[Any, Any] = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.serif": ["DejaVu Serif"],
    "text.color": INK,
    "text.parse_math": False,  # "$5 and $10" is a name, not a formula
    "axes.titlesize": 9,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": rcsetup.cycler(color=COLOURS),
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "lines.linewidth": 1.5,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "svg.fonttype": "none",
    "svg.hashsalt": "decision-studies",
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
}


def styled(width: float = WIDTH, font: str = "sans-serif") -> AbstractContextManager[None]:
    """Inside, a personal matplotlibrc changes nothing. Outside, nothing of ours shows."""
    chosen = {"figure.figsize": (width, 3), "font.family": font if is_installed(font) else "sans-serif"}
    return matplotlib.style.context(["default", _SETTINGS | chosen])


def width() -> float:
    """In inches, of the figure that is being drawn."""
    return matplotlib.rcParams["figure.figsize"][0]


def is_narrow() -> bool:
    return width() < 5


class StyledFigure(Figure):
    """Keeps its look whenever it is drawn, since matplotlib makes ticks and picks fonts only then."""

    def __init__(self, height: float) -> None:
        super().__init__(figsize=(width(), height), layout="constrained")
        self._settings: dict[Any, Any] = _SETTINGS | {"font.family": matplotlib.rcParams["font.family"]}
        self.last_steps: list[Callable[[], None]] = []
        """What has to wait until the axes' limits are settled."""
        self.notices: list[str] = []

    def draw(self, renderer: Any) -> None:
        with matplotlib.rc_context(self._settings):
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with matplotlib.rc_context(self._settings):
            super().savefig(*arguments, **options)

    def _repr_svg_(self) -> str:
        self.savefig(text := io.StringIO(), format="svg", metadata={"Date": None})
        return text.getvalue()


class Look(NamedTuple):
    """How one competitor is drawn. `line` unpacks into `plot`."""

    colour: str
    dashes: Any
    marker: str

    @property
    def line(self) -> dict[str, Any]:
        return {"color": self.colour, "linestyle": self.dashes}


def looks(labels: Iterable[str], places: Mapping[str, int] | None = None) -> dict[str, Look]:
    """A distinct look for each label.

    `places` gives labels a preferred slot, such as their kind's index among all kinds, so that a policy
    looks the same in every scenario. Whoever finds their slot taken gets a free one from the far end, where
    the least used kinds are.
    """
    labels = list(dict.fromkeys(labels))
    slots: dict[str, int] = {}
    for label, place in (places or {}).items():
        if label in labels and place not in slots.values():
            slots[label] = place
    taken = set(slots.values())
    first_lap = range(len(COLOURS))
    order = chain(
        reversed(first_lap) if places else first_lap, range(len(COLOURS), len(COLOURS) + 2 * len(labels))
    )
    free = (slot for slot in order if slot not in taken)
    return {label: _look(slots[label] if label in slots else next(free)) for label in labels}


def _look(slot: int) -> Look:
    lap, colour = divmod(slot, len(COLOURS))
    return Look(
        (_MORE_COLOURS if lap % 2 else COLOURS)[colour],
        DASHES[lap % len(DASHES)],
        MARKERS[(colour + lap) % len(MARKERS)],
    )


def dashed(plain: Mapping[str, Look]) -> dict[str, Look]:
    """For lines that often coincide."""
    pairs = zip(plain.items(), cycle(DASHES))
    return {label: look._replace(dashes=dashes) for (label, look), dashes in pairs}


def dots(plain: Mapping[str, Look]) -> dict[str, Look]:
    """For markers with no line."""
    return {label: look._replace(dashes="") for label, look in plain.items()}


def panels(
    count: int = 1, columns: int = 0, height: float = 2.8, by_column: bool = False, **options: Any
) -> tuple[StyledFigure, list[Axes]]:
    """A full-width figure with `count` panels in rows of `height` inches; `options` go to `subplots`.

    In a narrow figure they stand one above another: in reading order, or else `by_column`.
    """
    columns = min(columns or (2 if count == 4 else 3), count)
    rows = math.ceil(count / columns)
    if is_narrow():
        figure = StyledFigure(
            min(height, 2.6) * count if height < 4 and "sharey" not in options else height * count
        )
        stack = figure.subplots(count, squeeze=False)
        return figure, list((stack.reshape(columns, rows).T if by_column else stack).flat)
    figure = StyledFigure(height * rows)
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def title(axes: Axes, text: str) -> None:
    """Wrapped to the panel's width."""
    grid = axes.get_gridspec()
    room = int((width() - 0.9) * 12 / (grid.ncols if grid else 1))
    axes.set_title(_wrapped(text, room))


def _wrapped(text: str, room: int) -> str:
    if FORMULA.search(text):
        return text
    return "\n".join(textwrap.fill(shorten(line, 2 * room), room) for line in text.splitlines())


def legend(figure: Figure, entries: Mapping[str, Any], marked: bool = False) -> None:
    """One legend under all panels, clear of the data, from each label to its artist or its look."""
    handles = [
        Line2D([], [], marker=entry.marker if marked or not entry.dashes else "", **entry.line)
        if isinstance(entry, Look)
        else entry
        for entry in entries.values()
    ]
    labels = [shorten(label, 44) for label in entries]
    fitting = max(1, int(14 * width()) // (max(map(len, labels)) + 9))
    rows = math.ceil(len(labels) / fitting)
    figure.legend(handles, labels, loc="outside lower center", ncols=math.ceil(len(labels) / rows))
    figure.set_figheight(figure.get_figheight() + 0.2 * rows + 0.1)


def name_rows(axes: Axes, labels: Sequence[str]) -> None:
    """Label rows 0, 1, … from the top down, as a dot plot or bar chart needs."""
    lines = [_wrapped(label, 18 if is_narrow() else 32) for label in labels]
    axes.set_yticks(
        range(len(labels)), [as_mathtext(label) or own for label, own in zip(labels, lines, strict=True)]
    )
    for tick, label in zip(axes.yaxis.get_major_ticks(), labels, strict=False):
        tick.label1.set_parse_math(bool(as_mathtext(label)))
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="y", visible=False)
