import math
from pathlib import Path

import numpy as np
from scipy import stats

from decision_studies import bandits
from decision_studies.bandits.policies.base import Policy
from decision_studies.settings.kinds import kinds_of

BUILT_IN = [kind for kind in kinds_of(Policy) if kind != "custom"]
JACKPOT = {"kind": "prizes", "arms": [[[2, 1]], [[-1, 0.7], [4, 0.1], [11, 0.2]], [[-1, 0.3], [5, 0.7]]]}


def coins(*means, **options):
    return {"kind": "bernoulli", "means": list(means), **options}


def own(name, **options):
    """A class of reference.py, as a user's own policy."""
    source = f"{Path(__file__).with_name('reference.py')}:{name}"
    return {"kind": "custom", "source": source, "options": options, "label": name}


def run(environments, policies, horizons=100, repeats=100, seed=1, **settings):
    given = {"environments": environments, "policies": policies, "horizons": horizons, "repeats": repeats}
    return bandits.run(given | settings, seed=seed, progress=False)


def regrets(result):
    """Each policy's, by repeat."""
    return [rows["regret"].to_numpy() for _, rows in result.final.groupby("policy", sort=False)]


def assert_same_law(ours, theirs):
    error = math.hypot(stats.sem(ours), stats.sem(theirs))
    assert abs(np.mean(ours) - np.mean(theirs)) <= 4 * error + 1e-9
    assert stats.ks_2samp(np.round(ours, 8), np.round(theirs, 8), method="asymp").pvalue > 1e-4
