"""Reading what users bring: tables and Python files."""
