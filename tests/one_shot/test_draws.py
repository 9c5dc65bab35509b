"""Uncertain numbers, against the closed forms for normal laws."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats

from decision_studies import one_shot
from tests.pages import show

LAWS = {"x": {"kind": "normal", "mean": 1, "sd": 2}, "y": {"kind": "normal", "sd": 1.5}, "idle": "uniform"}
SUM = {"draws": LAWS, "parameters": {"k": 0.5}, "rewards": {"act": "x + y - k", "wait": 0}}


def test_two_normal_numbers():
    result = one_shot.run(SUM | {"learn": ["x", "y", "idle", ["x", "y"]]})
    [act, _] = result.prior_policy.itertuples()
    [worth] = result.information.itertuples()
    rows = result.partial_information
    assert act.p_best == pytest.approx(0.579260, abs=4 * act.p_best_se)
    assert worth.evpi == pytest.approx(0.767237, abs=4 * worth.evpi_se)
    assert (abs(rows.evppi - [0.572689, 0.381354, 0, 0.767237]) <= 4 * rows.evppi_se + 1e-12).all()
    assert_allclose(
        result.tornado.loc[0, ["lead_at_low", "lead_at_high"]].astype(float),
        0.5 + 3.92 * np.array([-1, 1]),
        atol=0.1,
    )


def test_the_regressions_error_is_honest_where_the_effect_is_curved():
    truth = integrate.quad(lambda x: max(x**2 - 1.5, 0) * stats.norm.pdf(x), -9, 9, points=[-1.2247, 1.2247])[
        0
    ]
    settings = {
        "draws": {"x": "normal", "y": "normal"},
        "rewards": {"a": "x**2 - 1.5 + 3*y", "b": 0},
        "learn": "x",
    }
    rows = pd.concat(
        one_shot.run(settings | {"repeats": 3000}, seed).partial_information for seed in range(150)
    )
    assert (abs(rows.evppi - truth) < 1.96 * rows.evppi_se).mean() >= 0.95 - 3 * np.sqrt(0.95 * 0.05 / 150)


def test_a_file_of_draws_along_a_sweep():
    rng = np.random.default_rng(0)
    draws = pd.DataFrame(
        {"sim": range(2000), "qaly": rng.normal(0.1, 0.05, 2000), "cost": rng.gamma(9, 200, 2000)}
    )
    settings = {
        "draws": {"data": draws},
        "rewards": {"old": 0, "new": "k*qaly - cost"},
        "sweep": {"k": [20_000, 0, 50_000]},
    }
    result = one_shot.run(settings)
    for row in result.sweep.query("action == 'new'").itertuples():
        assert row.p_best == pytest.approx((row.value * draws.qaly > draws.cost).mean())
    assert result.prior_switches.value.item() == pytest.approx(draws.cost.mean() / draws.qaly.mean())
    benefit = 20_000 * draws.qaly - draws.cost
    assert result.information.evpi.item() == pytest.approx(benefit.clip(0).mean() - max(benefit.mean(), 0))
    assert list(result.partial_information.parameter) == ["qaly", "cost"]
    assert show("one_shot", settings)[1] == ["acceptability", "tornado"]


def test_an_agents_values_are_certainty_equivalents():
    [act, wait] = one_shot.run(SUM | {"agent": {"kind": "cara", "a": 0.4}}).prior_policy.itertuples()
    assert act.value == pytest.approx(0.5 - 0.2 * 6.25, abs=4 * act.value_se) and wait.optimal


@pytest.mark.parametrize(
    ("rewards", "said"),
    [({"a": "x"}, "In no draw is another"), ({"a": "x", "b": "x"}, "tie"), ({"a": 1, "b": 0}, "Choose “a”")],
)
def test_awkward_decisions(rewards, said):
    assert said in show("one_shot", {"draws": LAWS, "rewards": rewards, "repeats": 200})[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rewards": {"act": "x + z"}}, "rewards.act: unknown name 'z'"),
        ({"rewards": {"act": "log(x)"}}, r"got nan in draw \d+, for 'act'"),
        ({"learn": "w"}, "learn: unknown name 'w'"),
        ({"parameters": {"k": 1, "x": 2}}, "'x' is both a parameter and one of the draws"),
        ({"states": ["a"]}, "states: does not go with `draws`"),
        ({"draws": {"x": {"kind": "normal", "sd": -1}}}, "draws.x.sd"),
    ],
)
def test_slips_are_refused_by_place(settings, message):
    with pytest.raises(ValueError, match=message):
        one_shot.run(SUM | settings)
