"""The figures of an optimisation scenario, a module for each part of its notebook."""

from decision_studies.optimisation.figures import advice, progress, sweep, walkthrough

__all__ = ["advice", "progress", "sweep", "walkthrough"]
