"""Bayesian optimisation: strategies compared on paired repeats, and advice on what to try next."""

from decision_studies.core.study import Study
from decision_studies.optimisation.scenario import Scenario
from decision_studies.optimisation.simulation import failed, plan, simulate
from decision_studies.optimisation.tables import table_columns, tabulate

STUDY = Study(Scenario, tabulate, plan, simulate, table_columns, failed=failed)
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
