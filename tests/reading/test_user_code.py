import pytest

from decision_studies.reading.user_code import Source
from decision_studies.settings.scenario import BaseScenario


class Scenario(BaseScenario):
    source: Source


def parse(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)
    return Scenario.parse({"source": "mine.py:f"}, folder=folder)


def test_files_that_it_imports_are_tracked_and_read_afresh(tmp_path):
    mine = "import math\nfrom my_constants import K\ndef f(): return K"
    for value in (1, 2):
        scenario = parse(tmp_path, mine=mine, my_constants=f"K = {value}", unused="")
        assert scenario.source.definition() == value
    assert {file.name for file in scenario.files} == {"mine.py", "my_constants.py"}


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
