"""Advice on a test that is running."""
