"""Runs inside a notebook's kernel: lends it the store, and saves what it shows for the report."""

import json
import os
from functools import partial
from pathlib import Path
from typing import Any

from decision_studies.core.study import Result, Study
from decision_studies.pipeline.files import BRIEF_VARIABLE, PARTS_KEY
from decision_studies.pipeline.store import load


def load_ipython_extension(shell: Any) -> None:
    brief = json.loads(Path(os.environ[BRIEF_VARIABLE]).read_bytes())
    for identity, repeats, path in brief["outcomes"]:
        Study.kept[identity, repeats] = partial(load, Path(path))
    shell.display_formatter.mimebundle_formatter.for_type(Result, partial(_save, Path(brief["output"])))


def _save(folder: Path, result: Result) -> tuple[dict[str, Any], dict[str, Any]]:
    for name, content in result.section.files():
        (folder / name).write_bytes(content)
    return {}, {PARTS_KEY: result.section.records()}
