"""The figures. Each function yields its figure only where that says something about the scenario."""

from decision_studies.bandits.figures.costs import arms, gains_by_test, power
from decision_studies.bandits.figures.curves import curves
from decision_studies.bandits.figures.regret import differences, histograms
from decision_studies.bandits.figures.sweeps import sweep

__all__ = ["arms", "curves", "differences", "gains_by_test", "histograms", "power", "sweep"]
