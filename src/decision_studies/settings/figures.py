"""How figures are drawn for a paper."""

from pydantic import Field

from decision_studies.settings.base import Settings
from decision_studies.settings.values import Number


class Figures(Settings):
    """For the PDF figures and `plot`. Those in the report keep its own width and font."""

    width: Number = Field(default=7.2, ge=2.5, le=20)
    """In inches. Under 5, panels stand one above another."""
    font: str = "sans-serif"
    """`serif`, `sans-serif`, or the name of an installed font."""
