"""Run a study's notebook in this process, and collect what it shows."""

import io
import json
from pathlib import Path
from unittest.mock import patch

import pandas as pd

from decision_studies.presentation import export, page
from decision_studies.presentation.parts import PART_KEY
from decision_studies.studies import load_study

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def show(study, settings):
    """All the page's sentences, and its figures' names. Checks on the way what every page must satisfy."""
    source = (NOTEBOOKS / f"{study}.py").read_text(encoding="utf-8")
    names = {"given": json.dumps(settings)}
    with patch.object(page, "display") as display:
        exec(source.replace("STUDY, settings,", "STUDY, given,"), names)
    parts = [call.kwargs["metadata"][PART_KEY] for call in display.mock_calls if "metadata" in call.kwargs]
    [finding] = [part["text"] for part in parts if part["role"] == "finding"]
    assert len(finding) <= 220
    declared = load_study(study).columns(names["page"].scenario)
    for name, table in names["result"].tables.items():
        assert set(table.columns) <= set(declared[name])
        texts = dict.fromkeys(table.select_dtypes(exclude=["number", "bool"]), str)
        saved = pd.read_csv(io.BytesIO(export.csv_bytes(table)), dtype=texts)
        pd.testing.assert_frame_equal(saved, table, check_dtype=len(table) > 0)
    text = " ".join(part.get("text", "") for part in parts)
    return text, [part["name"] for part in parts if part["role"] == "figure"]
