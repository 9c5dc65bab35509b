"""The Gibbs procedure of Dodhia et al., and a check of its convergence."""

from typing import NamedTuple

import numpy as np
from scipy import special

from decision_studies.ratings.model.sample import Sample

CHAINS_AT_ONCE = 500
WATCHED_CHAINS = 32
_DRAWS_AT_ONCE = 1000


class Chains(NamedTuple):
    estimates: np.ndarray
    """Each chain's average simulated rating."""
    paths: np.ndarray
    """(μ or σ², watched chain, step), from the starting point on."""


def run_chains(
    sample: Sample,
    option: int,
    prior: dict[str, float],
    start: tuple[float, float],
    steps: int,
    draws: int,
    rng: np.random.Generator,
) -> Chains:
    """Alternate the two full conditionals, then simulate ratings from each chain's last (μ, σ²)."""
    n = sample.n[option]
    average = sample.average[option]
    squares = sample.squares[option]
    m = prior["m"]
    kappa = prior["kappa"]
    shape = prior["alpha"] + (n + 1) / 2
    centre = (m + kappa * n * average) / (1 + kappa * n)
    mu = np.full(CHAINS_AT_ONCE, start[0])
    paths = np.empty((2, WATCHED_CHAINS, steps + 1))
    paths[0, :, 0], paths[1, :, 0] = start
    for step in range(1, steps + 1):
        scale = prior["beta"] + (mu - m) ** 2 / (2 * kappa) + (squares + n * (average - mu) ** 2) / 2
        variance = scale / rng.standard_gamma(shape, CHAINS_AT_ONCE)
        mu = centre + np.sqrt(kappa * variance / (1 + kappa * n)) * rng.standard_normal(CHAINS_AT_ONCE)
        paths[:, :, step] = mu[:WATCHED_CHAINS], variance[:WATCHED_CHAINS]
    noise = sum(
        rng.standard_normal((min(_DRAWS_AT_ONCE, draws - done), CHAINS_AT_ONCE)).sum(axis=0)
        for done in range(0, draws, _DRAWS_AT_ONCE)
    )
    return Chains(mu + np.sqrt(variance) * noise / draws, paths)


def rank_rhat(chains: np.ndarray) -> float:
    """The rank-normalised split R̂ of Vehtari et al. (2021): the larger of the bulk's and the tails'."""
    half = chains.shape[1] // 2
    if half < 2:
        return np.nan
    split = np.concatenate([chains[:, :half], chains[:, -half:]])
    return max(_rhat(_normal_scores(draws)) for draws in (split, np.abs(split - np.median(split))))


def _normal_scores(draws: np.ndarray) -> np.ndarray:
    ranks = draws.argsort(axis=None).argsort().reshape(draws.shape) + 1
    return special.ndtri((ranks - 3 / 8) / (draws.size + 1 / 4))


def _rhat(chains: np.ndarray) -> float:
    length = chains.shape[1]
    within = chains.var(axis=1, ddof=1).mean()
    return float(np.sqrt((length - 1) / length + chains.mean(axis=1).var(ddof=1) / within))
