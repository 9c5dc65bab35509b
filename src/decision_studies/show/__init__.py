"""What every study shows its results with: style, figures, prose, and a section of the report."""
