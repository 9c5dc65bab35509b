import numpy as np
import pytest

from decision_studies.bandits.model.exact.gittins import gittins_index, index_table
from tests.bandits.exact import plain


def index(prior, discount, wins, losses):
    return gittins_index(index_table(prior, discount), *map(float, (*prior, wins, losses)))


@pytest.mark.parametrize(
    ("a", "b", "published"),
    [(1, 1, 0.7029), (2, 1, 0.8001), (3, 1, 0.8452), (1, 2, 0.5001), (2, 2, 0.6346), (1, 3, 0.3796)],
)
def test_published_indices(a, b, published):
    assert index((1, 1), 0.9, a - 1, b - 1) == pytest.approx(published, abs=5e-5)
    assert index((a, b), 0.9, 0, 0) == pytest.approx(published, abs=5e-5)


@pytest.mark.parametrize("prior", [(1, 1), (0.01, 0.01), (40, 2.5)])
@pytest.mark.parametrize(("discount", "depth"), [(0.5, 40), (0.95, 300)])
def test_any_counts_match_a_plain_calibration(prior, discount, depth):
    for wins, losses in [(0, 0), (3, 17), (27, 27), (34, 2), (0, 431), (999, 1500), (3e6, 7e6)]:
        expected = plain.gittins_index(prior[0] + wins, prior[1] + losses, discount, depth)
        error = 1e-5 if max(wins, losses) <= 24 else 2e-4
        assert index(prior, discount, wins, losses) == pytest.approx(expected, abs=error)


@pytest.mark.parametrize("prior", [(1, 1), (1e-3, 1e-3), (1e6, 3)])
def test_a_win_raises_the_index_and_a_loss_lowers_it(prior):
    for wins, losses in np.floor(10 ** np.random.default_rng(1).uniform(-0.5, 7.5, (2000, 2))):
        here = index(prior, 0.99, wins, losses)
        assert (prior[0] + wins) / (sum(prior) + wins + losses) - 1e-15 <= here <= 1
        assert index(prior, 0.99, wins, losses + 1) <= here <= index(prior, 0.99, wins + 1, losses) + 1e-15


def test_without_a_future_the_index_is_the_mean():
    assert index((2, 3), 0, 5, 40) == pytest.approx(7 / 50, abs=1e-12)


def test_a_discount_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="not 1"):
        index_table((1, 1), 1)
