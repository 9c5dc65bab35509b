"""A running test, against values computed independently and against known truths."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from decision_studies import bandits
from decision_studies.bandits.model.race import Betas, race
from decision_studies.bandits.model.stopping import Contrast, may_stop, stakes
from tests.pages import show

CLICKS = pd.DataFrame({"variant": ["old", "new", "bold"], "successes": [200, 236, 215], "trials": 10_000})
DAILY = "day,variant,successes,trials\nSat,A,300,2000\nSat,B,300,2000\nMon,A,100,2000\nMon,B,100,2000\n"
VISITORS = "user,variant,converted\n1,A,TRUE\n2,B,FALSE\n3,B,true\n"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "ab.csv").write_text(text)
        return path

    return save


def advise(data, **keys):
    return bandits.run({"observations": {"data": data, **keys}})


def test_three_adverts():
    result = advise(CLICKS, arm="variant", control="old")
    rows = result.advice
    assert list(rows.arm) == ["old", "new", "bold"] and rows.share.sum() == pytest.approx(1)
    assert_allclose(rows.p_best, [0.026674, 0.821660, 0.151667], atol=5e-7)
    assert_allclose(rows.expected_loss, [0.00379454, 0.00019526, 0.00229484], atol=5e-9)
    assert (
        result.finding.startswith("Keep testing: there is too little evidence")
        and "equal" not in result.finding
    )


@pytest.mark.parametrize(
    ("a", "b"), [([201, 237], [9801, 9765]), ([3, 9000], [40, 1000]), ([5000, 2], [90, 1])]
)
def test_the_lifts_interval_against_draws(a, b):
    control, arm = stats.beta(a, b).rvs((400_000, 2), random_state=0).T
    contrast = Contrast(*(Betas(np.array(a[at], float), np.array(b[at], float)) for at in (1, 0)))
    for is_ratio, draws in [(True, arm / control - 1), (False, arm - control)]:
        below = [(draws < end).mean() for end in contrast.quantiles([0.025, 0.5, 0.975], is_ratio)]
        assert_allclose(below, [0.025, 0.5, 0.975], atol=4 * 0.5 / 400_000**0.5)


def revenue(rng, visitors, rates):
    arm = np.arange(visitors) % len(rates)
    spent = (rng.random(visitors) < np.array(rates)[arm]) * rng.lognormal(3, 0.8, visitors)
    return pd.DataFrame({"variant": arm, "revenue": spent})


def test_many_amounts_give_the_normal_answer():
    data = revenue(np.random.default_rng(0), 200_000, [0.1, 0.103])
    means = data.groupby("variant").revenue.agg(["mean", "sem"])
    spread = np.hypot(*means["sem"])
    z = means["mean"].diff()[1] / spread
    row = advise(data, arm="variant", value="revenue").advice.iloc[1]
    assert row.p_best == pytest.approx(stats.norm.cdf(z), abs=2e-4)
    assert row.expected_loss == pytest.approx(spread * (stats.norm.pdf(z) - z * stats.norm.sf(z)), rel=5e-3)


@pytest.mark.parametrize("visitors", [400, 4000])
def test_intervals_for_revenue_hold_even_with_few_sales(visitors):
    rng = np.random.default_rng(visitors)
    covered = []
    for _ in range(150):
        settings = {"data": revenue(rng, visitors, [0.03, 0.04]), "arm": "variant", "value": "revenue"}
        laws = bandits.Scenario.parse({"observations": settings}).observations.posteriors
        low, high = Contrast(laws.among(1), laws.among(0)).quantiles([0.025, 0.975], is_ratio=False)
        covered.append(low <= 0.01 * np.exp(3.32) <= high)
    assert np.mean(covered) >= 0.95 - 2.5 * np.sqrt(0.95 * 0.05 / 150)


def test_the_screened_rule_is_the_rule():
    rng = np.random.default_rng(1)
    trials = np.exp(rng.uniform(2, 11, (4000, 1))).astype(int).repeat(3, 1)
    wins = rng.binomial(trials, rng.choice([0.01, 0.2, 0.9], (4000, 1)) * rng.uniform(0.7, 1.1, trials.shape))
    laws = Betas(1.0 + wins, 1.0 + trials - wins)
    leader, stops = may_stop(laws, trials, 0.002)
    exact = race(laws, 5).expected_loss.min(axis=1) <= 0.002 * stakes(laws, trials)[np.arange(4000), leader]
    assert list(stops) == list(exact) and 0.1 < stops.mean() < 0.9


def test_daily_looks_against_a_plain_simulation():
    result = advise(CLICKS[:2], daily=20_000)
    rng = np.random.default_rng(2)
    truths = rng.beta([201, 237], [9801, 9765], (20_000, 2))
    trials = 10_000 * np.arange(1, 57)[:, None]
    rates = rng.binomial(10_000, truths, (56, 20_000, 2)).cumsum(axis=0) / trials[..., None]
    spread = np.sqrt((rates * (1 - rates)).sum(axis=-1) / trials)
    z = abs(np.diff(rates)[..., 0]) / spread
    stops = spread * (stats.norm.pdf(z) - z * stats.norm.sf(z)) <= 0.002 * rates.max(axis=-1)
    picked = rates[stops.argmax(axis=0), np.arange(20_000)].argmax(axis=1)
    worse = (stops.any(axis=0) & (picked != truths.argmax(axis=1))).mean()
    rows = result.daily_looks
    assert rows.worse.iloc[-1] == pytest.approx(worse, abs=4 * rows.worse_se.iloc[-1])
    assert rows.stopped[0] == pytest.approx(stops[0].mean(), abs=4 * rows.stopped_se[0])


def test_rows_are_pooled_by_arm_in_advice_and_in_an_environment(saved):
    assert (
        advise(saved(DAILY), arm="variant").advice[["trials", "rate", "p_best"]].round(9).values.tolist()
        == [[4000, 0.1, 0.5]] * 2
    )
    played = bandits.run(
        {"environments": {"kind": "table", "data": saved(DAILY), "arm": "variant"}, "repeats": 32}
    )
    assert list(played.past_results["name"]) == ["A", "B"] and played.summary.mean_regret.max() == 0
    rows = advise(saved(VISITORS), arm="variant", successes="converted").advice
    assert rows[["trials", "rate"]].values.tolist() == [[1, 1], [2, 0.5]]


def test_too_little_evidence_is_not_equality_and_arms_keep_their_names():
    settings = {"environments": {"kind": "table", "data": CLICKS}, "repeats": 32, "horizons": 100}
    text, _ = show("bandits", settings)
    assert "too little evidence" in text and "equal" not in text
    assert set(bandits.run(settings).arms["name"]) == {"old", "new", "bold"}


def test_past_amounts_are_normal_arms_near_their_observed_means():
    data = revenue(np.random.default_rng(3), 20_000, [0.1, 0.2])
    environment = {"kind": "table", "data": data, "arm": "variant", "value": "revenue"}
    arms = bandits.run({"environments": environment, "policies": "uniform", "horizons": 100}).arms
    assert_allclose(arms.true_mean, data.groupby("variant").revenue.mean(), rtol=0.05)


@pytest.mark.parametrize(
    ("text", "keys", "said"),
    [
        ("v,successes,trials\nA,100,1000\n<b>,200,1000\n", {}, "Stop, and choose “<b>”"),
        ("v,successes,trials\nA,0,0\nB,0,0\n", {}, "Keep testing"),
        ("v,successes,trials\nA,0,90000\nB,0,90000\n", {}, "Keep testing"),
        ("v,successes,trials\nA,1e8,1e9\nB,1e8,1e9\n", {}, "not by enough to matter"),
        ("v,x\nA,-1\nA,1\nB,2\nB,5\n", {"arm": "v", "value": "x"}, "its difference from “A”"),
        ("v,x\nA,\nA,\nB,\nB,30\n", {"arm": "v", "value": "x"}, "Blank amounts, 3 in all, were taken as 0"),
    ],
)
def test_awkward_tests(saved, text, keys, said):
    words, figures = show("bandits", {"observations": {"data": saved(text), **keys}})
    assert said in words and "nan" not in words.split() and figures == ["arms", "daily_looks"]


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        (DAILY, {}, "the column 'variant' repeats its names.*`arm`"),
        (DAILY.replace("variant", "page"), {}, "the column 'page' repeats its names.*`arm`"),
        (DAILY, {"arm": "variant", "control": "C"}, "control: unknown arm 'C'"),
        (DAILY.replace("Mon,B", "Mon,b"), {"arm": "variant"}, "'B' and 'b' look like one name"),
        (
            DAILY.replace("trials", "views"),
            {"arm": "variant"},
            "row 2, .*should be 0 or 1; got 300.*`trials`",
        ),
        (
            "v,x\nA,0\nA,\nB,3\n",
            {"arm": "v", "value": "x"},
            "row 3, column 'x': is blank, where others are 0",
        ),
    ],
)
def test_a_file_in_doubt_is_refused(saved, text, keys, message):
    with pytest.raises(ValueError, match=message):
        advise(saved(text), **keys)
