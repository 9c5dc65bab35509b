"""What the model says of a campaign, in the output's own units."""

import numpy as np
import pandas as pd
from scipy import special

from decision_studies.core.statistics import LEVEL
from decision_studies.optimisation.campaign import Campaign
from decision_studies.optimisation.model.axes import Categories
from decision_studies.optimisation.model.gp.ensemble import Ensemble, Estimate
from decision_studies.optimisation.observations import Observations

SLICE_POINTS = 61
FEWEST_DEGREES = 4  # with fewer results, the priors hold the spread


class Forecasts:
    def __init__(self, file: Observations, campaign: Campaign, ensembles: dict[int, Ensemble]) -> None:
        """`ensembles` are keyed as a search's models are."""
        self._file = file
        self._campaign = campaign
        self._ensembles = ensembles
        self._observed = file.sign * campaign.values[campaign.is_measured]

    def _intervals(self, estimate: Estimate) -> pd.DataFrame:
        """95%, from Student's t, since a mixture has heavy tails, and inside the possible range."""
        sign = self._file.sign
        reach = (
            sign * special.stdtrit(max(len(self._observed) - 1, FEWEST_DEGREES), 1 - LEVEL / 2) * estimate.sd
        )
        scaled = {"predicted": estimate.mean, "low": estimate.mean - reach, "high": estimate.mean + reach}
        restore = self._ensembles[0].scaling.restore
        return pd.DataFrame({name: sign * restore(own) for name, own in scaled.items()}).clip(
            *self._file.ends
        )

    def _for_one_measurement(self, points: np.ndarray) -> pd.DataFrame:
        if 0 in self._ensembles:
            return self._intervals(self._ensembles[0].predict(points))
        level = self._observed[0] if len(self._observed) > 1 else np.nan  # equal results show no spread
        return pd.DataFrame({"predicted": np.full(len(points), level), "low": np.nan, "high": np.nan})

    def at(self, points: np.ndarray) -> pd.DataFrame:
        table = self._for_one_measurement(points)
        return table.assign(p_feasible=self._p_feasible(points)) if self._campaign.limits else table

    def _p_feasible(self, points: np.ndarray) -> np.ndarray:
        """That one measurement keeps every limit. It is blank until each limit's output has varied."""
        chances = np.ones(len(points))
        for what in range(1, len(self._campaign.limits) + 1):
            if what not in self._ensembles:
                return np.nan * chances
            mean, sd = self._ensembles[what].predict(points)
            chances *= special.ndtr((self._ensembles[what].scaling.apply(np.zeros(1)) - mean) / sd)
        return chances

    def best(self) -> tuple[np.ndarray, pd.DataFrame]:
        """The tried design with the best true mean, among any whose results keep the limits on average."""
        designs = self._ensembles[0].designs
        true_means = self._ensembles[0].true_means()
        table = self._intervals(true_means)
        table["observed"] = np.bincount(designs.of_result, self._observed) / designs.counts
        table["results"] = designs.counts
        is_feasible = np.ones(len(table), bool)
        if (excesses := self._campaign.excesses) is not None:
            by_design = pd.DataFrame(excesses[self._campaign.is_measured]).groupby(designs.of_result).mean()
            is_feasible = (by_design <= 0).all(axis=1).to_numpy()
        order = np.argsort(true_means.mean, kind="stable")
        first = order[is_feasible[order]][:1]
        return designs.points[first], table.iloc[first].reset_index(drop=True)

    def left_out(self) -> pd.DataFrame:
        ensemble = self._ensembles[0]
        if len(ensemble.designs.means) < 2:
            return pd.DataFrame(
                {"observed": self._observed, "predicted": np.nan, "low": np.nan, "high": np.nan}
            )
        table = self._intervals(ensemble.left_out()).iloc[ensemble.designs.of_result].reset_index(drop=True)
        table.insert(0, "observed", self._observed)
        return table

    def summary(self) -> pd.DataFrame:
        ensemble = self._ensembles[0]
        hyperparameters = ensemble.model.posterior.hyperparameters
        return pd.DataFrame(
            {
                "input": list(self._campaign.domain.axes),
                "relative_lengthscale": hyperparameters.lengthscales,
                "kernel": "squared_exponential" if hyperparameters.smooth else "matern",
                **dict(zip(["noise_sd", "noise_low", "noise_high"], ensemble.noise_sds, strict=True)),
                "has_effect": ensemble.has_effect,
                "log": [getattr(axis, "log", False) for axis in self._campaign.domain.axes.values()],
            }
        )

    def slices(self, centre: np.ndarray) -> pd.DataFrame:
        """One input varies at a time. A number stands under `value`, and a category under `category`."""
        domain = self._campaign.domain
        slices = []
        points = []
        for k, (name, axis) in enumerate(domain.axes.items()):
            is_category = isinstance(axis, Categories)
            codes = (
                axis.codes()
                if is_category
                else np.unique(axis.place(np.linspace(0, 1 - 1e-15, SLICE_POINTS)))
            )
            line = np.tile(centre, (len(codes), 1))
            line[:, k] = codes
            if domain.constraints:
                line = domain.repair(line, held=k)
                line = line[domain.allows(line)]
            points.append(line)
            cells = axis.decode(line[:, k])
            slices.append(pd.DataFrame({"input": name, "category" if is_category else "value": cells}))
        table = pd.concat(slices, ignore_index=True)
        columns = [column for column in ("input", "value", "category") if column in table]
        return table[columns].join(self._for_one_measurement(np.vstack(points)))
