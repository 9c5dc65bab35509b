"""Objectives that break other optimisers."""

import numpy as np
import pandas as pd
import pytest

from tests.optimisation.examples import BOWL, custom, run

MAIN = ["ei", "gp_ucb", "thompson"]


@pytest.mark.parametrize(
    ("factor", "lift"), [(1, 0), (1e-12, 0), (1e12, 0), (1, 1e6), (1e-250, 0), (1e250, 0)]
)
def test_a_bowl_is_solved_in_any_units(tmp_path, factor, lift):
    result = run(custom(tmp_path, f"return {factor} * {BOWL} + {lift}", optimum=lift), MAIN, repeats=2)
    assert result.final.simple_regret.max() < 1e-7 * factor
    assert np.isfinite(result.comparisons[["low", "high"]]).all(axis=None)
    assert (result.summary.reached == 1).all()


def test_input_ranges_of_very_different_sizes(tmp_path):
    bounds = {"a": [0, 1e-6], "b": [0, 1e6]}
    objective = custom(tmp_path, f"x = x / [1e-6, 1e6]\nreturn {BOWL}", bounds=bounds, optimum=0)
    assert run(objective, MAIN).final.simple_regret.max() < 1e-7


def test_a_constant_objective_keeps_exploring(tmp_path):
    result = run(custom(tmp_path, "return 3"), [*MAIN, "exploit"], repeats=2)
    assert (result.final[["simple_regret", "cumulative_regret", "recommended_regret"]] == 0).all(axis=None)
    assert result.trace.notna().all(axis=None)
    for _, own in result.trace.groupby(["strategy", "repeat"]):
        assert np.histogram2d(own.a, own.b, 3, [[0, 1]] * 2)[0].all()


def test_a_dip_in_a_plateau_is_found(tmp_path):
    body = "return min(-1, -2 + ((x - [0.7, 0.3]) ** 2).sum() * np.pi / 0.1)"  # −1 on 90% of the square
    result = run(custom(tmp_path, body, optimum=-2), MAIN, budget=35)
    assert result.trace.notna().all(axis=None)
    assert result.final.simple_regret.max() < 1e-2


def test_a_slope_leads_to_the_corner_and_no_point_is_evaluated_twice(tmp_path):
    result = run(custom(tmp_path, "return x[0] - 2 * x[1]", optimum=-2), [*MAIN, "exploit"], repeats=2)
    assert (result.final.simple_regret == 0).all()
    assert not result.trace.round(7).duplicated(["strategy", "repeat", "a", "b"]).any()


@pytest.mark.parametrize(
    "failure", ["return np.nan", "return np.inf", "return -np.inf", "1 / 0", "return None"]
)
def test_failures_are_counted_and_avoided(tmp_path, failure):
    objective = custom(tmp_path, f"if x[0] > 0.5:\n    {failure}\nreturn {BOWL}", optimum=0)
    result = run(objective, MAIN if "nan" in failure else "ei", budget=25)
    trace = result.trace
    assert (trace.value.isna() == (trace.a > 0.5)).all()
    assert result.summary.failures.sum() == result.final.failures.sum() == trace.value.isna().sum()
    assert trace[trace.evaluation > 10].value.isna().groupby(trace.strategy).mean().max() < 0.15
    assert result.final.simple_regret.max() < 1e-5
    assert result.final.notna().all(axis=None)
    assert f"{trace.value.isna().sum()} of {len(trace)} evaluations" in " ".join(result.notes)


def test_an_optimum_on_the_edge_of_failure_is_approached(tmp_path):
    result = run(custom(tmp_path, f"return {BOWL} if x[0] > 0.5 else np.nan", optimum=0.04), budget=30)
    assert result.final.simple_regret.max() < 0.01


def test_a_search_recovers_from_a_start_that_all_fails(tmp_path):
    objective = custom(tmp_path, f"return {BOWL} if {BOWL} < 0.03 else np.nan", optimum=0)
    result = run(objective, initial=2, budget=40)
    assert result.trace[result.trace.evaluation == 2].best.isna().any()
    assert result.final.simple_regret.max() < 1e-3


def test_a_failure_costs_the_worst_regret_of_the_shared_start(tmp_path):
    trace = run(custom(tmp_path, "return x[1] if x[0] < 0.5 else np.nan", optimum=0), ["ei", "random"]).trace
    worst = trace[trace.evaluation <= 5].groupby("repeat").value.max()
    failed = trace[trace.value.isna()]
    assert failed.regret.tolist() == worst[failed.repeat].tolist()


def test_if_every_evaluation_fails_the_users_error_is_shown(tmp_path):
    with pytest.raises(ValueError, match=r"every evaluation.*user0\.py, line 3.*IndexError"):
        run(custom(tmp_path, "return x[2]"))


def test_no_point_lies_outside_the_bounds_even_by_rounding(tmp_path):
    bounds = {"a": [1, 15], "b": [0.1, 0.3], "c": [-0.7, 0.1]}
    trace = run(custom(tmp_path, "return -x.sum()", bounds=bounds), [*MAIN, "explore"], repeats=2).trace
    for name, (low, high) in bounds.items():
        assert trace[name].min() >= low
        assert trace[name].max() == high


def test_equal_bounds_hold_an_input_fixed(tmp_path):
    bounds = {"a": [0, 1], "b": [0, 1], "c": [0.01, 0.01]}
    result = run(custom(tmp_path, f"return {BOWL} + x[2]", bounds=bounds, optimum=0.01), MAIN, repeats=2)
    assert (result.trace.c == 0.01).all()
    assert result.final.simple_regret.max() < 1e-7
    assert (
        run(custom(tmp_path, "return x[0]", bounds={"c": [2, 2]}, noise_sd=1), MAIN, budget=8).trace.c == 2
    ).all()


@pytest.mark.parametrize("noise", [0, 0.1])
def test_maximising_the_negative_visits_the_same_points(tmp_path, noise):
    down = run(custom(tmp_path, f"return {BOWL}", noise_sd=noise, optimum=0), MAIN, repeats=1)
    up = run(custom(tmp_path, f"return -{BOWL}", noise_sd=noise, optimum=0, goal="maximise"), MAIN, repeats=1)
    pd.testing.assert_frame_equal(
        up.trace.assign(value=-up.trace.value, best=-up.trace.best), down.trace, check_exact=True
    )
    pd.testing.assert_frame_equal(up.final, down.final, check_exact=True)


def test_a_function_that_spoils_its_argument_or_draws_random_numbers_is_reproducible(tmp_path):
    objective = custom(tmp_path, f"y = {BOWL} + np.random.normal(0, 0.01)\nx[:] = 99\nreturn np.array([y])")
    first, second = run(objective, budget=10).trace, run(objective, budget=10).trace
    pd.testing.assert_frame_equal(first, second, check_exact=True)
    assert first.a.max() <= 1
