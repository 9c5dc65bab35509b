"""Usage: report.py"""

from pathlib import Path

from decision_studies.pipeline.failures import cause_logged
from decision_studies.pipeline.plan import Plan
from decision_studies.pipeline.report import write_report

with cause_logged():
    write_report(Plan.read(), Path(__file__).parents[2], failures={})
