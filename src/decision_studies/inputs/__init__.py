"""What users bring: tables and code."""
