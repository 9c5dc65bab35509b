"""Arms from a table of successes and trials."""

import numpy as np
import pytest
from scipy import special

from decision_studies import bandits
from decision_studies.bandits.model.shrinkage import spread_of_rates
from tests.pages import show


@pytest.fixture
def table(tmp_path):
    def write(rows, **options):
        lines = ["test,clicks,views", *(",".join(map(str, row)) for row in rows)]
        (file := tmp_path / "tests.csv").write_text("\n".join(lines))
        return {"kind": "table", "data": str(file), "successes": "clicks", "trials": "views", **options}

    return write


def run(environment, **settings):
    return bandits.run(
        {"environments": environment, "policies": ["uniform", "thompson"], "repeats": 64} | settings
    )


def test_each_test_is_played_for_its_trials_and_the_total_is_their_sum(table):
    rows = [("NA", 10, 100), ("007", 5, 40), ("NA", 60, 110), ("007", 25, 50), ("007", 9, 45)]
    result = run(table(rows, group="test"))
    summary = result.summary.query("policy == 'thompson'")
    assert summary["environment"].tolist() == ["table: NA", "table: 007", "table (total)"]
    assert summary["horizon"].tolist() == [210, 135, 345]
    final = result.final.query("policy == 'thompson'")["regret"].to_numpy().reshape(3, -1)
    np.testing.assert_allclose(final[0] + final[1], final[2])
    last = result.curves.iloc[-1]
    assert (last["round"], last["mean_regret"]) == (345, pytest.approx(final[2].mean()))
    assert len(result.comparisons) == 3


def test_twin_tests_have_their_own_luck_and_row_order_does_not_matter(table):
    tests = [[(name, 10, 100), (name, wins, 100)] for name, wins in [("a", 50), ("b", 50), ("c", 30)]]
    forward, turned = (
        run(table([row for place in order for row in tests[place]], group="test"), repeats=300)
        .final.query("policy == 'thompson'")
        .pivot(index="repeat", columns="environment", values="regret")
        for order in ([0, 1, 2], [2, 0, 1])
    )
    assert abs(forward["table: a"].corr(forward["table: b"])) < 0.25
    np.testing.assert_allclose(forward, turned)


def test_given_horizons_win(table):
    assert run(table([("a", 10, 100), ("a", 50, 100)]), horizons=30).summary["horizon"].tolist() == [30, 30]


def test_equal_arms_promise_no_gain(table):
    rng = np.random.default_rng(1)
    rows = [(test, rng.binomial(300, 0.1), 300) for test in range(30) for _ in range(3)]
    settings = {"environments": table(rows, group="test"), "policies": ["uniform", "thompson"], "repeats": 8}
    assert (bandits.run(settings).final["regret"] == 0).all()
    assert "too little evidence that the arms differ to promise any gain" in show("bandits", settings)[0]


def test_a_clear_difference_is_shrunk_but_kept(table):
    low, high = run(table([("a", 100, 1000), ("a", 200, 1000)]), repeats=2000).arms["true_mean"][:2]
    assert 0.1 < low < 0.11
    assert 0.19 < high < 0.2


@pytest.mark.parametrize("spread", [0, 0.15, 0.5])
def test_the_spread_is_a_lower_confidence_limit(spread):
    rng, tests, trials = np.random.default_rng(2), np.arange(600) // 4, np.full(600, 4000.0)
    found = []
    for _ in range(100):
        rates = special.expit(rng.uniform(-4.5, -3, 150)[tests] + spread * rng.normal(size=600))
        found.append(spread_of_rates(rng.binomial(4000, rates).astype(float), trials, tests))
    assert np.mean(np.array(found) > spread) < 0.13
    assert np.median(found) >= 0.85 * spread


def test_tests_with_no_or_only_successes(table):
    rows = [("a", 0, 50), ("a", 0, 50), ("b", 0, 50), ("b", 50, 50), ("c", 9, 9), ("c", 0, 0)]
    assert np.isfinite(run(table(rows, group="test")).final["regret"]).all()


def test_a_table_of_tests_reads_as_one_total(table):
    rng = np.random.default_rng(3)
    rows = [(test, rng.binomial(200, rate), 200) for test in range(40) for rate in (0.1, 0.2, 0.3)]
    settings = {"environments": table(rows, group="test"), "policies": ["uniform", "thompson"], "repeats": 32}
    text, figures = show("bandits", settings)
    assert "Over 24,000 trials, Thompson sampling can expect" in text
    assert figures == ["histograms", "tests", "curves", "learning"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("a", 12, 10), ("a", 1, 10)], r"row 2.*should not exceed the 10 trials; got 12"),
        ([("a", 0.25, 10), ("a", 1, 10)], r"clicks.*should be a count.*got 0.25"),
        ([("a", 1, -10), ("a", 1, 10)], r"views.*got -10"),
        ([("a", 1, 10), ("a", 1, 10), ("b", 1, 10)], r"the test 'b' should have a row for each of 2"),
        ([("a", 0, 0), ("a", 0, 0)], r"the test 'a' has no trials"),
        ([("a", 1, 10**9), ("a", 1, 10**9)], r"horizons: is needed"),
    ],
)
def test_bad_tables_are_refused(table, rows, message):
    with pytest.raises(ValueError, match=message):
        bandits.Scenario.parse({"environments": table(rows, group="test")})
