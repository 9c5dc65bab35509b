"""What notebooks show results with: figure style, numbers in prose, and the page."""
