"""Choosing among options from a few ratings of each."""

from decision_studies.core.study import Study
from decision_studies.ratings.scenario import Scenario
from decision_studies.ratings.simulation import plan, simulate
from decision_studies.ratings.tables import table_columns, tabulate

STUDY = Study(Scenario, tabulate, plan, simulate, table_columns, show=f"{__name__}.show:section")
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
