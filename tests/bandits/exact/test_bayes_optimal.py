from itertools import product

import numpy as np
import pytest

from decision_studies.bandits.model.exact.bayes_optimal import LONGEST_HORIZON, preference, solve
from tests.bandits.exact import plain

UNIFORM = np.ones((2, 2))


def test_expected_wins_are_jackos():
    assert solve(60, UNIFORM).expected_wins == pytest.approx(38.562343246635564, abs=1e-12)


def test_wins_at_fixed_means_have_jackos_mean_and_variance():
    decisions = solve(60, UNIFORM).decisions
    states = plain.final_states(lambda *state: (1 + preference(decisions, *state)) / 2, (0.3, 0.5), 60)
    wins, chances = np.array([state[0] + state[2] for state in states]), np.array(list(states.values()))
    mean = chances @ wins
    assert mean == pytest.approx(27.667781619675154, abs=1e-10)
    assert chances @ (wins - mean) ** 2 == pytest.approx(23.650456467947016, abs=1e-10)


@pytest.mark.parametrize("priors", [UNIFORM, [[0.001, 0.001], [2, 5]], [[30, 20], [0.5, 0.5]]])
@pytest.mark.parametrize("horizon", [1, 13])
def test_every_decision_matches_plain_induction(priors, horizon):
    solution, values = solve(horizon, priors), plain.bayes_optimal(horizon, priors)
    assert solution.expected_wins == pytest.approx(max(values(0, 0, 0, 0)), abs=1e-12)
    for state in product(range(horizon), repeat=4):
        if sum(state) < horizon:
            assert preference(solution.decisions, *state) == np.sign(round(np.subtract(*values(*state)), 12))


def test_a_long_horizon_treats_equal_priors_alike():
    solution = solve(300, UNIFORM)
    assert 0.65 < solution.expected_wins / 300 < 2 / 3  # an oracle wins two rounds in three
    for state in np.random.default_rng(1).integers(0, 75, (2000, 4)):
        assert preference(solution.decisions, *state) == -preference(solution.decisions, *np.roll(state, 2))


def test_a_horizon_past_the_limit_is_refused():
    with pytest.raises(ValueError, match=str(LONGEST_HORIZON)):
        solve(LONGEST_HORIZON + 1, UNIFORM)
