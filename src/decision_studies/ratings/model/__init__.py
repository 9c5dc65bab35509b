"""Posteriors, and what follows from them."""
