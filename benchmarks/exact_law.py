"""CPU time of the exact bandit mathematics, after compilation. Close means near ½ cost most, since they
spread the pulls and the wins most widely.
"""

from collections.abc import Iterator
from functools import partial

from benchmarks.rows import Row, cpu_seconds, in_units
from decision_studies.bandits.model.exact import bayes_optimal, gittins, law

PRIORS = [[2, 2], [2, 2]]


def measure() -> Iterator[Row]:
    thompson = partial(law.thompson_law, priors=PRIORS)
    for name, find, means, most in [
        ("Thompson", thompson, (0.5, 0.55), 10),
        ("Thompson", thompson, (0.05, 0.95), None),
        ("UCB1", law.ucb1_law, (0.5, 0.55), None),
    ]:
        find(means, 2)
        seconds = cpu_seconds(partial(find, means, 1000))
        yield in_units(f"Exact law of {name}'s regret on {means}, T = 1,000", seconds, most)

    bayes_optimal.solve(2, PRIORS)
    yield in_units("Bayes-optimal policy, T = 300", cpu_seconds(lambda: bayes_optimal.solve(300, PRIORS)))
    gittins.index_table((2, 2), 0.5)
    yield in_units("Gittins table, discount 0.99", cpu_seconds(lambda: gittins.index_table((2, 2), 0.99)))
