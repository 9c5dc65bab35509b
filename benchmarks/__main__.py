"""Rerun the benchmarks, or the named ones, and print the tables that docs/performance.md sums up."""

import importlib
import sys

BENCHMARKS = [
    "pipeline",
    "library",
    "bandits",
    "trials",
    "exact_law",
    "optimisation",
    "tuning",
    "intervals",
    "ratings",
    "exact_studies",
    "games",
    "growth",
]
VERDICTS = {True: "met", False: "**missed**", None: ""}

for name in sys.argv[1:] or BENCHMARKS:
    module = importlib.import_module(f"benchmarks.{name}")
    print(f"## {name.replace('_', ' ').capitalize()}\n\n{str(module.__doc__).strip()}\n")
    print("| What | Measured | Target | |\n|---|---|---|---|")
    for row in module.measure():
        print(f"| {row.what} | {row.measured} | {row.target} | {VERDICTS[row.met]} |", flush=True)
    print()
