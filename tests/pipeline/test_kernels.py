"""Kernels are compiled once for each version of the logic, and few versions are kept."""

import subprocess
import sys

import pytest

from decision_studies.core.kernel_cache import VERSIONS_KEPT
from tests.pipeline.project import Project

TOY = '''\
from decision_studies.core.compiled import kernel
from decision_studies.toy.callee import value


def check(x):
    """Refuses."""
    cause = f"is too large; got {x}"
    raise ValueError(cause)


@kernel
def answer():
    return value()
'''
PROGRAM = "from decision_studies.toy import answer; print(answer(), len(answer.stats.cache_hits))"


@pytest.fixture
def toy(checkout, tmp_path):
    folder = checkout / "src/decision_studies/toy"
    toy = Project(folder, PYTHONPATH=str(checkout / "src"), NUMBA_CACHE_DIR=str(tmp_path / "kernels"))
    toy.write("callee.py", "import numba\n@numba.njit\ndef value(): return 1\n")
    toy.write("__init__.py", TOY)
    return toy


def start(toy):
    return subprocess.Popen(
        [sys.executable, "-B", "-c", PROGRAM], env=toy.environment, stdout=subprocess.PIPE
    )


def test_a_kernel_compiles_once_and_again_for_a_callee_but_not_for_a_message(toy):
    assert sorted(process.communicate()[0] for process in [start(toy), start(toy)]) == [b"1 0\n", b"1 1\n"]
    toy.edit("__init__.py", 'f"is too large; got {x}"', '(\n"should be smaller"  # and moves the kernel\n)')
    toy.edit("__init__.py", "ValueError(cause)", 'ValueError("x " + cause)')
    toy.edit("__init__.py", "Refuses.", "Always refuses.")
    assert start(toy).communicate()[0] == b"1 1\n"
    toy.edit("callee.py", "return 1", "return 2")
    assert start(toy).communicate()[0] == b"2 0\n"


def test_only_the_latest_versions_are_kept(toy, tmp_path):
    for version in range(10):
        (tmp_path / f"kernels/decision_studies.toy-{version}").mkdir(parents=True)
    (tmp_path / "kernels/someone else's").mkdir()
    assert start(toy).communicate()[0] == b"1 0\n"
    assert len(list(tmp_path.glob("kernels/decision_studies.toy-*"))) == VERSIONS_KEPT
    assert (tmp_path / "kernels/someone else's").exists()
    assert start(toy).communicate()[0] == b"1 1\n"


def test_the_library_compiles_with_nowhere_to_keep_it(toy):
    toy.environment["NUMBA_CACHE_DIR"] = str(toy.folder / "callee.py" / "not a folder")
    assert start(toy).communicate()[0] == b"1 0\n"
