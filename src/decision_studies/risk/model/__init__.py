"""Choice, dominance and the axioms, on arrays."""
