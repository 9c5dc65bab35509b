"""Sentences and display tables computed from the results, a module for each part of the notebook."""

from decision_studies.optimisation.findings import advice, comparison, displays, sweep, walkthrough

__all__ = ["advice", "comparison", "displays", "sweep", "walkthrough"]
