import numpy as np
import pytest

from decision_studies.core.sweeps import find_switches


@pytest.mark.parametrize("seed", range(10))
def test_the_envelope_of_lines_is_found_from_its_two_ends(seed):
    heights, slopes = np.random.default_rng(seed).normal(size=(2, 30))
    fine = np.linspace(-3, 3, 200_001)
    best = (heights + slopes * fine[:, None]).argmax(axis=1)
    changes = np.flatnonzero(np.diff(best))
    switches = find_switches(lambda x: heights + slopes * x, [-3, 3])
    assert [(switch.before, switch.after) for switch in switches] == [(best[i], best[i + 1]) for i in changes]
    assert [switch.value for switch in switches] == pytest.approx(fine[changes], abs=4e-5)


def test_ties_that_change_nothing_are_no_switches():
    assert find_switches(lambda x: np.array([0, x, x, -(x**2)]), [0, 0.5, 1]) == []
    assert find_switches(lambda x: np.array([-x, 0, x]), [-1, 0, 1]) == [(0, 0, 2)]
