"""The interval of an option's mean under the normal model."""

import pytest
from scipy import stats

from decision_studies import ratings


def test_it_is_students_from_the_conjugate_update():
    prior = {"m": 5, "kappa": 2, "alpha": 3, "beta": 4}
    [row] = ratings.run({"data": {"a": [2, 6]}, "scale": [0, 10], "prior": prior}).summary.itertuples()
    weight = 1 / 2 + 2  # κ scales the variance, so the prior weighs 1/κ
    beta = 4 + 8 / 2 + (4 - 5) ** 2 / (2 * weight)
    law = stats.t(8, (5 / 2 + 8) / weight, (beta / 4 / weight) ** 0.5)
    assert (row.mu_low, row.mu_high) == pytest.approx(law.interval(0.95))
