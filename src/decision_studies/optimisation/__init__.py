"""Bayesian optimisation: strategies compared on paired repeats, and advice on what to try next."""

from decision_studies.core.study import Study
from decision_studies.optimisation.scenario import Scenario
from decision_studies.optimisation.simulation import plan, simulate
from decision_studies.optimisation.tables import tabulate

STUDY = Study(Scenario, tabulate, plan, simulate)
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
