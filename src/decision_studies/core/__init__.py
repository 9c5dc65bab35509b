"""What every study computes with: the study seam, random streams, statistics and compilation."""
