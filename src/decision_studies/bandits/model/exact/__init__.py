"""What can be computed for Bernoulli arms without simulation: laws of regret, and optimal policies."""
