"""The report: executed notebooks, gathered into one page."""
