"""Lotteries and portfolios, judged by agents with different attitudes to risk."""

from decision_studies.core.study import Study
from decision_studies.risk.scenario import Scenario
from decision_studies.risk.tables import table_columns, tabulate

STUDY = Study(Scenario, tabulate, columns=table_columns, show=f"{__name__}.show:section")
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
