"""What is drawn, read back from matplotlib, is what the tables hold."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_hex
from matplotlib.patches import StepPatch
from numpy.testing import assert_allclose
from scipy import stats

from decision_studies.show.scales import scale_for
from tests.library import scenarios
from tests.library.scenarios import SCENARIOS

CHECKED = set()
EI = "expected improvement"


def checks(*figures):
    """Registers the figures that a test reads, so that one without a test is noticed."""
    CHECKED.update(figures)
    return lambda test: test


def computed(name):
    """With the names that the figures use."""
    return scenarios.computed(name).section.named


@cache
def panels(scenario, figure):
    return scenarios.computed(scenario).plot(figure).axes


def lines(axes, gid):
    return [line.get_xydata() for line in axes.lines if line.get_gid() == gid]


def collection(axes, kind, gid):
    [found] = [each for each in axes.collections if isinstance(each, kind) and each.get_gid() == gid]
    return found


def ends(axes, gid):
    """Of horizontal intervals."""
    return np.array(collection(axes, LineCollection, gid).get_segments())[:, :, 0]


def row_names(axes):
    return axes.yaxis.get_major_formatter().format_ticks(axes.get_yticks())


def assert_lines(axes, rows, by, x, y, band=()):
    """Each line holds all its rows, and each corner of its band is an end of a row's interval."""
    assert len(rows)
    for label, own in rows.groupby(by) if by else [("", rows)]:
        own = own.sort_values(x, kind="stable")
        assert_allclose(lines(axes, label)[0], own[[x, y]])
        if band:
            [outline] = collection(axes, PolyCollection, label).get_paths()
            drawn = pd.DataFrame(outline.vertices).groupby(0)[1].agg(["min", "max"])
            assert [drawn.index[0], drawn.index[-1]] == [own[x].min(), own[x].max()]
            assert_allclose(drawn, own.set_index(x).loc[drawn.index, list(band)])


def assert_switches(axes, values):
    assert [line[0, 0] for line in lines(axes, "switch")] == list(values)


def assert_intervals(axes, rows, by, value):
    for label, own in rows.groupby(by):
        assert_allclose(lines(axes, label)[0][:, 0], own[value])
        assert_allclose(ends(axes, label), own[["low", "high"]])


def assert_choices(axes, rows, x, y, column):
    """Each cell has the colour that the legend gives its choice."""
    [legend] = axes.figure.legends
    named = {
        to_hex(patch.get_facecolor()): text.get_text()
        for patch, text in zip(legend.get_patches(), legend.texts, strict=True)
    }
    [mesh] = axes.collections
    drawn = [named[to_hex(colour)] for colour in mesh.to_rgba(mesh.get_array()).reshape(-1, 4)]
    assert drawn == list(rows.sort_values([y, x])[column])
    corners = mesh.get_coordinates().reshape(-1, 2)
    assert_allclose([corners.min(0), corners.max(0)], [rows[[x, y]].min(), rows[[x, y]].max()])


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


def bars(axes, policy):
    return [
        each.get_data() for each in axes.patches if isinstance(each, StepPatch) and each.get_gid() == policy
    ]


@checks("bandits/histograms")
def test_two_histograms_share_their_bins_and_scale():
    result = computed("bandits/two")
    [axes] = panels("bandits/two", "histograms")
    for mark in ("mean_regret", "q95"):
        assert_allclose(np.vstack(lines(axes, mark))[:, 0], result.summary[mark])
    for policy in result.summary.policy:
        runs, law = bars(axes, policy)
        exact = result.exact.query("policy == @policy")
        counts = np.histogram(result.final.query("policy == @policy").regret, runs.edges)[0]
        assert_allclose(runs.values, counts / 100)
        assert_allclose(law.values, np.histogram(exact.regret, runs.edges, weights=exact.probability)[0])


def test_more_histograms_stand_in_rows():
    result = computed("bandits/three")
    [axes] = panels("bandits/three", "histograms")
    rows = result.summary.set_index("policy").loc[row_names(axes)]
    for mark in ("mean_regret", "q95"):
        assert_allclose(lines(axes, mark)[0][:, 0], rows[mark])
    for row, policy in enumerate(rows.index):
        [runs] = bars(axes, policy)
        counts = np.histogram(result.final.query("policy == @policy").regret, runs.edges)[0]
        heights = row + 0.4 - runs.values
        assert_allclose(heights / heights.sum(), counts / 100, atol=1e-12)


@checks("bandits/curves", "bandits/learning", "bandits/differences", "bandits/arms")
def test_bandit_curves_differences_and_arms():
    result = computed("bandits/three")
    left, right = panels("bandits/three", "curves")
    for axes in (left, right):
        assert_lines(axes, result.curves, "policy", "round", "mean_regret", ["regret_low", "regret_high"])
    assert (left.get_xscale(), right.get_xscale()) == ("linear", "log")
    on_best, per_round = panels("bandits/three", "learning")
    assert_lines(
        on_best, result.curves, "policy", "round", "best_arm_rate", ["best_arm_low", "best_arm_high"]
    )
    rows = result.curves.query("round >= 3")
    assert_lines(per_round, rows, "policy", "round", "regret_per_round", ["per_round_low", "per_round_high"])
    rounds, rate = lines(left, "Lai–Robbins rate (asymptotic)")[0].T
    assert_allclose(
        rate, np.log(rounds) * sum((0.7 - p) / stats.entropy([p, 1 - p], [0.7, 0.3]) for p in (0.2, 0.5))
    )
    [axes] = panels("bandits/three", "differences")
    ucb1, _, uniform = result.comparisons.itertuples()
    gaps = [
        ("UCB1", ucb1.difference, ucb1.low, ucb1.high),
        ("uniform play", -uniform.difference, -uniform.high, -uniform.low),
    ]
    assert_intervals(axes, pd.DataFrame(gaps, columns=["policy", "gap", "low", "high"]), "policy", "gap")
    pulls, bias = panels("bandits/three", "arms")
    assert_lines(pulls, result.arms, "policy", "true_mean", "mean_pulls")
    assert_lines(bias, result.arms, "policy", "true_mean", "bias", ["bias_low", "bias_high"])


@checks("bandits/power", "bandits/power_curve", "bandits/errors")
def test_trials():
    result = computed("bandits/trial")
    [axes] = panels("bandits/trial", "power")
    for row in result.trial.itertuples():
        assert_allclose(
            np.vstack(lines(axes, row.policy)), [[row.helped, row.power], [row.helped, row.calibrated_power]]
        )
        [segment] = collection(axes, LineCollection, row.policy).get_segments()
        assert_allclose(segment[:, 1], [row.calibrated_power_low, row.calibrated_power_high])
    steady, drifting = panels("bandits/trial", "errors")
    rows = result.trial_errors.rename(columns=lambda name: name.removeprefix("family_wise_error_"))
    assert_lines(
        steady, rows.query("drift == 0"), "policy", "common_mean", "family_wise_error", ["low", "high"]
    )
    assert_intervals(drifting, rows.query("drift > 0"), "policy", "family_wise_error")
    for name, table in [("bandits/sizes", "power_curve"), ("bandits/power by horizon", "trial")]:
        for axes, y in zip(panels(name, "power_curve"), ["power", "calibrated_power"], strict=False):
            assert_lines(
                axes, computed(name).tables[table], "policy", "horizon", y, [f"{y}_low", f"{y}_high"]
            )


@checks("bandits/daily_looks")
def test_advice():
    result = computed("bandits/advice")
    rates, best = panels("bandits/advice", "arms")
    rows = result.advice.set_index("arm").loc[row_names(rates)]
    assert_allclose(lines(rates, "mean")[0][:, 0], rows.rate)
    assert_allclose(ends(rates, "mu"), rows[["rate_low", "rate_high"]])
    assert_allclose([bar.get_width() for bar in best.patches], rows.p_best)
    for axes, y in zip(panels("bandits/advice", "daily_looks"), ["stopped", "worse"], strict=True):
        assert_lines(axes, result.daily_looks, "", "day", y, [f"{y}_low", f"{y}_high"])


@checks("bandits/tests", "bandits/sweep")
def test_bandit_tests_and_sweeps():
    gains = (
        computed("bandits/past tests")
        .rewards.query("environment != 'table (total)'")
        .sort_values("uniform_gain")
    )
    gains["rank"] = gains.groupby("policy").cumcount() + 1
    [axes] = panels("bandits/past tests", "tests")
    assert_lines(axes, gains, "policy", "rank", "uniform_gain", ["uniform_gain_low", "uniform_gain_high"])
    [axes] = panels("bandits/swept", "sweep")
    assert_lines(
        axes, computed("bandits/swept").summary, "policy", "p", "mean_regret", ["regret_low", "regret_high"]
    )
    axes = panels("bandits/map", "sweep")[0]
    assert_allclose(
        axes.images[0].get_array(), computed("bandits/map").summary.mean_regret.to_numpy().reshape(2, 3).T
    )
    assert (axes.get_xlabel(), row_names(axes), axes.images[0].origin) == ("a", ["1", "3", "9"], "lower")


VIEWS = {
    "simple_regret": ("median_regret", ["q25", "q75"]),
    "cumulative_regret": ("mean_cumulative", ["cumulative_low", "cumulative_high"]),
    "reached": ("reached", ["reached_low", "reached_high"]),
    "distance": ("distance", ["distance_q25", "distance_q75"]),
}


@checks("optimisation/progress", "optimisation/ratios", *(f"optimisation/{view}" for view in VIEWS))
def test_optimisation_progress_and_ratios():
    result = computed("optimisation/search")
    grid = panels("optimisation/search", "progress")
    for axes, columns in zip(grid, VIEWS.values(), strict=True):
        assert_lines(axes, result.curves.query("evaluation >= 4"), "strategy", "evaluation", *columns)
    assert lines(grid[0], "target")[0][0, 1] == result.objectives.target_regret.item()
    name = "optimisation/two objectives"
    result = computed(name)
    rows = result.curves.query("evaluation >= 4 and objective == 'Levy'")
    for view, columns in VIEWS.items():
        assert_lines(panels(name, view)[1], rows, "strategy", "evaluation", *columns)
    for axes, measure in zip(panels(name, "ratios"), ["simple_regret", "cumulative_regret"], strict=True):
        rows = pd.concat([result.ratios, result.overall]).query(f"measure == '{measure}'")
        assert_intervals(
            axes, rows.query("strategy == 'random search' and versus == @EI"), "strategy", "ratio"
        )
        rows = rows.query("strategy == @EI")
        turned = rows.assign(ratio=1 / rows.ratio, low=1 / rows.high, high=1 / rows.low)
        assert_intervals(axes, turned, "versus", "ratio")
        assert row_names(axes) == ["Branin", "Levy", "All together"]


@checks("optimisation/sweep", "optimisation/sweep_ratios")
def test_optimisation_sweeps():
    result = computed("optimisation/swept")
    simple, cumulative = panels("optimisation/swept", "sweep")
    medians = ["median_regret", "median_low", "median_high"]
    floored = result.summary[medians].clip(result.objectives.target_regret[0] / 1000)
    assert_lines(simple, result.summary.assign(**floored), "strategy", "b", medians[0], medians[1:])
    assert_lines(cumulative, result.summary, "strategy", "b", *VIEWS["cumulative_regret"])
    rows = result.against_baseline.query("measure == 'simple_regret'")
    assert_lines(
        panels("optimisation/swept", "sweep_ratios")[0], rows, "strategy", "b", "ratio", ["low", "high"]
    )
    result = computed("optimisation/map")
    cells = result.summary.median_regret.clip(result.objectives.target_regret[0]).to_numpy().reshape(2, 2).T
    assert_allclose(panels("optimisation/map", "sweep")[0].images[0].get_array(), cells)


@checks("optimisation/walkthrough", "optimisation/slices", "optimisation/left_out")
def test_optimisation_models():
    result = computed("optimisation/search")
    rows = result.walkthrough.query("evaluations == 4")
    drawn = [
        line.get_ydata() for axes in panels("optimisation/search", "walkthrough")[::3] for line in axes.lines
    ]
    columns = ["truth", "mean", "ei", "exploitation", "exploration", "gp_ucb", "thompson"]
    assert_allclose([line for line in drawn if np.size(line) == len(rows)], rows[columns].T)
    result = computed("optimisation/advice")
    heat, salt = panels("optimisation/advice", "slices")
    assert_lines(heat, result.slices.query("input == 'heat'"), "", "value", "predicted", ["low", "high"])
    rows = result.slices.set_index("category").loc[row_names(salt)]
    assert_allclose(ends(salt, None), rows[["low", "high"]])
    assert_allclose(salt.lines[0].get_xdata(), rows.predicted)
    [axes] = panels("optimisation/advice", "left_out")
    assert_allclose(axes.lines[0].get_xydata(), result.left_out[["observed", "predicted"]])
    assert_allclose(np.array(axes.collections[0].get_segments())[:, :, 1], result.left_out[["low", "high"]])


def test_no_figure_is_unchecked():
    drawn = {
        f"{name.partition('/')[0]}/{figure}"
        for name in SCENARIOS
        for figure in scenarios.computed(name).figures
    }
    assert drawn == CHECKED
