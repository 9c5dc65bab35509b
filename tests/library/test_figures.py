"""What is drawn, read back from matplotlib, is what the tables hold."""

from importlib import import_module

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose
from scipy import stats

from decision_studies.show.scales import scale_for
from tests.library import scenarios
from tests.library.drawn import (
    CHECKED,
    assert_choices,
    assert_lines,
    assert_switches,
    checks,
    collection,
    computed,
    ends,
    lines,
    panels,
    row_names,
)
from tests.library.scenarios import SCENARIOS


@pytest.mark.parametrize(
    ("values", "scale"),
    [
        ([0.1, 1, 10], "log"),
        (np.linspace(0.001, 1, 101), "linear"),
        ([0, 1, 100], "linear"),
        ([1, 2, 4], "linear"),
        ([np.nan], "linear"),
    ],
)
def test_the_one_rule_for_log_axes(values, scale):
    assert scale_for(values) == scale


@checks("ratings/overview")
@pytest.mark.parametrize("name", ["ratings/lancaster", "ratings/categorical"])
def test_ratings_overview(name):
    means, best = panels(name, "overview")
    rows = computed(name).summary.set_index("option").loc[row_names(means)]
    assert rows["mean"].is_monotonic_decreasing
    assert_allclose(lines(means, "mean")[0], np.column_stack([rows["mean"], range(4)]))
    assert_allclose(lines(means, "average")[0][:, 0], rows.average)
    assert_allclose(ends(means, "mu"), rows[["mu_low", "mu_high"]])
    assert_allclose([bar.get_width() for bar in best.patches], rows.p_best)
    assert [text.get_text() for text in best.texts] == [f"{share:.0%}" for share in rows.p_best]
    if "p_best_se" in rows:
        assert_allclose(ends(best, "p_best"), rows[["p_best_low", "p_best_high"]])
        assert_allclose(rows.p_best_high - rows.p_best_low, 2 * 1.96 * rows.p_best_se, rtol=1e-3)


@checks("ratings/predictive")
def test_ratings_predictive_laws_give_the_summary():
    [axes] = panels("ratings/lancaster", "predictive")
    # Blue Moon's one 5 leaves Student's t on 3 degrees, about 5, with a squared scale of 1.
    x, density = lines(axes, "Blue Moon")[0].T
    assert_allclose(density, stats.t(3, 5, 1).pdf(x))
    [axes] = panels("ratings/categorical", "predictive")
    for row in computed("ratings/categorical").summary.itertuples():
        levels, chances = lines(axes, row.option)[0].T
        assert_allclose([levels @ chances, chances[levels > 6].sum()], [row.mean, row.p_above])


@checks("ratings/prior_mean", "ratings/prior_spread", "ratings/crossed", "ratings/traces")
def test_ratings_sweeps_and_chains():
    name = "ratings/lancaster"
    result = computed(name)
    for figure, parameter in [("prior_mean", "m"), ("prior_spread", "kappa")]:
        for axes, criterion in zip(panels(name, figure)[-3:], ["mean", "p_above", "quantile"], strict=True):
            assert_lines(
                axes, result.sweep[result.sweep.parameter == parameter], "option", "value", criterion
            )
            assert_switches(
                axes, result.switches.query("parameter == @parameter and criterion == @criterion").value
            )
    for axes, column in zip(panels(name, "crossed"), ["best", "best_p_above", "best_quantile"], strict=True):
        assert_choices(axes, result.crossed, "m", "kappa", column)
    grid = panels(name, "traces")
    for means, variances in zip(grid[:4], grid[4:], strict=True):
        rows = result.trace[result.trace.option == means.get_title("left")].astype({"chain": str})
        assert_lines(means, rows, "chain", "step", "mu")
        assert_lines(variances, rows, "chain", "step", "variance")


@checks("ratings/attitudes")
def test_ratings_attitudes():
    result = computed("ratings/careful")
    [axes] = panels("ratings/careful", "attitudes")
    assert_lines(axes, result.attitudes, "option", "a", "certainty_equivalent")
    assert_switches(axes, result.attitude_switches.a)
    assert_allclose(
        result.attitudes.query("a == 0.5").certainty_equivalent, result.summary.certainty_equivalent
    )


@checks("risk/equivalents", "risk/situations", "risk/sweep", "risk/crossed")
def test_risk_equivalents_and_their_paths():
    result = computed("risk/flip")
    [axes] = panels("risk/flip", "equivalents")
    for lottery, rows in result.summary.groupby("lottery"):
        marks = collection(axes, PathCollection, lottery)
        assert row_names(axes) == list(rows.agent)
        assert_allclose(marks.get_offsets()[:, 0], rows.certainty_equivalent)
        assert [to_hex(fill) != "#ffffff" for fill in marks.get_facecolors()] == list(rows.chosen)
        assert_allclose(ends(axes, lottery), rows[["expected_value", "certainty_equivalent"]])
    for axes, agent in zip(
        panels("risk/flip", "situations"), ["prospect-theory", "logarithmic"], strict=True
    ):
        rows = result.situations[result.situations.agent == agent].query(
            "value > 0 or agent != 'logarithmic'"
        )
        assert_lines(axes, rows, "lottery", "value", "certainty_equivalent")
        assert_switches(axes, result.situation_switches.query("agent == @agent").value)
    swept = computed("risk/swept")
    axes = panels("risk/swept", "sweep")[0]
    assert_lines(axes, swept.sweep.query("parameter == 'p'"), "lottery", "value", "certainty_equivalent")
    assert_switches(axes, [0.5])
    assert_choices(panels("risk/swept", "crossed")[0], swept.crossed, "p", "c", "best")


@checks("risk/attitudes", "risk/dominance", "risk/triangle", "risk/utility")
def test_risk_curves_have_their_closed_forms():
    utility, value, weight = panels("risk/flip", "attitudes")
    x, y = lines(utility, "logarithmic")[0].T
    assert_allclose(y, np.log(x / 25) / np.log(3), atol=1e-14)
    (x, y), (left, mirrored) = (line.T for line in lines(value, "prospect-theory"))
    assert_allclose(y, abs(x - 50) ** 0.88 * np.where(x > 50, 1, -2.25))
    assert_allclose(mirrored, -((50 - left) ** 0.88))
    for line, power in zip(lines(weight, "prospect-theory"), [0.61, 0.69], strict=True):
        p, w = line.T
        assert_allclose(w, p**power / (p**power + (1 - p) ** power) ** (1 / power))
    first, second = panels("risk/flip", "dominance")
    assert lines(first, "flip")[0].tolist() == [[20, 0], [25, 0.5], [50, 0.5], [75, 1], [80, 1]]
    assert lines(second, "flip")[0][:, 1].tolist() == [0, 0, 12.5, 25, 30]
    [axes] = panels("risk/allais", "triangle")
    assert_allclose([lines(axes, name)[0][0] for name in "ABCD"], [[0, 0], [0.2, 0.8], [0.8, 0.2], [0.75, 0]])
    assert_allclose([arrow.xy for arrow in axes.texts], [[0, 0], [0.8, 0.2]])
    assert_lines(
        panels("risk/consistent", "utility")[0], computed("risk/consistent").utility, "", "outcome", "utility"
    )


@checks("one_shot/tree", "one_shot/beliefs", "one_shot/policy")
def test_one_shot_policies():
    result = computed("one_shot/oil")
    labels = [
        text
        for text in panels("one_shot/oil", "tree")[0].texts
        if text.get_text().startswith(("drill:", "leave:"))
    ]
    values = [float(text.get_text().split()[1].replace("−", "-")) for text in labels]
    assert_allclose(values, result.policy.value, rtol=5e-4)
    assert [text.get_fontweight() == "bold" for text in labels] == list(result.policy.optimal)
    bars = panels("one_shot/oil", "beliefs")[0].containers
    widths = np.array([[bar.get_width() for bar in state] for state in bars]).T
    assert_allclose(widths.ravel(), [0.5, 0.3, 0.2, *result.beliefs.probability])
    [axes] = panels("one_shot/many", "policy")
    assert dict(zip(row_names(axes), (bar.get_width() for bar in axes.patches), strict=True)) == {
        "b": 49,
        "a": 1,
    }


@checks("one_shot/sweep", "one_shot/information")
def test_one_shot_sweeps():
    [axes] = panels("one_shot/roof", "sweep")
    p, pizza = lines(axes, "pizza")[0].T
    assert_allclose([pizza, lines(axes, "chicken")[0][:, 1]], [5 + 5 * p, 8 - 8 * p], atol=1e-14)
    assert_allclose(lines(axes, "best")[0][:, 1], np.maximum(5 + 5 * p, 8 - 8 * p))
    assert_switches(axes, computed("one_shot/roof").switches.value)
    p, gain = lines(panels("one_shot/prior", "information")[0], "Perfect information")[0].T
    assert_allclose(gain, np.minimum(50 * p, 70 - 70 * p), atol=1e-12)
    assert gain.max() == pytest.approx(computed("one_shot/prior").information_peaks.gain.max())


@checks("one_shot/values", "one_shot/tornado", "one_shot/acceptability")
def test_one_shot_amounts_and_draws():
    rows = computed("one_shot/newsvendor").prior_policy.astype({"action": float})
    assert_lines(panels("one_shot/newsvendor", "values")[0], rows, "", "action", "value")
    for action, own in computed("one_shot/careful").policy.groupby("action"):
        assert_allclose(lines(panels("one_shot/careful", "values")[0], action)[0][:, 0], own.value)
    result = computed("one_shot/draws")
    chances, worth = panels("one_shot/draws", "acceptability")
    assert_lines(chances, result.sweep, "action", "value", "p_best", ["p_best_low", "p_best_high"])
    assert_lines(worth, result.information_sweep, "", "value", "evpi")
    [axes] = panels("one_shot/draws", "tornado")
    tips = [[bar.get_x() + bar.get_width() for bar in bars] for bars in axes.containers]
    assert_allclose(
        tips, result.tornado.set_index("parameter").loc[row_names(axes), ["lead_at_low", "lead_at_high"]].T
    )


@checks("risk/weights", "risk/backtest")
def test_portfolios():
    assert_lines(
        panels("risk/portfolio", "weights")[0],
        computed("risk/portfolio").risk_aversion.query("asset != 'cash'"),
        "asset",
        "r",
        "weight",
    )
    gains = computed("risk/backtest").gains
    [axes] = panels("risk/backtest", "backtest")
    assert_allclose(lines(axes, "In sample")[0][:, 0], gains.fitted_gain)
    assert_allclose(lines(axes, "Out of sample")[0][:, 0], gains.tested_gain)
    assert_allclose(ends(axes, "Out of sample"), gains[["tested_gain_low", "tested_gain_high"]])


@checks("risk/ranges", "risk/expected_utilities", "risk/agreement")
def test_what_preferences_allow():
    result = computed("risk/named")
    for row in result.utility_range.itertuples():
        assert_allclose(ends(panels("risk/named", "ranges")[0], row.outcome), [[row.low, row.high]])
    assert_allclose(
        lines(panels("risk/named", "expected_utilities")[0], "elicited")[0][:, 0],
        result.summary.expected_utility,
    )
    pieces = computed("risk/price list").agreement_sweep
    [steps] = lines(panels("risk/price list", "agreement")[0], "CRRA")
    assert_allclose(steps[::2], pieces[["low", "shared"]])
    assert_allclose(steps[1::2], pieces[["high", "shared"]])


@checks("games/payoffs", "games/reach", "games/sweep", "games/crossed")
def test_games():
    result = computed("games/pennies")
    [axes] = panels("games/pennies", "payoffs")
    assert_allclose(
        [float(text.get_text().replace("−", "-")) for text in axes.texts],
        result.responses.iloc[:, 2:4].to_numpy().ravel(),
    )
    assert [text.get_fontweight() == "bold" for text in axes.texts] == list(
        result.responses.iloc[:, 4:].to_numpy().ravel()
    )
    result = computed("games/dinner")
    [axes] = panels("games/dinner", "reach")
    nash = (
        result.equilibria.drop_duplicates(["equilibrium", "player"]).payoff_number.to_numpy().reshape(-1, 2)
    )
    assert_allclose(lines(axes, "Nash equilibrium")[0], np.unique(nash, axis=0))
    assert (
        lines(axes, "mixed maximin value")[0][0, 0]
        == result.maximin.query("strategy == 'mixed'").value.iloc[0]
    )
    goals = [lines(axes, f"correlated: {goal}")[0][0] for goal in ("best total", "fairest", "worst total")]
    assert_allclose(goals, result.summary.query("play == 'correlated'")[["row_payoff", "column_payoff"]])
    swept = computed("games/swept")
    rows = swept.sweep.query("parameter == 'c' and action in ['R1', 'C1']")
    for axes, column in zip(
        panels("games/swept", "sweep"), ["payoff_number", "probability_number"], strict=False
    ):
        assert_lines(axes, rows, "player", "value", column)
        assert_switches(axes, [2])
    assert_choices(
        panels("games/swept", "crossed")[0], swept.crossed.drop_duplicates(["c", "d"]), "c", "d", "supports"
    )


@checks("games/plays", "games/strategies")
def test_games_of_many_players_or_actions():
    result = computed("games/three")
    [axes] = panels("games/three", "plays")
    for number, (player, rows) in enumerate(result.equilibria.groupby("player"), start=1):
        advised = result.summary.query("play == 'correlated'")[f"player_{number}_payoff"]
        assert_allclose(lines(axes, player)[0][:, 0], [*rows.payoff_number[::2], *advised])
    [axes] = panels("games/large", "strategies")
    for player, rows in computed("games/large").equilibria.query("probability_number > 0").groupby("player"):
        assert_allclose(lines(axes, player)[0][:, 1], sorted(rows.probability_number, reverse=True))


def test_no_figure_is_unchecked():
    import_module("tests.library.test_simulated_figures")
    drawn = {
        f"{name.partition('/')[0]}/{figure}"
        for name in SCENARIOS
        for figure in scenarios.computed(name).figures
    }
    assert drawn == CHECKED
