"""The columns of each table. A swept parameter adds its own after these."""

from decision_studies.core.statistics import COMPARISON_COLUMNS

KEYS = ["environment", "policy", "horizon"]
_LAW = ["sd", "q50", "q95", "q99"]
YARDSTICKS = ["fixed_regret", "uniform_regret", "total_reward"]

COLUMNS = {
    "summary": [*KEYS, "mean_regret", "se", *_LAW, *YARDSTICKS, "favours_worse", "names_best"],
    "final": [*KEYS, "repeat", "regret", *YARDSTICKS],
    "curves": [*KEYS, "round", "mean_regret", "se", "regret_per_round", "best_arm_rate"],
    "comparisons": ["environment", "horizon", "policy", *COMPARISON_COLUMNS],
    "arms": [*KEYS, "arm", "mean_pulls", "mean_reward", "bias", "bias_se", "true_mean"],
    "exact": [*KEYS, "regret", "probability"],
    "exact_summary": [*KEYS, "mean_regret", *_LAW, "total_reward", "dropped"],
    "inference": [*KEYS, "test", "power", "type_i_error", "critical_value", "calibrated_power"],
    "optimality": [*KEYS, "versus", "distance", "se", "wins_under_prior"],
}
