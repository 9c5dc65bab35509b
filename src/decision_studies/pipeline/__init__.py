"""What the Snakemake workflow does, as plain functions."""
