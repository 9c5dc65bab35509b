"""The Gaussian process that every strategy shares: its kernels, its fit, its posterior and its paths."""
