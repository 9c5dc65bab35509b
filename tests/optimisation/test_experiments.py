"""A user's table: replayed when finished, and extended with suggestions when not."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import pdist

from decision_studies import optimisation
from tests.optimisation.examples import LIGANDS, reactions, run, saved, true_yield

DESIGN = ["ligand", "heat"]


def replay(folder, rows, strategies="ei", **settings):
    return run({"kind": "table"} | saved(folder, rows), strategies, **settings)


def advise(folder, rows, **settings):
    return optimisation.run({"observations": saved(folder, rows)} | settings)


def test_a_replay_draws_replicates_and_scores_their_means(tmp_path):
    rows = reactions()
    result = replay(tmp_path, rows, ["ei", "gp_ucb", "thompson", "random"], repeats=6)
    trace, means = result.trace, rows.groupby(DESIGN)["yield"].mean()
    measured = rows.astype({"heat": float}).rename(columns={"yield": "value"})
    assert len(trace.merge(measured, on=[*DESIGN, "value"])) == len(trace)
    np.testing.assert_allclose(
        trace.regret, means.max() - means[list(zip(trace.ligand, trace.heat, strict=True))], atol=1e-12
    )
    assert not trace.duplicated(["strategy", "repeat", *DESIGN]).any()
    assert (trace.groupby(["repeat", *DESIGN]).value.nunique() == 1).all()
    assert trace.groupby(DESIGN).value.nunique().max() == 2
    assert (means.max() - means <= result.objectives.target_regret.item()).sum() == 2  # 1% of 104, rounded up
    assert (result.summary.median_evaluations[:3] < result.objectives.random_evaluations.item()).all()


def test_random_search_on_a_table_follows_the_hypergeometric_law(tmp_path):
    result = replay(tmp_path, reactions(), "random", budget=31, repeats=150)
    missed = stats.hypergeom(104, 2, np.arange(1, 105)).pmf(0)
    assert result.objectives.random_evaluations.item() == np.argmax(missed <= 0.5) + 1
    assert result.summary.reached.item() == pytest.approx(1 - missed[30], abs=4 * np.sqrt(0.25 / 150))


def test_the_order_of_rows_changes_nothing(tmp_path):
    first, second = (replay(tmp_path, rows, budget=10).trace for rows in (reactions(), reactions()[::-1]))
    pd.testing.assert_frame_equal(first, second, check_exact=True)


def test_a_small_table_is_used_up_and_the_notes_say_so(tmp_path):
    rows = reactions(1).head(9).assign(**{"yield": [*range(8), None]})
    result = replay(tmp_path, rows, ["ei", "random"])
    assert (result.final.simple_regret == 0).all()
    assert "end after 8 evaluations" in result.notes[2]
    assert "left out: 1" in result.notes[1]


def test_suggestions_are_distinct_within_bounds_and_near_the_best(tmp_path):
    rows = reactions(1).sample(30, random_state=0)
    strategies = ["ei", "gp_ucb", "thompson", "exploit", "random"]
    result = advise(tmp_path, rows, bounds={"heat": [85, 120]}, strategies=strategies, suggest=4)
    table = result.suggestions
    assert list(table.columns) == ["strategy", "rank", "ligand", "heat", "predicted", "low", "high"]
    assert table.heat.between(85, 120).all()
    assert ((table.low < table.predicted) & (table.predicted < table.high)).all()
    for _, own in table.groupby("strategy"):
        assert own["rank"].tolist() == [1, 2, 3, 4]
        assert all(pdist(same[["heat"]]).min(initial=9) > 0.05 * 35 for _, same in own.groupby("ligand"))
    first = table[(table["rank"] == 1) & (table.strategy != "random")]
    assert true_yield(first.ligand, first.heat).min() > 88
    assert set(result.slices.category.dropna()) == set(LIGANDS)


def test_bounds_may_narrow_or_extend_the_categories_and_fix_a_number(tmp_path):
    bounds = {"ligand": ["007", "new"], "heat": [101, 101]}
    result = advise(tmp_path, reactions(1).sample(20, random_state=0), bounds=bounds)
    assert sorted(zip(result.suggestions.ligand, result.suggestions.heat, strict=True)) == [
        ("007", 101),
        ("new", 101),
    ]
    assert "only 2 are distinct" in result.notes[-1]


def test_blank_rows_are_candidates_and_their_intervals_cover_what_was_hidden(tmp_path):
    rows = reactions(1, noise=2)
    hidden = rows.sample(60, random_state=1)
    result = advise(tmp_path, rows.assign(**{"yield": rows["yield"].drop(hidden.index)}), suggest=100)
    checked = result.suggestions.merge(hidden.astype({"heat": float}), on=DESIGN)
    assert len(checked) == len(result.suggestions) == 60
    assert checked["yield"].between(checked.low, checked.high).mean() > 0.95 - 4 * np.sqrt(0.0475 / 60)
    assert (checked.high - checked.low).median() < 1.6 * 2 * 1.96 * 2
    assert result.model.noise_sd[0] == pytest.approx(2, rel=4 / np.sqrt(2 * 44))


def test_equal_results_give_spread_out_suggestions_and_no_false_precision(tmp_path):
    table = advise(
        tmp_path, reactions(1).head(3).assign(**{"yield": 0}), bounds={"heat": [80, 130]}
    ).suggestions
    assert pdist(table[["heat"]]).min() > 4
    assert (table.predicted == 0).all()
    assert table.low.isna().all()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "bounds: is needed"),
        ({"bounds": {"haet": [1, 2]}}, "bounds: unknown input 'haet'; did you mean 'heat'"),
        ({"bounds": {"heat": [9, 2]}}, r"bounds\.heat: should be \[low, high\].*\[9.0, 2.0\]"),
        ({"bounds": {"heat": ["a", 2]}}, r"bounds\.heat: should be a number; got 'a'"),
        ({"bounds": {}, "repeats": 3}, "repeats: applies only to a scenario with `objectives`"),
        ({"bounds": {}, "suggest": 1e6}, "suggest: should be less than or equal to 100"),
    ],
)
def test_bad_advice_settings_are_refused(tmp_path, settings, message):
    with pytest.raises(ValueError, match=message):
        advise(tmp_path, reactions(1), **settings)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"inputs": ["ligand", "hot"]}, "unknown column 'hot'"),
        ({"inputs": ["heat", "Yield"]}, "should be different columns"),
        ({"output": "ligand", "inputs": "heat"}, "row 54, column 'ligand': should be a number"),
        ({"categorical": "het"}, "categorical: unknown input 'het'"),
        ({"goal": "most"}, "goal: should be 'minimise' or 'maximise'; got 'most'"),
    ],
)
def test_bad_tables_are_refused(tmp_path, change, message):
    with pytest.raises(ValueError, match=message):
        run({"kind": "table"} | saved(tmp_path, reactions(1)) | change)
