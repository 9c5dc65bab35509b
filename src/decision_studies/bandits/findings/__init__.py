"""The sentences and tables of the report, computed from a result."""

from decision_studies.bandits.findings.commentary import bounds, estimates, exact, testing, verdicts
from decision_studies.bandits.findings.displays import tables
from decision_studies.bandits.findings.headline import finding
from decision_studies.bandits.findings.question import question

__all__ = ["bounds", "estimates", "exact", "finding", "question", "tables", "testing", "verdicts"]
