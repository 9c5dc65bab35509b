"""The tables' own column names, and how a user's names keep clear of them."""

from collections.abc import Iterable

from decision_studies.core.statistics import COMPARISON_COLUMNS

TRACE = ["objective", "strategy", "repeat", "evaluation", "value", "best", "regret"]
SUGGESTIONS = ["strategy", "rank", "predicted", "low", "high"]
MEASURES = ["simple_regret", "cumulative_regret", "recommended_regret"]
# A swept parameter joins every table of a comparison, so it may take none of these names.
RESERVED = {
    *TRACE,
    *MEASURES,
    *COMPARISON_COLUMNS,
    *["median_regret", "q25", "q75", "median_low", "median_high", "cumulative_se", "median_recommended"],
    *["mean_cumulative", "reached", "median_evaluations", "failures", "measure", "ratio", "mean_rank", "se"],
    *["distance", "distance_q25", "distance_q75", "optimum", "optimum_known", "target_regret"],
    *["inputs", "initial_evaluations", "evaluations", "random_evaluations"],
}


def input_columns(names: Iterable[str], taken: list[str]) -> dict[str, str]:
    """Each input's column: its own name or, if the table already has one so named, `input_` before it."""
    columns = {name: name for name in names}
    for name in columns:
        if name in taken:
            while columns[name] in taken or columns[name] in columns:
                columns[name] = f"input_{columns[name]}"
    return columns


def renaming_notes(columns: dict[str, str]) -> list[str]:
    return [
        f"The input {name} stands in the column {column}, since the table has its own {name}."
        for name, column in columns.items()
        if name != column
    ]
