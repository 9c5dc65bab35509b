"""What learning some of the uncertain numbers would tell of the rewards (Strong, Oakley and Brennan 2014).

The rewards are regressed on a function that is straight between knots at those numbers' quantiles. Akaike's
criterion chooses how many knots, down to one, which says that nothing would be learned.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

_KNOTS = (2, 3, 5, 9, 17, 33)
_MOST_TERMS = 400
_DRAWS_A_TERM = 10


def expected_given(known: Sequence[np.ndarray], rewards: np.ndarray) -> np.ndarray:
    """E[rewards | known], by draw and action."""
    count = len(rewards)
    best = np.broadcast_to(rewards.mean(axis=0), rewards.shape)
    least = _akaike(rewards - best, 1)
    ordered = list(map(np.sort, known))
    for knots in _KNOTS:
        if knots ** len(known) > min(_MOST_TERMS, count / _DRAWS_A_TERM):
            break
        design = _design(
            known, [np.unique(own[np.linspace(0, count - 1, knots).astype(int)]) for own in ordered]
        )
        coefficients, _, terms, _ = np.linalg.lstsq(
            (design.T @ design).toarray(), design.T @ rewards, rcond=1e-13
        )
        fitted = design @ coefficients
        if (score := _akaike(rewards - fitted, terms)) < least:
            best, least = fitted, score
    return best


def _akaike(residuals: np.ndarray, terms: Any) -> float:
    return len(residuals) * np.log(np.einsum("ij,ij", residuals, residuals) + 1e-300) + 2 * terms


def _design(known: Sequence[np.ndarray], knots: list[np.ndarray]) -> Any:
    """Each draw's weights on the corners of its cell of the knots' grid."""
    from scipy import sparse  # slow to import

    count = len(known[0])
    columns = np.zeros((count, 1), int)
    weights = np.ones((count, 1))
    terms = 1
    for values, own in zip(known, knots, strict=True):
        place = np.interp(values, own, np.arange(len(own)))
        lower = place.astype(int)
        corners = np.column_stack([lower, np.minimum(lower + 1, len(own) - 1)])
        shares = np.column_stack([lower + 1 - place, place - lower])
        columns = (columns[:, :, None] * len(own) + corners[:, None]).reshape(count, -1)
        weights = (weights[:, :, None] * shares[:, None]).reshape(count, -1)
        terms *= len(own)
    return sparse.csr_array(
        (weights.ravel(), columns.ravel(), np.arange(count + 1) * columns.shape[1]), (count, terms)
    )
