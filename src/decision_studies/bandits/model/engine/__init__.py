"""The one simulation loop, what it asks of policies and environments, and its random numbers."""
