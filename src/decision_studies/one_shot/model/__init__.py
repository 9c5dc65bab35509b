"""The solver, and its polynomials along a sweep."""
