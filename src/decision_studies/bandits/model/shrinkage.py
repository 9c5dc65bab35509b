"""What the true rates of past tests' arms may have been, given that raw rates exaggerate their differences.

Within a test whose overall rate is μ, true rates are Beta with mean μ and a standard deviation of about τ on
the log-odds scale. All tests share τ. It is set to its lower 95% confidence limit, from Cochran's Q
(Viechtbauer's 2007 Q-profile), so arms differ only as far as the data clearly show.
"""

from collections.abc import Callable

import numpy as np
from scipy import special

CONFIDENCE = 0.95
WIDEST_SPREAD = 10.0


def _overall_rate(successes: np.ndarray, trials: np.ndarray) -> np.ndarray:
    return (successes + 0.5) / (trials + 1)


def spread_of_rates(successes: np.ndarray, trials: np.ndarray, tests: np.ndarray) -> float:
    """τ, from each arm's counts and the number of its test. It is 0 if chance explains the differences."""
    wins = np.bincount(tests, successes)
    pulls = np.bincount(tests, trials)
    telling = (trials > 0) & ((wins > 0) & (wins < pulls))[tests]
    tests, trials, rates = tests[telling], trials[telling], successes[telling] / trials[telling]
    overall = _overall_rate(wins, pulls)[tests]
    variance = overall * (1 - overall)

    def weights(spread: float) -> np.ndarray:
        looseness = spread**2 * variance
        return trials * (1 + looseness) / (variance * (1 + trials * looseness))

    return _least_spread(rates, weights, tests, WIDEST_SPREAD)


def spread_of_means(means: np.ndarray, variances: np.ndarray, tests: np.ndarray) -> float:
    """The same for amounts, in their own units, from each arm's mean and that mean's variance."""
    return _least_spread(means, lambda spread: 1 / (variances + spread**2), tests, float(np.ptp(means)))


def _least_spread(
    observed: np.ndarray, weights_at: Callable[[float], np.ndarray], tests: np.ndarray, widest: float
) -> float:
    if not (freedom := len(tests) - len(np.unique(tests))):
        return 0.0
    critical = special.chdtri(freedom, 1 - CONFIDENCE)

    def excess(spread: float) -> float:
        weights = weights_at(spread)
        centres = np.bincount(tests, weights * observed)[tests] / np.bincount(tests, weights)[tests]
        return float(weights @ (observed - centres) ** 2 - critical)

    if excess(0) <= 0:
        return 0.0
    if excess(widest) >= 0:
        return widest
    from scipy.optimize import brentq  # slow to import, and few scenarios need it

    return float(brentq(excess, 0, widest))


def normal_posterior(
    means: np.ndarray, variances: np.ndarray, spread: float
) -> Callable[[np.ndarray], np.ndarray]:
    """As `posterior`, for amounts."""
    trust = spread**2 / (spread**2 + variances)
    overall = np.average(means, weights=1 / (spread**2 + variances))
    return lambda chances: (
        overall + trust * (means - overall) + np.sqrt(trust * variances) * special.ndtri(chances)
    )


def posterior(successes: np.ndarray, trials: np.ndarray, spread: float) -> Callable[[np.ndarray], np.ndarray]:
    """Turns uniform draws [repeat, arm] into draws of one test's true rates."""
    wins = successes.sum()
    pulls = trials.sum()
    if spread == 0:
        return lambda chances: special.betaincinv(wins + 0.5, pulls - wins + 0.5, chances[:, :1]).repeat(
            len(trials), 1
        )
    overall = _overall_rate(wins, pulls)
    weight = 1 / (spread**2 * overall * (1 - overall))
    a = weight * overall + successes
    b = weight * (1 - overall) + trials - successes
    return lambda chances: special.betaincinv(a, b, chances)
