"""A campaign from its first day, on files as labs keep them, and whether its intervals hold."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import cdist, pdist

from decision_studies import optimisation
from decision_studies.optimisation.model.gp.ensemble import Ensemble
from decision_studies.optimisation.model.mixtures import constant_sums

SQUARE = {"a": [0, 1], "b": [0, 1]}
TEMPERATURES = [(t, 80 - 0.04 * (t - 67) ** 2) for t in range(20, 101, 10)]


@pytest.fixture
def advise(tmp_path):
    def advised(text, file=(), **settings):
        """A slash separates rows. The last column is the output, to be maximised."""
        (tmp_path / "runs.csv").write_text(text.replace(" / ", "\n"))
        *inputs, output = text.split(" / ")[0].split(",")
        usual = {"data": "runs.csv", "inputs": inputs, "output": output, "goal": "maximise"}
        return optimisation.run(
            {"observations": usual | dict(file), "bounds": {}} | settings, folder=tmp_path
        )

    return advised


def text_of(header, rows):
    return " / ".join([header, *(",".join(map(str, row)) for row in rows)])


def hill(count, seed=0):
    points = np.random.default_rng(seed).random((count, 2))
    return [(a, b, 90 - 100 * (a - 0.7) ** 2 - 100 * (b - 0.6) ** 2) for a, b in points]


@pytest.mark.parametrize(
    ("text", "file"), [("a,b,y", {}), ("a,b,y", {"data": None}), ("a,b,y / 0.5,0.5,3", {})]
)
def test_the_first_suggestions_fill_the_space(advise, text, file):
    result = advise(text, file, bounds=SQUARE, suggest=8)
    assert pdist(result.suggestions[["a", "b"]]).min() > 0.2
    assert result.suggestions.predicted.isna().all()
    assert "too few results" in result.finding
    assert "<table" in result._repr_html_()


def test_a_first_design_needs_bounds_or_candidates(advise):
    with pytest.raises(ValueError, match=r"bounds\.b: is needed, since no row"):
        advise("a,b,y", bounds={"a": [0, 1]})
    chosen = advise(text_of("a,y", [(a, "") for a in range(30)]), bounds=None, suggest=3).suggestions
    assert pdist(chosen[["a"]]).min() > 7


def test_twenty_is_twenty_point_nought_and_lookalikes_are_named(advise):
    result = advise(
        "temp,y / 20.0,10 / 40.0,50 / 60.0,20", {"categorical": "temp"}, bounds={"temp": [20, 40, 60]}
    )
    assert result.suggestions.empty
    with pytest.raises(ValueError, match="'Xphos' and 'XPhos' look like one name"):
        advise("ligand,y / XPhos,1 / SPhos,2", bounds={"ligand": ["Xphos", "SPhos"]})


def test_a_sum_that_every_row_has_is_kept_and_said(advise):
    text = "a,b,c,y / 1,0,0,20 / 0,1,0,35 / 0,0,1,10 / .5,.5,0,60 / .5,0,.5,25 / 0,.5,.5,30"
    result = advise(text)
    np.testing.assert_allclose(result.suggestions[list("abc")].sum(axis=1), [1] * 5, atol=1e-11)
    assert "In every row a + b + c sum to 1, so the suggestions keep that sum." in result.notes
    assert advise(text, {"keep_sums": False}).suggestions[list("abc")].sum(axis=1).max() > 1.1


@pytest.mark.parametrize("seed", range(10))
def test_mixtures_are_found_among_other_inputs_and_not_by_chance(seed):
    rng = np.random.default_rng(seed)
    rows = np.hstack(
        [rng.dirichlet(np.ones(3), 15).round(2), rng.random((15, 2)), 100 * rng.dirichlet([1, 1], 15)]
    )
    assert list(constant_sums(rows)) == [([0, 1, 2], 1), ([5, 6], 100)]
    assert not list(constant_sums(rng.random((4 + seed, 4))))


@pytest.mark.parametrize("word", ["", "Pending", "RUNNING"])
def test_experiments_under_way_are_not_suggested_again(advise, word):
    first = advise(text_of("a,b,y", hill(10)), bounds=SQUARE).suggestions[["a", "b"]]
    result = advise(
        text_of("a,b,y", [*hill(10), *((a, b, word) for a, b in first.to_numpy())]), bounds=SQUARE
    )
    assert cdist(first, result.suggestions[["a", "b"]]).min() > 0.04
    assert result.progress.under_way.item() == 5


@pytest.mark.parametrize("word", ["failed", "-9999"])
def test_failures_are_kept_away_from(advise, word):
    rows = [(a, b, word if a > 0.55 else y) for a, b, y in hill(30)]
    result = advise(text_of("a,b,y", rows), bounds=SQUARE)
    assert result.suggestions.a.max() < 0.62
    assert result.progress.failed.item() == sum(a > 0.55 for a, _, _ in rows)


def test_each_candidate_is_predicted_but_none_that_failed_or_runs_is_suggested(advise):
    rows = [*TEMPERATURES[::2], (30, ""), (50, "pending"), (65, "running"), (70, "Failed"), (90, "")]
    result = advise(text_of("t,y", rows), bounds=None)
    assert sorted(result.suggestions.t) == sorted(result.predictions.t) == [30, 50, 90]
    assert result.predictions.predicted.is_monotonic_decreasing


def test_a_log_scale_is_seen_and_said(advise):
    result = advise("lr,acc / 1e-5,.882 / 1e-4,.942 / 1e-3,.942 / .01,.882 / .1,.762 / 1,.582")
    assert 2e-4 < result.suggestions.lr[0] < 5e-4
    assert "lr is searched on a log scale." in result.notes


def test_whole_numbers_get_a_note_and_then_a_step(advise):
    text = text_of("layers,y", [(n, -((n - 4.2) ** 2)) for n in (1, 2, 6, 8, 9)])
    assert "Every layers so far is a whole number" in advise(text).notes[-1]
    assert advise(text, bounds={"layers": {"step": 1}}).suggestions.layers[0] == 4


@pytest.mark.parametrize("row", range(9))
@pytest.mark.parametrize(("column", "slip"), [(0, 3000), (1, -5000)])
def test_one_slip_is_named_and_does_not_derail_the_model(advise, row, column, slip):
    rows = np.array(TEMPERATURES)
    rows[row, column] = slip
    result = advise(text_of("t,y", rows), suggest=1)
    assert result.suggestions.t.item() == pytest.approx(67, abs=4)
    assert f"runs.csv, row {row + 2}, column '{'ty'[column]}': {slip}" in result.finding


def test_a_wild_best_result_must_be_vouched_for(advise):
    text = text_of("t,y", [*TEMPERATURES, (55, 7400)])
    with pytest.raises(ValueError, match=r"row 11, column 'y': 7400 is far better.*outliers: keep"):
        advise(text)
    with pytest.raises(ValueError, match="row 11, column 'y': 7400 lies outside `range`"):
        advise(text, {"range": [None, 100]})
    assert advise(text, {"outliers": "keep"}).progress.results.item() == 10
    assert advise(text, {"outliers": "drop"}).progress.results.item() == 9


def test_intervals_stay_inside_the_range(advise):
    result = advise("t,y / 1,0 / 2,97 / 3,12 / 5,99 / 9,100", {"range": [0, 100]})
    for name in ("suggestions", "slices", "left_out", "best"):
        assert result.tables[name][["predicted", "low", "high"]].stack().between(0, 100).all()


def test_designs_are_what_count_and_the_best_is_not_the_luckiest(advise):
    rng = np.random.default_rng(0)
    rows = [(t, y + rng.normal(0, 8)) for t, y in TEMPERATURES for _ in range(300)]
    result = advise(text_of("t,y", [*rows, (52, 95)]))
    assert result.progress.designs.item() == 10
    assert result.model.noise_sd.item() == pytest.approx(8, rel=4 / np.sqrt(2 * 2700))
    assert result.best.t.item() == 70
    assert result.best.predicted.item() == pytest.approx(79.64, abs=4 * 8 / np.sqrt(300))


def test_a_known_noise_is_used(advise):
    widths = []
    for sd in (0, 20):
        result = advise(text_of("t,y", TEMPERATURES), {"noise_sd": sd}, suggest=1)
        assert result.model.noise_sd.item() == pytest.approx(sd, abs=0.01)
        widths.append((result.suggestions.high - result.suggestions.low).item())
    assert widths[0] < 10
    assert widths[1] > 2 * 1.96 * 20


def test_suggestions_keep_a_limit_on_another_column(advise):
    rows = [(a, b, 4 * a, y) for a, b, y in hill(20)]
    header = "a,b,Impurity (%),y"
    result = advise(
        text_of(header, rows), {"inputs": ["a", "b"]}, bounds=SQUARE, constraints="impurity (%) <= 2"
    )
    assert result.suggestions.a.max() < 0.51
    assert result.suggestions.a[0] > 0.45
    assert result.best.a.item() <= 0.5
    with pytest.raises(ValueError, match="unknown name 'impurity'"):
        advise(text_of(header, rows), {"inputs": ["a", "b"]}, constraints="impurity <= 2")


def simulated(truth, noise_sd, count, seed):
    rng = np.random.default_rng(seed)
    rows = pd.DataFrame(rng.random((count, 3)), columns=list("abc"))
    rows["y"] = truth(rows) + rng.normal(0, noise_sd, count)
    file = {"data": rows, "inputs": list("abc"), "output": "y"}
    return optimisation.run({"observations": file, "bounds": {name: [0, 1] for name in "abc"}}, seed)


@pytest.mark.parametrize(
    ("truth", "noise_sd", "count"),
    [(lambda rows: np.sin(3 * rows.a) + rows.b, 0.5, 10), (lambda rows: 0 * rows.a, 1, 20)],
    ids=["smooth", "empty"],
)
def test_the_intervals_of_suggestions_cover_new_measurements(truth, noise_sd, count):
    results = [simulated(truth, noise_sd, count, seed) for seed in range(20)]
    covered = []
    for result in results:
        law = stats.norm(truth(result.suggestions), noise_sd)
        covered.append(np.mean(law.cdf(result.suggestions.high) - law.cdf(result.suggestions.low)))
    assert 0.85 < np.mean(covered) - stats.sem(covered) < np.mean(covered) < 0.99
    assert 1 / 1.5 < np.median([result.model.noise_sd[0] for result in results]) / noise_sd < 1.5
    assert sum(result.model.noise_low[0] < noise_sd < result.model.noise_high[0] for result in results) >= 16
    if count == 20:
        assert sum(result.model.explained[0] >= 0.3 for result in results) <= 1
        assert sum("show no effect" in result.finding for result in results) >= 18


def test_a_design_left_out_is_predicted_as_if_it_had_never_been_run(monkeypatch):
    for name, count in {"SWEEPS": 1600, "MOST_STEPS": 20_000, "PREDICTORS": 300}.items():
        monkeypatch.setattr(f"{Ensemble.__module__}.{name}", count)  # long, so that a bias would show
    rng = np.random.default_rng(1)
    points = rng.random((12, 2))
    values = np.sin(4 * points[:, 0]) + rng.normal(0, 0.2, 12)
    whole = Ensemble(points, values, np.zeros(2, int), rng)
    for row in range(0, 12, 3):
        rest = Ensemble(np.delete(points, row, 0), np.delete(values, row), np.zeros(2, int), rng)
        expected = rest.predict(points[[row]])
        mean, sd = (each[whole.designs.of_result[row]] for each in whole.left_out())
        assert whole.scaling.restore(mean) == pytest.approx(rest.scaling.restore(expected.mean[0]), abs=0.08)
        assert whole.scaling.unit * sd == pytest.approx(rest.scaling.unit * expected.sd[0], rel=0.12)
