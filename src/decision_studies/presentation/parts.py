"""The names by which the pipeline, a notebook's page and the report find each other's work."""

PART_KEY = "decision_studies"  # in an output's metadata: what the report should make of it
METHOD_TAG = "method"  # on a Markdown cell: shown once, at the head of the study's chapter
OUTPUT_VARIABLE = "DECISION_STUDIES_OUTPUT"
OUTCOMES_VARIABLE = "DECISION_STUDIES_OUTCOMES"  # a file that lists the outcome of each block
