"""A user's acquisition function in plain Python."""

import pandas as pd
import pytest

from decision_studies.optimisation import Scenario
from tests.optimisation.examples import run, source


def own(folder, body, arguments="mean, sd, state", **options):
    return {"kind": "custom", "source": source(folder, body, arguments), "label": "own"} | options


def test_the_same_formula_visits_the_same_points_as_the_built_in(tmp_path):
    strategy = own(
        tmp_path, "mean *= -1\nreturn beta * sd + mean", "mean, sd, state, beta", options={"beta": 2}
    )
    trace = run({"kind": "branin", "noise_sd": 1}, ["gp_ucb", strategy]).trace.set_index("strategy")
    pd.testing.assert_frame_equal(
        *(trace.loc[name].reset_index(drop=True) for name in ("own", "gp_ucb")), check_exact=True
    )


def test_plain_ei_that_underflows_still_works(tmp_path):
    body = (
        "from scipy.special import ndtr\ng = (state.best - mean) / sd\n"
        "return np.log(sd * np.maximum(g * ndtr(g) + np.exp(-g * g / 2) / np.sqrt(2 * np.pi), 0))"
    )
    assert run("branin", own(tmp_path, body), budget=35).final.simple_regret.max() < 1e-3


def test_an_error_deep_in_a_run_names_the_users_file_and_line(tmp_path):
    strategy = own(tmp_path, "if state.evaluation == 9:\n    sd[9999]\nreturn sd")
    with pytest.raises(ValueError, match=r"user0\.py, line 4, at `sd\[9999\]`: IndexError"):
        run("branin", strategy)


@pytest.mark.parametrize(
    ("body", "arguments", "message"),
    [
        ("return nope", "mean, sd, state", "line 3.*NameError"),
        ("return 1.0", "mean, sd, state", "line 2: f should return 7 numbers, one a point; got 1.0"),
        ("return [sd, 1]", "mean, sd, state", "line 2: f should return 7 numbers"),
        ("return np.sqrt(mean)", "mean, sd, state", "line 2: f returned nan for mean -1"),
        ("return sd", "mean, sd", "takes 2 positional arguments but 3"),
    ],
)
def test_a_faulty_function_is_refused_before_any_run(tmp_path, body, arguments, message):
    with pytest.raises(ValueError, match=rf"strategies\[0\]: user0\.py.*{message}"):
        Scenario.parse({"objectives": "branin", "strategies": own(tmp_path, body, arguments)})


def test_the_file_is_one_that_results_depend_on(tmp_path):
    scenario = Scenario.parse({"objectives": "branin", "strategies": own(tmp_path, "return sd")})
    assert set(scenario.files) == {tmp_path / "user0.py"}
