"""A user's own policy. test_policies.py shows that it meets the same luck as the built-in ones."""

import numpy as np
import pytest

from decision_studies import bandits
from tests.bandits.helpers import JACKPOT, coins, run

TEMPLATE = """\
class Mine:
    def __init__(self, arms, first=0):
        self.arms, self.first = arms, {start}

    def scores(self, t):
        return {scores}

    def learn(self, arm, reward):
        {learn}
"""


@pytest.fixture
def mine(tmp_path):
    def write(start="first", scores="[arm == self.first for arm in range(self.arms)]", learn="pass", **keys):
        (file := tmp_path / "mine.py").write_text(TEMPLATE.format(start=start, scores=scores, learn=learn))
        return {"kind": "custom", "source": f"{file}:Mine", **keys}

    return write


def test_options_can_be_swept_and_whole_numbers_are_integers(mine):
    policy = mine(start="[0, 1, 2][first]", options={"first": "k"})
    summary = run(coins(0, 0.5, 1), policy, 10, 2, sweep={"k": [0, 1, 2]}).summary
    assert summary["mean_regret"].tolist() == [10, 5, 0]


def test_rewards_come_in_their_own_units(mine):
    policy = mine(start="1", learn="assert arm == 1 and reward in (-1, 4, 11)")
    assert run(JACKPOT, policy, 30, 5).arms["mean_pulls"].tolist() == [0, 30, 0]


def test_an_edit_is_picked_up_and_the_file_is_a_dependency(mine):
    assert [run(coins(0, 1), mine(start=arm), 10, 1).final["regret"].item() for arm in "01"] == [10, 0]
    scenario = bandits.Scenario.parse({"environments": coins(0, 1), "policies": mine()})
    assert [file.name for file in scenario.files] == ["mine.py"]


def test_ties_and_infinite_scores_are_broken_at_random(mine):
    pulls = run(coins(0, 0, 0), mine(scores="[float('inf'), 0, float('inf')]"), 100, 40).arms["mean_pulls"]
    np.testing.assert_allclose(pulls, [50, 0, 50], atol=4)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"start": "1 / 0"}, r"policies\[0\]: mine.py, line 3, .*ZeroDivisionError"),
        ({"scores": "[[0, 1]][t - 1]"}, r"mine.py, line 6, .*IndexError"),
        ({"learn": "self.missing"}, r"mine.py, line 9, .*AttributeError"),
        ({"learn": "raise SystemExit"}, r"mine.py, line 9"),
        ({"learn": "def"}, r"mine.py, line 9: SyntaxError"),
        ({"scores": "1"}, r"mine.py, line 5: scores should return a number for each of 2 arms.*gave 1"),
        ({"scores": "None"}, r"line 5: .*gave None"),
        ({"scores": "['0', '1']"}, r"line 5: .*gave \['0', '1'\]"),
        ({"scores": "[0, float('nan')]"}, r"line 5: .*in round 1 it gave \[0.0, nan\]"),
        ({"options": {"speed": 1}}, r"mine.py:Mine: TypeError.*speed"),
        ({"options": {"arms": 1}}, r"options: 'arms' is set by the scenario"),
    ],
)
def test_errors_name_the_user_s_file_and_line(mine, parts, message):
    with pytest.raises(ValueError, match=message):
        run(coins(0.4, 0.6), mine(**parts), 5, 2)


def test_a_function_is_not_a_policy(tmp_path):
    (file := tmp_path / "mine.py").write_text("def choose(t): return 0")
    with pytest.raises(ValueError, match=r"source: 'choose' should be a class with the methods"):
        run(coins(0.4, 0.6), {"kind": "custom", "source": f"{file}:choose"})


def test_plain_python_meets_the_limit_on_time_sooner(mine):
    with pytest.raises(ValueError, match="days of CPU time"):
        run(coins(0.4, 0.6), mine(), 10**9, 1000)


def test_a_policy_that_draws_from_the_global_generator_is_reproducible(tmp_path):
    (tmp_path / "careless.py").write_text(
        "import numpy as np\nclass Careless:\n"
        "    def scores(self, t): return np.random.random(2)\n    def learn(self, arm, reward): pass\n"
    )
    policy = {"kind": "custom", "source": f"{tmp_path}/careless.py:Careless"}
    settings = {"environments": coins(0.1, 0.9), "policies": policy, "horizons": 20, "repeats": 5}
    first, again, other = (list(bandits.run(settings, seed).final.regret) for seed in (1, 1, 2))
    assert first == again != other
