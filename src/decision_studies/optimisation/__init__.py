"""Bayesian optimisation: strategies compared on paired repeats, and advice on what to try next."""

from decision_studies.core.study import Study, by_job
from decision_studies.optimisation.advising import simulation as advice
from decision_studies.optimisation.advising import tables as advice_tables
from decision_studies.optimisation.comparing import simulation, tables
from decision_studies.optimisation.scenario import Scenario

STUDY = Study(
    Scenario,
    tabulate=by_job(comparing=tables.tabulate, advising=advice_tables.tabulate),
    plan=by_job(comparing=simulation.plan, advising=advice.plan),
    simulate=by_job(comparing=simulation.simulate, advising=advice.simulate),
    columns=by_job(comparing=tables.table_columns, advising=advice_tables.table_columns),
    failed=simulation.failed,
    show=__name__ + ".{job}.show:section",
)
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
