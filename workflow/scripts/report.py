"""Usage: report.py"""

from pathlib import Path

from decision_studies.pipeline.files import REPORT, UNFINISHED, atomically
from decision_studies.pipeline.plan import Plan
from decision_studies.report.page import render

with atomically(REPORT, UNFINISHED) as report:
    report.write(render(Plan.read(), Path(__file__).parents[2] / "report").encode())
