"""The search, over a Gaussian process."""
