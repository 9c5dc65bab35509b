"""One decision under uncertainty: the best action, and what information is worth."""

from decision_studies.core.study import Study
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.tables import table_columns, tabulate

STUDY = Study(Scenario, tabulate, columns=table_columns, show=f"{__name__}.show:section")
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
