"""A running test: how far an arm lies from the control, and when the test may stop."""

from typing import NamedTuple

import numpy as np
from scipy import special

from decision_studies.bandits.model.race import Betas, Students, race

Laws = Betas | Students
_SCORES = np.linspace(-6.5, 6.5, 261)
_SCORE_WEIGHTS = special.softmax(-(_SCORES**2) / 2)


def means_and_errors(laws: Laws) -> tuple[np.ndarray, np.ndarray]:
    if isinstance(laws, Students):
        return laws.location, laws.scale
    means = laws.a / (laws.a + laws.b)
    return means, np.sqrt(means * (1 - means) / (laws.a + laws.b + 1))


def stakes(laws: Laws, trials: np.ndarray) -> np.ndarray:
    """What a loss is measured against: the rate or its complement, or the amounts' mean or spread, if
    less."""
    means, errors = means_and_errors(laws)
    return (
        np.minimum(means, 1 - means)
        if isinstance(laws, Betas)
        else np.minimum(abs(means), errors * np.sqrt(trials))
    )


def may_stop(laws: Laws, trials: np.ndarray, tolerance: float) -> tuple[np.ndarray, np.ndarray]:
    """For laws as [test, arm]: each one's leader, and whether the rule stops."""
    means, errors = means_and_errors(laws)
    tests = np.arange(len(means))
    leader = means.argmax(axis=1)
    bearable = tolerance * stakes(laws, trials)[tests, leader]
    # Most tests are far from stopping, as the loss to each single rival shows without quadrature.
    spreads = np.hypot(errors, errors[tests, leader, None])
    leads = (means[tests, leader, None] - means) / spreads
    losses = spreads * (np.exp(-(leads**2) / 2) / np.sqrt(2 * np.pi) - leads * special.ndtr(-leads))
    losses[tests, leader] = 0
    stops = losses.max(axis=1) < 3 * bearable
    stops[stops] = race(laws.among(stops), nodes=5).expected_loss.min(axis=1) <= bearable[stops]
    return leader, stops


class Contrast(NamedTuple):
    """An arm against the control."""

    arm: Laws
    control: Laws

    def quantiles(self, levels: list[float], is_ratio: bool) -> list[float]:
        """Of the ratio less 1, or of the difference. The narrower law is the one integrated over."""
        from scipy.optimize import brentq  # slow to import

        ours, theirs = (law.quantile(special.ndtr(_SCORES)) for law in self)
        (mean, error), (base, base_error) = map(means_and_errors, self)
        is_narrower = error * (base if is_ratio else 1) < base_error * (abs(mean) if is_ratio else 1)

        def below(gap: float) -> float:
            if is_narrower and not is_ratio:
                return 1 - _SCORE_WEIGHTS @ self.control.below(ours - gap)
            if is_narrower and gap > -1 and mean > 0:
                return 1 - _SCORE_WEIGHTS @ self.control.below(ours / (1 + gap))
            return _SCORE_WEIGHTS @ self.arm.below(theirs * (1 + gap) if is_ratio else theirs + gap)

        inner = abs(_SCORES) <= 3
        corners = ours[inner, None] / theirs[inner] - 1 if is_ratio else ours[inner, None] - theirs[inner]
        low = corners.min()
        high = corners.max()
        return [
            brentq(lambda gap, level=level: below(gap) - level, low, high, xtol=1e-13 * (high - low))
            for level in levels
        ]
