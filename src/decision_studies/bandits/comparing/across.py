"""The tables that look across problems: `overall` over the environments, and `tuned` over a sweep."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from decision_studies.bandits.comparing import verdicts
from decision_studies.bandits.comparing.verdicts import Regrets
from decision_studies.bandits.growing import Tables
from decision_studies.bandits.scenario import Scenario

FEWEST_REPEATS = 4  # to split

# Each policy's regrets, with the keys of their rows, by point, environment and horizon.
Problems = Mapping[tuple[int, ...], tuple[dict, dict[str, Regrets]]]


def has_overall(scenario: Scenario) -> bool:
    return len(scenario.policies) > 1 and (len(scenario.environments) > 1 or scenario.baseline is not None)


def has_tuned(scenario: Scenario) -> bool:
    """Whether the sweep moves only constants of policies, and there is more than one policy."""

    def conditions(case: Scenario) -> object:
        return [each.fingerprint for each in case.environments], case.horizons, case.runs

    is_fair = all(conditions(case) == conditions(scenario) for _, case in scenario.cases)
    is_large = min(len(scenario.cases), len(scenario.policies)) > 1 and scenario.runs >= FEWEST_REPEATS
    return is_fair and is_large and any(map(any, _constants(scenario).values()))


def _constants(scenario: Scenario) -> dict[str, list[bool]]:
    """For each policy, whether each swept parameter changes it."""
    shape = [len(values) for values in scenario.sweep.values()]
    changes = {}
    for place, policy in enumerate(scenario.policies):
        marks = np.reshape([case.policies[place].fingerprint for _, case in scenario.cases], shape)
        changes[policy.label] = [bool((marks != marks.take([0], axis)).any()) for axis in range(len(shape))]
    return changes


def _competitors(scenario: Scenario) -> list[str]:
    return [each.label for each in scenario.policies if each.kind != "oracle"]


def add_overall(tables: Tables, scenario: Scenario, problems: Problems) -> None:
    competitors = _competitors(scenario)
    baseline = scenario.baseline or [*competitors, scenario.policies[0].label][0]
    groups = defaultdict(list)
    for (point, _, horizon), problem in problems.items():
        groups[point, horizon].append(problem)
    family = len(groups) * (len(scenario.policies) - 1)
    for (point, _), own in groups.items():
        values, case = scenario.cases[point]
        longest = max(keys["horizon"] for keys, _ in own)
        for row in verdicts.overall([regrets for _, regrets in own], baseline, case.margin, family):
            tables.add("overall", row | values, horizon=longest)


def add_tuned(tables: Tables, scenario: Scenario, problems: Problems) -> None:
    constants = _constants(scenario)
    competitors = _competitors(scenario)
    competitors = competitors if len(competitors) > 1 else list(constants)
    groups = defaultdict(list)
    for (_, *condition), problem in problems.items():
        groups[tuple(condition)].append(problem)
    for own in groups.values():
        policies = {name: [regrets[name] for _, regrets in own] for name in competitors}
        for row in verdicts.tuned(policies, scenario.margin, len(groups) * (len(competitors) - 1)):
            keys = own[row["place"]][0]
            idle = [
                name
                for name, counts in zip(scenario.sweep, constants[row["policy"]], strict=True)
                if not counts
            ]
            tables.add("tuned", keys | row | dict.fromkeys(idle, np.nan))
