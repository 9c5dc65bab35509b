import os
import py_compile
import sys
from pathlib import Path

import pytest

from decision_studies import bandits
from decision_studies.inputs.trail import Trail
from decision_studies.inputs.user_code import Source
from decision_studies.settings.scenario import BaseScenario


class Scenario(BaseScenario):
    source: Source


def parse(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)
    return Scenario.parse({"source": "mine.py:f"}, folder=folder)


def test_files_that_it_imports_are_tracked_and_read_afresh(tmp_path, monkeypatch):
    monkeypatch.setattr(Trail, "kept", True)
    mine = "import math\nfrom my_constants import K\ndef f(): return K"
    for value in (1, 2):
        scenario = parse(tmp_path, mine=mine, my_constants=f"K = {value}", unused="")
        assert scenario.source.definition() == value
    assert set(scenario.source.workspace.trail.inputs()) == {"mine.py", "my_constants.py"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\ndef f(:", "mine.py, line 2: SyntaxError"),
        ("import absent_module", "mine.py, line 1, at `import absent_module`: ModuleNotFoundError"),
        ("def ff(): pass", "unknown name 'f'; did you mean 'ff'"),
        (
            "import json\ndef f():\n    json.loads('')",
            r"mine.py, line 3, at `json.loads\(''\)`: JSONDecodeError",
        ),
    ],
)
def test_errors_name_the_users_file_and_line(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        source = parse(tmp_path, mine=text).source
        with source.running():
            source.definition()


def call(scenario):
    with scenario.source.running():
        return scenario.source.definition()


def test_bytecode_of_the_same_date_and_size_does_not_hide_an_edit(tmp_path):
    (helper := tmp_path / "helper.py").write_text("K = 1")
    py_compile.compile(helper)
    before = helper.stat()
    helper.write_text("K = 2")
    os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert call(parse(tmp_path, mine="from helper import K\ndef f(): return K")) == 2


POLICY = """\
{top}
class Policy:
    def scores(self, t):
        {inside}
        return [ARM == 0, ARM == 1]
    def learn(self, arm, reward): pass
"""


@pytest.mark.parametrize("where", ["top", "inside"])
@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("helper.py", "from helper import ARM"),
        ("tools/arms.py", "from tools.arms import ARM"),
        ("statistics.py", "from statistics import ARM"),
        ("lib/far.py", "import sys; sys.path.insert(0, __file__[:-9] + 'lib'); from far import ARM"),
    ],
)
def test_two_files_each_get_their_own_helper_of_one_name(tmp_path, where, file, line):
    for arm in (0, 1):
        (helper := tmp_path / f"v{arm}" / file).parent.mkdir(parents=True)
        helper.write_text(f"ARM = {arm}")
        (tmp_path / f"v{arm}/policy.py").write_text(POLICY.format(**{"top": "", "inside": "", where: line}))
    policies = [
        {"kind": "custom", "source": f"{tmp_path}/v{arm}/policy.py:Policy", "label": arm} for arm in "01"
    ]
    arms = {"kind": "bernoulli", "means": [0, 1]}
    result = bandits.run({"environments": arms, "policies": policies, "horizons": 10, "repeats": 2})
    assert result.summary.mean_regret.tolist() == [10, 0]


def test_it_runs_from_the_configs_folder_and_moves_nobody_else(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "a.txt").write_text("a")
    (tmp_path / "data/b.txt").write_text("b")
    mine = """\
import os, sys
A = open("a.txt").read()
os.chdir("data")
sys.path.append("elsewhere")
def f():
    import neighbour
    return A + open("b.txt").read() + neighbour.C
"""
    ours = os.getcwd(), list(sys.path)  # noqa: PTH109
    scenario = parse(tmp_path, mine=mine, neighbour="C = 'c'")
    assert [call(scenario), call(scenario)] == ["abc", "abc"]
    assert (os.getcwd(), sys.path) == ours  # noqa: PTH109
    assert "neighbour" not in sys.modules


def test_it_may_delete_the_folder_that_it_moved_to(tmp_path):
    mine = "import os\ndef f():\n    os.mkdir('scratch'); os.chdir('scratch'); os.rmdir('../scratch')"
    ours, scenario = Path.cwd(), parse(tmp_path, mine=mine)
    assert [call(scenario), call(scenario), Path.cwd()] == [None, None, ours]
