"""Strategies compared on paired repeats."""
