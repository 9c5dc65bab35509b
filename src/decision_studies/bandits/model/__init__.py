"""The loop that plays bandits, and what is known of them exactly."""
