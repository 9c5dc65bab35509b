"""The tables that only figures need."""

import numpy as np
import pandas as pd

from decision_studies.bandits.model import theory
from decision_studies.bandits.model.histogram import BINS, bin_edges, lattice_step, without_comb
from decision_studies.bandits.scenario import Cell


def histograms(final: pd.DataFrame, exact: pd.DataFrame, logarithmic: bool, together: bool) -> pd.DataFrame:
    """From one condition's rows of those tables: each bin's share of the runs, and its exact probability.

    Policies that are drawn `together` share their bins.
    """
    by_policy = {policy: runs.to_numpy() for policy, runs in final.groupby("policy", sort=False).regret}
    likely = exact[(exact.probability > 1e-5) & (exact.regret > 0 if logarithmic else True)]
    step = lattice_step(np.append(final.regret, exact.regret).astype(float))
    least_width = 0 if logarithmic else np.ptp(final.regret) / 120
    parts = []
    for policy, runs in by_policy.items():
        rivals = list(by_policy) if together else [policy]
        samples = [by_policy[rival] for rival in rivals]
        span = np.concatenate([*samples, likely.regret[likely.policy.isin(rivals)].to_numpy(float)])
        width = max(without_comb(step, samples), least_width)
        edges = bin_edges(span, step, width, logarithmic, 2 * BINS if together else BINS)
        law = exact[exact.policy == policy]
        bins = {
            "policy": policy,
            "bin_low": edges[:-1],
            "bin_high": edges[1:],
            "share": np.histogram(runs, edges)[0] / len(runs),
            "exact": np.histogram(law.regret, edges, weights=law.probability)[0] if len(law) else np.nan,
        }
        parts.append(pd.DataFrame(bins))
    return pd.concat(parts, ignore_index=True)


def bounds(cell: Cell) -> pd.DataFrame:
    """What theory says of regret, round by round. A column is blank where its result does not apply."""
    bandit = cell.problem.bandit
    rounds = np.linspace(2**0.5, cell.problem.horizon**0.5, 40) ** 2
    columns = {
        "round": rounds,
        "ucb1": theory.ucb1_bound(bandit, rounds) if cell.is_plain else None,
        "lai_robbins": theory.lai_robbins_rate(bandit, rounds),
        "largest": None if bandit.fixed_means is None else rounds * np.ptp(bandit.fixed_means),
    }
    return pd.DataFrame(columns, dtype=float)
