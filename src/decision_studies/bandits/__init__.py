"""Multi-armed bandits: the regret of policies on shared luck, simulated and, where possible, exact."""

from decision_studies.bandits.comparing.simulation import plan, simulate
from decision_studies.bandits.comparing.tables import table_columns, tabulate
from decision_studies.bandits.scenario import Scenario
from decision_studies.core.study import Study

STUDY = Study(
    Scenario,
    tabulate,
    plan,
    simulate,
    table_columns,
    extend=simulate,
    show=f"{__name__}.comparing.show:section",
)
run = STUDY.run

__all__ = ["STUDY", "Scenario", "run"]
