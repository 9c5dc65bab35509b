"""Multi-armed bandits: the regret of policies, the design of trials, and advice on a running test."""

from decision_studies.bandits.advising import simulation as advice
from decision_studies.bandits.advising import tables as advice_tables
from decision_studies.bandits.comparing import simulation, tables
from decision_studies.bandits.designing import simulation as design
from decision_studies.bandits.designing import tables as design_tables
from decision_studies.bandits.scenario import Scenario
from decision_studies.core.study import Study, by_job

_SIMULATE = by_job(comparing=simulation.simulate, designing=design.simulate, advising=advice.simulate)
STUDY = Study(
    Scenario,
    tabulate=by_job(
        comparing=tables.tabulate, designing=design_tables.tabulate, advising=advice_tables.tabulate
    ),
    plan=by_job(comparing=simulation.plan, designing=design.plan, advising=advice.plan),
    simulate=_SIMULATE,
    columns=by_job(
        comparing=tables.table_columns,
        designing=design_tables.table_columns,
        advising=advice_tables.table_columns,
    ),
    extend=_SIMULATE,
    show=__name__ + ".{job}.show:section",
)
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
