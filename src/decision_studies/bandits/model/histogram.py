"""Bins for regret, which often falls on a lattice."""

from collections.abc import Sequence

import numpy as np

BINS = 30
WIDEST_TOOTH = 4  # steps of the lattice


def lattice_step(regrets: np.ndarray) -> float:
    """The step of the lattice on which regret often falls, or 0 if there is none to speak of."""
    steps = np.diff(values := np.unique(regrets))
    step = steps[steps > 1e-9 * values[-1]].min(initial=np.inf)
    multiples = (values - values[0]) / step
    return (
        float(step)
        if 5 <= multiples[-1] < 1e6 and np.allclose(multiples, multiples.round(), 0, 1e-4)
        else 0.0
    )


def bin_edges(
    values: np.ndarray, step: float, least_width: float, logarithmic: bool, bins: int = BINS
) -> np.ndarray:
    """On a lattice, bins hold whole numbers of its points, or they would show a false comb."""
    low = values.min()
    high = values.max()
    width = max((high - low) / bins, high / 30 if logarithmic else least_width) or 1.0
    if logarithmic and high > 3 * low:
        edges = np.geomspace(low * 0.98, high * 1.02, bins + 1)
        if not step:
            return edges
        snapped = low + step * (np.ceil((edges - low) / step) - 0.5)
        return np.unique([max(low - step / 2, low / 2), *snapped[snapped > low], high + step / 2])
    step = step or width
    width = step * np.ceil(width / step - 1e-9)
    return (low - step / 2 + width * np.arange(int((high - low + step / 2) / width) + 2)).clip(0)


def without_comb(step: float, samples: Sequence[np.ndarray]) -> float:
    """The least multiple of the step at which no sample's counts fall and rise again in turn.

    A policy can favour a coarser lattice than the arms allow: on arms far apart, each lucky win buys UCB1's
    worse arm two more pulls.
    """
    for multiple in range(1, WIDEST_TOOTH + 1):
        if not step or not any(_has_teeth(sample, step * multiple) for sample in samples):
            return step * multiple
    return step


def _has_teeth(sample: np.ndarray, width: float) -> bool:
    counts = np.bincount(((sample - sample.min()) / width + 1e-6).astype(int))
    neighbours = np.minimum(counts[:-2], counts[2:])
    return bool(((neighbours > len(sample) / 25) & (neighbours > 4 * counts[1:-1] + 4)).any())
