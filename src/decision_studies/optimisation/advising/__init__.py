"""What to try next in a real experiment."""
