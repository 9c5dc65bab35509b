"""Comparisons that judge the whole run, over a suite, against any competitor, and beside the theory."""

import ioh
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from decision_studies import optimisation
from decision_studies.core.result import Result
from decision_studies.optimisation import Scenario
from decision_studies.optimisation.comparing.show import findings
from decision_studies.optimisation.comparing.theory import _gp_ucb
from tests.optimisation.examples import BOWL, SQUARE, custom, reactions, run, saved


def test_no_floor_hides_a_wide_gap():
    result = run("rosenbrock", ["ei", "random"], budget=40, repeats=10)
    rows = result.against_baseline.set_index("measure")
    assert set(rows.verdict[["simple_regret", "evaluations_needed"]]) == {"worse"}
    assert rows.low.simple_regret > 1000
    assert "random search needs more evaluations than expected improvement" in result.finding


def test_runs_that_all_reach_the_target_or_the_optimum_are_not_called_similar_for_that(tmp_path):
    easy = run({"kind": "forrester", "target": 5}, ["ei", "random"], budget=14, repeats=12)
    assert easy.ratios.set_index("measure").verdict.simple_regret == "lower"
    corner = run(custom(tmp_path, "return x.sum()", optimum=0), ["ei", "gp_ucb"], budget=12, repeats=10)
    assert corner.ratios.set_index("measure").verdict.simple_regret == "tied"


def test_evaluations_needed_follow_from_the_trace():
    result = run("branin", ["ei", "random"], budget=15, repeats=5)
    facts = result.objectives.iloc[0]
    assert facts.last_rung == pytest.approx(result.summary.median_regret.min())
    runs = result.trace.groupby(["strategy", "repeat"], sort=False)
    needed = [
        np.mean(
            [
                min(own.evaluation[own.regret <= rung * (1 + 1e-12)], default=30)
                for rung in np.geomspace(facts.first_rung, facts.last_rung, 10)
            ]
        )
        for _, own in runs
    ]
    np.testing.assert_allclose(result.final.evaluations_needed, needed)


def test_two_that_miss_most_targets_are_not_called_similar():
    ratios = run("branin", ["ei", "random", "explore"], budget=30, repeats=12).ratios
    row = ratios.query("measure == 'evaluations_needed' and strategy == 'random'").iloc[0]
    assert 0.8 < row.low < row.high < 1.25
    assert row.verdict == "unresolved"


def test_a_huge_penalty_is_a_failure_and_is_named(tmp_path):
    penalised, failing = (
        run(
            custom(tmp_path, f"return {BOWL} if x.sum() <= 0.8 else {value}", optimum=0.02),
            ["ei", "random"],
            budget=30,
            repeats=8,
        )
        for value in ("1e9", "np.nan")
    )
    assert penalised.summary.median_regret[0] < 3 * failing.summary.median_regret[0] < 0.02
    assert penalised.summary.mean_cumulative.max() < 30
    assert "a value such as 1e+09" in penalised.notes[0]
    assert "random search needs more evaluations" in penalised.finding


def test_one_run_with_no_optimum_gives_its_best_inputs_and_value(tmp_path):
    result = run(custom(tmp_path, f"return 2 + {BOWL}"), repeats=1)
    assert result.finding == "The lowest value of custom that was found is 2, with a = 0.3, b = 0.7."


def test_a_noisy_function_does_not_make_its_optimum_wrong(tmp_path):
    result = run(
        custom(tmp_path, f"return {BOWL} + np.random.normal(0, 0.05)", optimum=0, noisy=True), repeats=5
    )
    assert result.objectives.optimum_known.item()
    assert not any("wrong" in note for note in result.notes)
    truth = (result.trace.a - 0.3) ** 2 + (result.trace.b - 0.7) ** 2
    assert (result.trace.regret - truth).abs().mean() < 0.02


def test_pi_beats_random_search_on_forrester():
    summary = run("forrester", ["pi", "random"], initial=4, budget=14, repeats=30).summary
    assert summary.median_regret[0] < summary.median_regret[1] / 2


def test_ei_does_not_stall_under_noise():
    objective = {"kind": "hartmann3", "noise_sd": 0.3}
    assert run(objective, initial=6, budget=36, repeats=12).summary.median_regret.item() < 0.05


def test_the_answer_is_given_by_dimension_noise_and_ruggedness():
    objectives = ["branin", {"kind": "levy", "dimension": 4, "noise_sd": 1}, {"kind": "levy", "dimension": 2}]
    result = run(objectives, ["ei", "random"], budget=10, repeats=4)
    rows = result.traits.set_index("level")
    assert rows.objectives.to_dict() == {
        "2 inputs": 2,
        "4 inputs": 1,
        "no noise": 2,
        "noise": 1,
        "few minima": 1,
        "many minima": 2,
    }
    needed = (
        result.final[result.final.objective != "branin"]
        .groupby("strategy")
        .evaluations_needed.agg(stats.gmean)
    )
    assert rows.ratio["many minima"] == pytest.approx(needed.random / needed.ei)
    ends = result.suite[result.suite.budget_spent == 1].climbed
    np.testing.assert_allclose(ends, result.summary.groupby("strategy").rungs_reached.mean())


def test_bbob_lists_make_objectives_and_values_are_iohs():
    result = run(
        {"kind": "bbob", "function": [1, 8], "dimension": 3, "inactive": 1}, "random", budget=6, repeats=2
    )
    assert result.section.named.objectives.objective.tolist() == ["f1 sphere", "f8 Rosenbrock"]
    for row in result.trace.tail(12).itertuples():
        instance = ioh.get_problem(8, row.repeat, 3)
        assert row.value == instance([row.x1, row.x2, row.x3])
        assert row.regret == pytest.approx(row.value - instance.optimum.y)
    assert len(Scenario.parse({"objectives": {"kind": "bbob", "function": "all"}}).objectives) == 24


def test_inactive_inputs_are_seen_through():
    result = run({"kind": "branin", "inactive": 4}, budget=45)
    assert result.objectives.inputs.item() == 6
    assert result.summary.median_regret.item() < 0.05
    assert result.curves.distance.min() < 0.05


def test_a_batch_is_chosen_before_its_values_are_seen():
    def trace(after):
        calls = []
        objective = {
            "kind": "custom",
            "source": lambda v: calls.append(v) or v @ v + (len(calls) == 6) * after,
            "bounds": SQUARE,
        }
        return run(objective, {"kind": "ei", "batch": 4}, budget=11, repeats=1).trace[["a", "b"]]

    is_same = (trace(0) == trace(5)).all(axis=1)
    assert is_same[:9].all()
    assert not is_same[9:].all()


def test_epsilon_greedy_lies_between_exploiting_and_random_search():
    strategies = [
        "exploit",
        {"kind": "epsilon_greedy", "epsilon": 0},
        {"kind": "epsilon_greedy", "epsilon": 1},
    ]
    traces = [own for _, own in run("branin", strategies, budget=30).trace.groupby("strategy", sort=False)]
    np.testing.assert_array_equal(traces[0].x1, traces[1].x1)
    assert stats.kstest(traces[2].query("evaluation > 5").x1, stats.uniform(-5, 15).cdf).pvalue > 0.001


def test_mes_finds_the_minimum():
    assert run("branin", "mes", budget=35).summary.median_regret.item() < 0.01


class Walker:
    """Steps away from the best point so far."""

    def __init__(self, dimension, rng, spread=0.1, together=1):
        self.step = lambda: rng.normal(0, spread, (together, dimension))
        self.told = []

    def ask(self):
        return min(self.told, key=lambda pair: pair[1])[0] + self.step()

    def tell(self, x, value):
        self.told.append((x, value))


def test_an_outside_optimiser_starts_where_the_others_do(tmp_path):
    walker = {"kind": "optimiser", "source": Walker, "options": {"spread": 0.05, "together": 4}}
    objectives = [
        custom(tmp_path, f"return -{BOWL}", goal="maximise", optimum=0),
        {"kind": "table"} | saved(tmp_path, reactions()),
    ]
    result = run(objectives, [walker, "random"], budget=50)
    starts = result.trace.query("evaluation <= 5").groupby(["objective", "repeat", "evaluation"]).value
    assert (starts.nunique() == 1).all()
    assert result.summary.median_regret[0] < result.summary.median_regret[1] / 5
    assert "Walker" in result.finding


def test_an_outside_optimiser_that_misbehaves_is_named():
    class Lost(Walker):
        def ask(self):
            return [0.5]

    with pytest.raises(ValueError, match=r"test_verdicts\.py, line \d+: ask should return 2 finite numbers"):
        run("branin", {"kind": "optimiser", "source": Lost})


def test_gp_ucb_on_a_grid_matches_the_textbook_posterior():
    rng = np.random.default_rng(0)
    grid = np.linspace(0, 1, 30)
    prior = np.exp(-((grid[:, None] - grid) ** 2) / 0.02)
    truth, noise = np.sin(9 * grid), rng.normal(0, 0.2, 15)
    chosen, variances = _gp_ucb(prior, truth, noise, 0.2, np.full(15, 2.0))
    for t in range(1, 15):
        seen = chosen[:t]
        weights = np.linalg.solve(prior[np.ix_(seen, seen)] + 0.04 * np.eye(t), prior[seen])
        scores = 2 * np.sqrt(1 - (weights * prior[seen]).sum(0)) - (truth[seen] + noise[:t]) @ weights
        assert scores[chosen[t]] == pytest.approx(scores.max())
    information = np.linalg.slogdet(np.eye(15) + prior[np.ix_(chosen, chosen)] / 0.04)[1] / 2
    assert np.log1p(variances / 0.04).sum() / 2 == pytest.approx(information)


def test_the_theory_is_checked_against_runs():
    result = run(
        ["forrester", {"kind": "gp_sample", "noise_sd": 0.1}], "thompson", theory=True, budget=21, repeats=6
    )
    assert (result.bound.within >= result.bound.promised).all()
    assert (result.bound.worst > result.bound.mean_cumulative).all()
    last = result.trace.query("objective == 'forrester' and evaluation > 17")
    assert result.convergence.far[3] == pytest.approx((abs(last.x1 - 0.757248758) > 0.1).mean())
    assert "Basu and Ghosh" in result._repr_html_()


@pytest.mark.parametrize(("second", "is_said"), [((1.16, 1.05, 1.29), False), ((1.4, 1.29, 1.5), True)])
def test_an_answer_changes_with_a_trait_only_if_the_ratios_differ(second, is_said):
    rows = pd.DataFrame([(1.12, 1.05, 1.2), second], columns=["ratio", "low", "high"])
    rows = rows.assign(strategy="GP-UCB", trait="noise", level=["none", "some"], verdict=["similar", "worse"])
    scenario = optimisation.STUDY.parse({"objectives": "branin"})
    text = findings.traits(scenario, Result({"traits": rows}))
    assert ("GP-UCB is similar with none, but worse with some" in text) == is_said
    assert ("no clear change with noise" in text) != is_said
