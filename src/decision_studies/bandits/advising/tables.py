"""The tables of a running test."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from decision_studies.bandits.advising.simulation import DAYS, Replays
from decision_studies.bandits.model.race import race
from decision_studies.bandits.model.stopping import Contrast, stakes
from decision_studies.bandits.observations import Observations
from decision_studies.bandits.scenario import Scenario
from decision_studies.core.statistics import estimate_columns, share_columns, standard_error
from decision_studies.core.study import Columns, Result

_LEVELS = [0.5, 0.025, 0.975]
_LIFTS = ["lift", "lift_low", "lift_high"]
_DIFFERENCES = ["difference", "difference_low", "difference_high"]
_SHARES = [*estimate_columns("stopped"), *estimate_columns("worse")]
COLUMNS = {
    "advice": [
        "arm",
        "trials",
        "rate",
        "p_best",
        "expected_loss",
        *_LIFTS,
        "share",
        "rate_low",
        "rate_high",
        *_DIFFERENCES,
    ],
    "decision": ["arm", "control", "stop", "expected_loss", "bearable_loss", "trials_a_day"],
    "daily_looks": ["day", *_SHARES, "loss", "loss_se"],
}


def table_columns(scenario: Scenario) -> Columns:
    return COLUMNS


def tabulate(scenario: Scenario, pairs: Iterable[tuple[Any, Replays]]) -> Result:
    import pandas as pd  # slow to import, and a job that only validates or simulates needs none

    test = scenario.observations
    assert test
    arms = test.arms
    laws = test.posteriors
    p_best, losses = (row[0] for row in race(laws.among(None), nodes=20))
    advice = pd.DataFrame([_against_control(test, arm) for arm in range(len(losses))]).assign(
        arm=arms.name.astype(str),
        trials=arms.trials.astype(np.int64),
        rate=arms.rates,
        rate_low=laws.quantile(np.array(0.025)),
        rate_high=laws.quantile(np.array(0.975)),
        p_best=p_best,
        expected_loss=losses,
        share=p_best,
    )
    leader = losses.argmin()
    bearable = test.tolerance * stakes(laws, arms.trials)[leader]
    decision = [
        arms.name[leader],
        arms.name[test.control_arm],
        losses[leader] <= bearable,
        losses[leader],
        bearable,
    ]
    [(_, replays)] = pairs
    tables = {
        "advice": advice[COLUMNS["advice"]],
        "decision": pd.DataFrame([[*decision, test.trials_a_day]], columns=COLUMNS["decision"]),
        "daily_looks": pd.DataFrame([_by_day(replays, day) for day in range(1, DAYS + 1)]),
    }
    return Result(tables, list(arms.notes))


def _against_control(test: Observations, arm: int) -> dict[str, float]:
    """A mean that may well be 0 or less is no base for a ratio."""
    if arm == test.control_arm:
        return dict.fromkeys([*_LIFTS, *_DIFFERENCES], 0.0)
    contrast = Contrast(test.posteriors.among(arm), test.posteriors.among(test.control_arm))
    has_base = contrast.control.below(np.array(0.0)) < 1e-3
    lifts = contrast.quantiles(_LEVELS, is_ratio=True) if has_base else [np.nan] * 3
    return dict(
        zip([*_LIFTS, *_DIFFERENCES], [*lifts, *contrast.quantiles(_LEVELS, is_ratio=False)], strict=True)
    )


def _by_day(replays: Replays, day: int) -> dict[str, float]:
    stopped = (replays.day > 0) & (replays.day <= day)
    loss = np.where(stopped, replays.loss, 0)
    shares = share_columns("stopped", stopped) | share_columns("worse", loss > 0)
    return {"day": day, **shares, "loss": loss.mean(), "loss_se": float(standard_error(loss))}
