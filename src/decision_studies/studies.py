"""The studies, in the order of the report. Each is a package here and a notebook of the same name."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from decision_studies.core.study import Study

CHAPTERS = {
    "risk": "Utility and risk",
    "one_shot": "One-shot decisions",
    "ratings": "Choosing from ratings",
    "games": "Games",
    "bandits": "Bandit regret",
    "optimisation": "Bayesian optimisation",
}
NOTEBOOKS = "notebooks"  # the user's own, which come after the studies
SECTIONS = CHAPTERS | {NOTEBOOKS: "Further analysis"}


def load_study(name: str) -> "Study[Any]":
    """Imported on demand, so that a job pays only for its own study."""
    return import_module(f"decision_studies.{name}").STUDY
