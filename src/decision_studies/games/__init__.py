"""Games in normal form: safe play, dominated actions, Nash and correlated equilibria."""

from decision_studies.core.study import Study
from decision_studies.games.scenario import Scenario
from decision_studies.games.tables import table_columns, tabulate

STUDY = Study(Scenario, tabulate, columns=table_columns, show=f"{__name__}.show:section")
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
