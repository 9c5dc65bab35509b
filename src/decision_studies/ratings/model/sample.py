"""Ratings, reduced to what the models need."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Sample:
    """Each distinct (option, rating) once, with its count, so that the order of rows cannot matter."""

    options: list[str]
    option: np.ndarray
    rating: np.ndarray
    count: np.ndarray

    @classmethod
    def of(
        cls, options: list[str], option: np.ndarray, rating: np.ndarray, count: np.ndarray | None = None
    ) -> Self:
        """`option` indexes `options`, and a NaN rating is a missing one."""
        count = np.ones(len(rating)) if count is None else count
        given = ~np.isnan(rating) & (count > 0)
        values, value = np.unique(rating[given], return_inverse=True)
        pairs, pair = np.unique(option[given].astype(np.int64) * len(values) + value, return_inverse=True)
        option, value = np.divmod(pairs, max(len(values), 1))
        return cls(options, option, values[value], np.bincount(pair, count[given]).astype(np.int64))

    def counts(self, levels: np.ndarray) -> np.ndarray:
        """By option and level. A rating between two levels is split between them, so as to keep its mean."""
        place = np.interp(self.rating, levels, np.arange(len(levels))).round(9)
        lower = np.minimum(place.astype(int), len(levels) - 2)
        cells = self.option * len(levels) + lower
        parts = [self.count * (lower + 1 - place), self.count * (place - lower)]
        counts = np.bincount(np.r_[cells, cells + 1], np.concatenate(parts), len(self.options) * len(levels))
        return counts.astype(float).reshape(-1, len(levels))

    def _total(self, values: np.ndarray | float) -> np.ndarray:
        return np.bincount(self.option, self.count * values, minlength=len(self.options))

    @cached_property
    def n(self) -> np.ndarray:
        return self._total(1).astype(int)

    @cached_property
    def sum(self) -> np.ndarray:
        return self._total(self.rating)

    @cached_property
    def average(self) -> np.ndarray:
        """0 for an option with no ratings, where it has no weight."""
        return self.sum / np.maximum(self.n, 1)

    @cached_property
    def squares(self) -> np.ndarray:
        """Σ(x − x̄)²"""
        return self._total((self.rating - self.average[self.option]) ** 2)
