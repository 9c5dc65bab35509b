"""Usage: report.py"""

from pathlib import Path

from decision_studies.pipeline.plan import Plan
from decision_studies.pipeline.report import write_report

write_report(Plan.read(), Path(__file__).parents[2], failures={})
