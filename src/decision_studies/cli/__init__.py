"""The `decision-studies` command."""
