"""A comparison's tables: what they hold, what they must not depend on, and how good the searches are."""

import gc
import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from decision_studies import optimisation
from decision_studies.core.statistics import median_interval
from decision_studies.optimisation.columns import MEASURES, REGRETS, RESERVED
from decision_studies.optimisation.model.gp.posterior import Posterior
from decision_studies.optimisation.objectives.standard import Branin
from tests.optimisation.examples import BOWL, custom, run

OBJECTIVES = [{"kind": "branin", "noise_sd": 3, "target": 1}, {"kind": "forrester", "target": 0.01}]
STRATEGIES = ["ei", "thompson", "random"]
REPEATS, BUDGET = 8, 12


@pytest.fixture(scope="module")
def result():
    return run(OBJECTIVES, STRATEGIES, repeats=REPEATS, budget=BUDGET)


def by_repeat(result, objective, measure):
    return result.final[result.final.objective == objective].pivot(
        index="repeat", columns="strategy", values=measure
    )


def test_tables_start_with_the_promised_columns_and_survive_csv(result):
    for name, columns in {
        "summary": "objective strategy median_regret q25 q75",
        "final": "objective strategy repeat simple_regret cumulative_regret recommended_regret",
        "trace": "objective strategy repeat evaluation value best x1 x2",
        "comparisons": "objective strategy versus difference low high",
    }.items():
        assert list(result.tables[name].columns[: len(columns.split())]) == columns.split()
    for name, table in result.tables.items():
        text = io.StringIO(table.to_csv(index=False))
        pd.testing.assert_frame_equal(pd.read_csv(text), table, rtol=1e-14, atol=0)
        assert "walkthrough" in name or set(table.columns) - {"x1", "x2"} <= RESERVED


def test_regrets_follow_from_the_trace_and_the_noise_free_function(result):
    trace = result.trace[result.trace.objective == "branin"]
    regrets = trace[["x1", "x2"]].apply(Branin().formula, axis=1, raw=True) - 5 / (4 * np.pi)
    runs = regrets.groupby([trace.strategy, trace.repeat], sort=False)
    final = result.final[result.final.objective == "branin"]
    np.testing.assert_allclose(final.simple_regret, runs.min())
    np.testing.assert_allclose(final.cumulative_regret, runs.sum())
    for recommended, (_, own) in zip(final.recommended_regret, runs, strict=True):
        assert np.isclose(own, recommended).any()
    assert (final.recommended_regret > final.simple_regret).any()
    assert (trace.best == trace.groupby(["strategy", "repeat"]).value.cummin()).all()
    noise = (trace.value - regrets - 5 / (4 * np.pi))[trace.strategy == "ei"]
    assert stats.kstest(noise, stats.norm(0, 3).cdf).pvalue > 0.001


def test_strategies_share_the_start_and_the_noise(result):
    groups = ["objective", "repeat", "evaluation"]
    starts = result.trace[result.trace.evaluation <= 5]
    assert (starts.groupby(groups)[["x1", "value"]].nunique() == 1).all(axis=None)
    noise = (result.trace.value - result.trace.regret).groupby([result.trace[key] for key in groups])
    assert (noise.max() - noise.min()).max() < 1e-10
    strata = (starts[(starts.objective == "forrester") & (starts.strategy == "ei")].x1 * 5).astype(int)
    assert (np.sort(strata.to_numpy().reshape(REPEATS, 5)) == np.arange(5)).all()


def test_summary_and_curves_follow_from_the_runs(result):
    optima = np.array([[np.pi, 2.275], [-np.pi, 12.275], [3 * np.pi, 2.475]])
    for row in result.summary[result.summary.objective == "branin"].itertuples():
        trace, curve = (
            t[(t.objective == "branin") & (t.strategy == row.strategy)] for t in (result.trace, result.curves)
        )
        best = trace.groupby("repeat").regret.min()
        assert [row.q25, row.median_regret, row.q75] == pytest.approx(
            best.quantile([0.25, 0.5, 0.75]).tolist()
        )
        assert row.reached == (best <= 1).mean() == curve.reached.iloc[-1]
        hits = np.sort(trace[trace.regret <= 1].groupby("repeat").evaluation.min())
        np.testing.assert_equal(row.median_evaluations, hits[3] if len(hits) >= 4 else np.nan)
        gaps = np.linalg.norm(trace[["x1", "x2"]].to_numpy()[:, None] - optima, axis=2).min(1) / 15
        np.testing.assert_allclose(curve.distance, np.median(gaps.reshape(REPEATS, BUDGET), axis=0))


def test_differences_and_ratios_match_scipys_paired_intervals(result):
    level = 1 - 0.05 / 6
    for row in result.comparisons.itertuples():
        regrets = by_repeat(result, row.objective, "simple_regret")
        expected = stats.ttest_rel(regrets[row.strategy], regrets[row.versus]).confidence_interval(level)
        assert (row.low, row.high) == pytest.approx(expected)
    for row in result.ratios[result.ratios.objective == "branin"].itertuples():
        logs = np.log(by_repeat(result, "branin", row.measure))
        expected = stats.ttest_rel(logs[row.strategy], logs[row.versus]).confidence_interval(level)
        assert (row.low, row.high) == pytest.approx(np.exp(expected))
        assert (row.verdict == "negligible") == (1 / row.margin <= row.low < row.high <= row.margin)


def test_ranks_and_overall_ratios_pool_the_objectives(result):
    for measure in MEASURES:
        values = [by_repeat(result, o["kind"], measure)[STRATEGIES] for o in OBJECTIVES]
        expected = stats.rankdata(values, axis=2).mean((0, 1))
        np.testing.assert_allclose(result.ranks[result.ranks.measure == measure].mean_rank, expected)
        first = result.overall[result.overall.measure == measure].iloc[0]
        assert first.ratio == pytest.approx(stats.gmean([own.ei / own.thompson for own in values], axis=None))


def test_the_medians_interval_uses_the_textbook_order_statistics():
    assert median_interval(np.arange(1.0, 31)) == (10, 21)
    assert median_interval(np.arange(1.0, 7)) == (1, 6)
    assert np.isnan(median_interval(np.arange(5.0))).all()


def test_other_repeats_strategies_objectives_and_labels_change_no_run(result):
    fewer = run(
        OBJECTIVES[0] | {"label": "B"},
        ["gp_ucb", "random", {"kind": "thompson", "label": "T"}],
        repeats=3,
        budget=BUDGET,
    )
    for name in ("final", "trace"):
        ours = fewer.tables[name].query("strategy == 'T'")
        theirs = result.tables[name].query("strategy == 'thompson' and objective == 'branin' and repeat <= 3")
        own = ours.columns[2:].difference(["evaluations_needed", "rungs_reached"])  # the ladder is shared
        np.testing.assert_array_equal(ours[own], theirs[own])
    assert not run("branin", budget=5, seed=2).trace.equals(run("branin", budget=5).trace)


def test_a_block_gives_the_same_run_alone_as_after_others():
    scenario = optimisation.Scenario.parse({"objectives": "gp_sample", "budget": 9, "repeats": 2})
    blocks = optimisation.STUDY.plan(scenario)
    forward, backward = (
        [optimisation.STUDY.simulate(scenario, b).true for b in order] for order in (blocks, blocks[::-1])
    )
    np.testing.assert_array_equal(forward, backward[::-1])


def test_a_sweep_adds_columns_and_runs_an_untouched_strategy_once():
    settings = {
        "objectives": {"kind": "branin", "noise_sd": "s"},
        "strategies": ["ei", {"kind": "gp_ucb", "beta": "b"}],
        "sweep": {"b": [0, 1, 5], "s": [0, 2]},
        "budget": 8,
        "repeats": 2,
    }
    assert len(optimisation.STUDY.plan(optimisation.Scenario.parse(settings))) == 2 * (2 + 6)
    swept = optimisation.run(settings)
    assert all(list(table.columns[-2:]) == ["b", "s"] for table in swept.tables.values())
    alone = run({"kind": "branin", "noise_sd": 2}, ["ei", {"kind": "gp_ucb", "beta": 5}], budget=8, repeats=2)
    np.testing.assert_array_equal(swept.final.query("b == 5 and s == 2")[REGRETS], alone.final[REGRETS])


def test_the_walkthrough_shows_the_choices_that_the_first_repeat_made(result):
    trace = result.trace.query("objective == 'forrester' and strategy == 'ei' and repeat == 1")
    np.testing.assert_array_equal(result.walkthrough_points.x, trace.x1[:8])
    curves = result.walkthrough
    np.testing.assert_allclose(curves.ei, curves.exploitation + curves.exploration, atol=1e-12)
    for evaluations, own in curves.groupby("evaluations"):
        assert own.x[own.ei.idxmax()] == pytest.approx(trace.x1.iloc[evaluations], abs=0.01)


@pytest.mark.parametrize(("optimum", "words"), [(None, "is unknown"), (0.1, "is wrong")])
def test_without_a_true_optimum_regret_is_against_the_best_seen(tmp_path, optimum, words):
    result = run(
        custom(tmp_path, f"return -{BOWL} + 1", goal="maximise", optimum=optimum), ["ei", "random"], budget=8
    )
    best = result.trace.groupby(["strategy", "repeat"], sort=False).value.max()
    np.testing.assert_allclose(result.final.simple_regret, best.max() - best)
    assert any(words in note and "best value seen by any run" in note for note in result.notes)


def test_an_input_named_like_a_column_gets_another_name_and_a_note(tmp_path):
    bounds = {"value": [2, 3], "input_value": [4, 5]}
    result = run(custom(tmp_path, "return -x[0]", bounds=bounds), budget=5)
    assert (result.trace.value == -result.trace.input_input_value).all()
    assert "input_input_value" in result.notes[0]


@pytest.mark.parametrize(
    ("objective", "most"),
    [
        ("branin", 1e-6),
        ({"kind": "hartmann6", "initial": 10, "budget": 60}, 1e-5),
        ("rosenbrock", 1e-3),
        ("goldstein_price", 0.1),
        ({"kind": "branin", "noise_sd": 1}, 0.1),
    ],
)
def test_ei_finds_the_minimum(objective, most):
    assert run(objective, budget=40, repeats=15).summary.median_regret.item() < most


def test_a_search_frees_each_model_without_the_collector():
    def alive():
        return sum(type(each) is Posterior for each in gc.get_objects())

    gc.collect()
    before = alive()
    gc.disable()
    try:
        optimisation.run({"objectives": OBJECTIVES, "strategies": STRATEGIES, "budget": BUDGET, "repeats": 1})
        assert alive() == before
    finally:
        gc.enable()
