"""The vocabulary of config.yaml: from what a user types to a validated scenario."""
