"""Simulated shops, whose products' true means are known, and the best that a true prior can do."""

import numpy as np
import pandas as pd
from scipy import special, stats


class Dirichlet:
    def __init__(self, weight, *shares):
        self.prior = weight * np.array(shares)
        self.levels = 1.0 + np.arange(len(shares))

    def shares(self, products, rng):
        return rng.dirichlet(self.prior, products)

    def posterior_means(self, counts):
        return (counts + self.prior) @ self.levels / (counts + self.prior).sum(axis=1)


class Probit:
    """Products differ along one line of quality, as no Dirichlet prior has it."""

    def __init__(self, levels, centre, spread, noise):
        self.levels = 1.0 + np.arange(levels)
        self.cuts = (np.r_[-np.inf, np.linspace(-2, 2, levels - 1), np.inf] - centre) / noise
        self.slope = spread / noise

    def at(self, qualities):
        return np.diff(stats.norm.cdf(self.cuts - self.slope * qualities[:, None]))

    def shares(self, products, rng):
        return self.at(rng.normal(size=products))

    def posterior_means(self, counts):
        grid = np.linspace(-5, 5, 201)
        shares = self.at(grid).clip(1e-300)
        return special.softmax(counts @ np.log(shares).T - grid**2 / 2, axis=1) @ shares @ self.levels


SHOPS = {
    "mostly five stars": Dirichlet(30, 0.05, 0.04, 0.08, 0.2, 0.63),
    "uneven quality": Dirichlet(8, 0.05, 0.04, 0.08, 0.2, 0.63),
    "love or hate": Dirichlet(3, 0.35, 0.08, 0.06, 0.11, 0.4),
    "middling": Dirichlet(15, 0.05, 0.2, 0.5, 0.2, 0.05),
    "thumbs": Dirichlet(10, 0.2, 0.8),
    "ordered stars": Probit(5, 1, 0.6, 1.2),
    "ordered, out of eleven": Probit(11, 0.3, 0.7, 0.7),
}


def stock(shop, products, rng):
    """Each product's counts by level, and its true mean."""
    shares = shop.shares(products, rng)
    ratings = rng.lognormal(1.8, 1.3, products).round().clip(1).astype(int)
    return rng.multinomial(ratings, shares), shares @ shop.levels


def settings_of(counts):
    table = pd.DataFrame(counts, columns=1 + np.arange(counts.shape[1])).add_prefix("stars_")
    table["product"] = [f"P{number}" for number in table.index]
    return {
        "data": table,
        "columns": {"option": "product", "counts": "stars_*"},
        "scale": [1, counts.shape[1]],
    }
