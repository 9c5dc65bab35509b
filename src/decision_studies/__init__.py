"""Reproducible studies of decisions under uncertainty."""
