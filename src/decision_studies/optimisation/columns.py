"""The tables' own column names, how a user's names keep clear of them, and notes that jobs share."""

from collections.abc import Iterable, Mapping

import numpy as np

TRACE = ["objective", "strategy", "repeat", "evaluation", "value", "best", "regret"]
SUGGESTIONS = ["strategy", "rank", "predicted", "low", "high", "p_feasible"]
REGRETS = ["simple_regret", "cumulative_regret", "recommended_regret"]
WHOLE_RUN = "evaluations_needed"
MEASURES = [*REGRETS, WHOLE_RUN]
_REGRETS = [
    "objective",
    "strategy",
    "median_regret",
    "q25",
    "q75",
    "mean_cumulative",
    "cumulative_se",
    "reached",
    "cumulative_low",
    "cumulative_high",
]
_INTERVAL = ["versus", "low", "high", "effect_size"]
_RATIOS = ["measure", "strategy", "ratio", *_INTERVAL, "margin", "verdict", "repeats_needed"]
_CLIMBED = ["climbed", "climbed_low", "climbed_high"]
_SIZES = ["inputs", "initial_evaluations", "evaluations"]

COMPARISON = {
    "summary": [
        *_REGRETS,
        "median_low",
        "median_high",
        "median_recommended",
        "median_evaluations",
        "failures",
        "mean_evaluations",
        "evaluations_se",
        "rungs_reached",
    ],
    "final": ["objective", "strategy", "repeat", *REGRETS, "failures", "evaluations_needed", "rungs_reached"],
    "trace": TRACE,
    "curves": [
        *_REGRETS,
        "evaluation",
        "distance",
        "distance_q25",
        "distance_q75",
        "reached_low",
        "reached_high",
        *_CLIMBED,
    ],
    "comparisons": ["objective", "strategy", "difference", *_INTERVAL],
    "ratios": ["objective", *_RATIOS],
    "objectives": [
        "objective",
        *_SIZES,
        "optimum",
        "optimum_known",
        "target_regret",
        "random_evaluations",
        "first_rung",
        "last_rung",
    ],
    "best": ["objective", "strategy", "repeat", "evaluation", "value"],
    "suite": ["strategy", "budget_spent", *_CLIMBED],
    "traits": ["trait", "level", "objectives", *_RATIOS],
    "ranks": ["measure", "strategy", "mean_rank", "se"],
    "overall": _RATIOS,
    "against_baseline": ["objective", "is_overall", *_RATIOS],
}
_VIEWS = ["mean", "low", "high", "ei", "exploitation", "exploration", "gp_ucb", "thompson"]
WALKTHROUGH = {
    "walkthrough": ["objective", "evaluations", "x", "truth", *_VIEWS],
    "walkthrough_points": ["objective", "evaluation", "x", "value"],
}
THEORY = {
    "convergence": ["objective", "strategy", "quarter", "evaluation", "far", "far_se", "far_low", "far_high"],
    "bound": [
        *["objective", "evaluation", "mean_cumulative", "cumulative_se", "cumulative_low", "cumulative_high"],
        *["worst", "bound", "within", "promised", "random", "grid_points"],
    ],
}
ADVICE = {
    "suggestions": SUGGESTIONS,
    "left_out": ["observed", "predicted", "low", "high"],
    "model": [
        "input",
        "relative_lengthscale",
        "kernel",
        "noise_sd",
        "explained",
        "covered",
        "has_effect",
        "log",
        "noise_low",
        "noise_high",
    ],
    "best": ["predicted", "low", "high", "observed", "results"],
    "predictions": ["predicted", "low", "high", "p_feasible"],
    "progress": ["results", "designs", "under_way", "failed"],
    "slices": ["input", "value", "category", "predicted", "low", "high"],
}
SEARCH = {
    "best": ["value", "evaluation", "observed", "low", "high"],
    "trace": ["evaluation", "value", "best", "feasible", "error"],
    "importance": ["input", "share", "share_se"],
}
# A swept parameter joins every table of a comparison, so it may take none of these names.
RESERVED = {column for columns in COMPARISON.values() for column in columns}


def input_columns(names: Iterable[str], taken: list[str]) -> dict[str, str]:
    """Each input's column: its own name or, if the table already has one so named, `input_` before it."""
    columns = {name: name for name in names}
    for name in columns:
        if name in taken:
            while columns[name] in taken or columns[name] in columns:
                columns[name] = f"input_{columns[name]}"
    return columns


def advice_columns(names: Iterable[str]) -> dict[str, str]:
    return input_columns(names, [*SUGGESTIONS, *ADVICE["best"]])


def search_columns(names: Iterable[str]) -> dict[str, str]:
    """In a real search's tables, and in its journal."""
    return input_columns(names, [*SEARCH["best"], *SEARCH["trace"], "seconds", "search"])


def renaming_notes(columns: dict[str, str]) -> list[str]:
    return [
        f"The input {name} stands in the column {column}, since the table has its own {name}."
        for name, column in columns.items()
        if name != column
    ]


def log_notes(axes: Mapping[str, object]) -> list[str]:
    return [
        f"{name} is searched on a log scale." for name, axis in axes.items() if getattr(axis, "log", False)
    ]


def penalty_note(penalties: np.ndarray, evaluations: int, name: str) -> str:
    return (
        f"{len(penalties):,} of {evaluations:,} evaluations of {name} gave a value such as {penalties[0]:g}, "
        "far beyond all the others. That was taken for a penalty, and counts as a failure."
    )
