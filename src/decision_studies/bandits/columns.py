"""The columns of each table. A swept parameter adds its own after these."""

from decision_studies.core.comparisons import COMPARISON_COLUMNS
from decision_studies.core.statistics import estimate_columns

KEYS = ["environment", "policy", "horizon"]
_LAW = ["sd", "q50", "q95", "q99"]
YARDSTICKS = ["fixed_regret", "uniform_regret", "total_reward"]

_SUMMARY_EXTRAS = [
    "regret_low",
    "regret_high",
    "q95_se",
    "fixed_regret_se",
    "uniform_share",
    "regret_ratio",
    "bound_share",
]
_BANDS = ["regret_low", "regret_high", "per_round_low", "per_round_high", "best_arm_low", "best_arm_high"]
_LEAD = ["extra_share", "extra_share_se"]


COLUMNS = {
    "summary": [
        *KEYS,
        "mean_regret",
        "se",
        *_LAW,
        *YARDSTICKS,
        "favours_worse",
        "names_best",
        *_SUMMARY_EXTRAS,
    ],
    "final": [*KEYS, "repeat", "regret", *YARDSTICKS],
    "curves": [*KEYS, "round", "mean_regret", "se", "regret_per_round", "best_arm_rate", *_BANDS],
    "comparisons": ["environment", "horizon", "policy", *COMPARISON_COLUMNS, "exact_difference"],
    "overall": [
        "policy",
        "mean_rank",
        "ratio",
        "low",
        "high",
        "verdict",
        "versus",
        "environments",
        "horizon",
    ],
    "tuned": [
        *KEYS,
        "rank",
        "mean_regret",
        "se",
        "fresh_repeats",
        "versus",
        "difference",
        "low",
        "high",
        "verdict",
    ],
    "arms": [
        *KEYS,
        "arm",
        "mean_pulls",
        "mean_reward",
        "bias",
        "bias_se",
        "true_mean",
        "bias_low",
        "bias_high",
        "name",
    ],
    "exact": [*KEYS, "regret", "probability"],
    "exact_summary": [*KEYS, "mean_regret", *_LAW, "total_reward", "dropped", "simulation_z"],
    "inference": [
        *KEYS,
        "test",
        "power",
        "type_i_error",
        "critical_value",
        "calibrated_power",
        "calibrated_low",
        "calibrated_high",
    ],
    "rewards": [
        *KEYS,
        *estimate_columns("total_reward"),
        *estimate_columns("uniform_gain"),
        "relative_gain",
        *_LEAD,
    ],
    "optimality": [*KEYS, "versus", "distance", "se", "wins_under_prior"],
}
PAST_COLUMNS = ["environment", "name", "trials", "rate"]

_FOUND = [
    *estimate_columns("power"),
    *estimate_columns("family_wise_error"),
    *estimate_columns("calibrated_power"),
]
_THRESHOLDS = ["threshold", "calibrated_threshold", "calibrated_error", "calibrated_error_se"]
_PATIENTS = ["mean_size", "successes", "helped", "best_share"]
_CHARACTERISTICS = [*_FOUND, *_THRESHOLDS, *_PATIENTS, *(f"{name}_se" for name in _PATIENTS)]

TRIAL_COLUMNS = {
    "trial": [*KEYS, *_CHARACTERISTICS],
    "trial_arms": [
        *KEYS,
        "arm",
        "true_mean",
        "share",
        "share_se",
        "bias",
        "bias_se",
        "declared",
        "declared_se",
    ],
    "trial_errors": [
        *KEYS,
        "common_mean",
        "drift",
        *estimate_columns("family_wise_error"),
        *estimate_columns("calibrated_error"),
    ],
    "sample_size": [*KEYS, "horizon_low", "horizon_high", *_CHARACTERISTICS],
    "power_curve": [*KEYS, *estimate_columns("power")],
    "trial_runs": [*KEYS, "hypothesis", "repeat", "arm", "pulls", "total"],
}
