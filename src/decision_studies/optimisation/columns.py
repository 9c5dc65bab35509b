"""The tables' own column names, and how a user's names keep clear of them."""

from collections.abc import Iterable

TRACE = ["objective", "strategy", "repeat", "evaluation", "value", "best", "regret"]
SUGGESTIONS = ["strategy", "rank", "predicted", "low", "high"]
MEASURES = ["simple_regret", "cumulative_regret", "recommended_regret"]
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
_SIZES = ["inputs", "initial_evaluations", "evaluations"]

COMPARISON = {
    "summary": [
        *_REGRETS,
        "median_low",
        "median_high",
        "median_recommended",
        "median_evaluations",
        "failures",
    ],
    "final": ["objective", "strategy", "repeat", *MEASURES, "failures"],
    "trace": TRACE,
    "curves": [
        *_REGRETS,
        "evaluation",
        "distance",
        "distance_q25",
        "distance_q75",
        "reached_low",
        "reached_high",
    ],
    "comparisons": ["objective", "strategy", "difference", *_INTERVAL],
    "ratios": ["objective", *_RATIOS],
    "objectives": ["objective", *_SIZES, "optimum", "optimum_known", "target_regret", "random_evaluations"],
    "ranks": ["measure", "strategy", "mean_rank", "se"],
    "overall": _RATIOS,
    "against_baseline": ["objective", "is_overall", *_RATIOS],
}
_VIEWS = ["mean", "low", "high", "ei", "exploitation", "exploration", "gp_ucb", "thompson"]
WALKTHROUGH = {
    "walkthrough": ["objective", "evaluations", "x", "truth", *_VIEWS],
    "walkthrough_points": ["objective", "evaluation", "x", "value"],
}
ADVICE = {
    "suggestions": SUGGESTIONS,
    "left_out": ["observed", "predicted", "low", "high"],
    "model": ["input", "relative_lengthscale", "kernel", "noise_sd", "explained", "covered"],
    "slices": ["input", "value", "category", "predicted", "low", "high"],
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


def renaming_notes(columns: dict[str, str]) -> list[str]:
    return [
        f"The input {name} stands in the column {column}, since the table has its own {name}."
        for name, column in columns.items()
        if name != column
    ]
