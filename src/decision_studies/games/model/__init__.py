"""Exact solutions of a payoff array."""
