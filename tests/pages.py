"""Run a scenario, and collect what its section shows."""

import io

import pandas as pd

from decision_studies.show import export
from decision_studies.show.prose import LONGEST_FINDING
from decision_studies.studies import load_study


def show(study, settings):
    """All the section's sentences, and its figures' names. Checks on the way what every one must satisfy."""
    result = load_study(study).run(settings, seed=1)
    assert 0 < len(result.finding) <= LONGEST_FINDING
    assert result._repr_html_().count("<img") == len(result.figures)
    declared = load_study(study).columns(result.scenario)
    for name, table in result.tables.items():
        assert set(table.columns) <= set(declared[name])
        texts = dict.fromkeys(table.select_dtypes(exclude=["number", "bool"]), str)
        saved = pd.read_csv(io.BytesIO(export.csv_bytes(table)), dtype=texts)
        pd.testing.assert_frame_equal(saved, table, check_dtype=len(table) > 0)
    return " ".join(part for part in result.section.parts if isinstance(part, str)), result.figures
