"""The tables of a ratings scenario."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.statistics import share_error, share_interval, standard_error
from decision_studies.core.study import Columns, Result
from decision_studies.core.sweeps import find_switches, refined
from decision_studies.core.ties import leaders
from decision_studies.ratings import attitudes
from decision_studies.ratings.model import fragility
from decision_studies.ratings.model.best import probability_best, short_list
from decision_studies.ratings.model.categorical import CategoricalPosterior, Draws
from decision_studies.ratings.model.mean_law import MeanLaw
from decision_studies.ratings.model.normal import NormalPosterior, StudentT
from decision_studies.ratings.scenario import SWEEPABLE, Scenario
from decision_studies.ratings.simulation import ChainBlock, ChainOutcome, draw_count

Law = StudentT | CategoricalPosterior

CRITERIA: dict[str, Callable[[Law, Scenario], np.ndarray]] = {
    "mean": lambda law, scenario: law.mean(),
    "p_above": lambda law, scenario: law.above(scenario.bar),
    "quantile": lambda law, scenario: law.quantile(scenario.quantile),
}
_SWEEP = ["parameter", "value", "option", *CRITERIA]
_SWITCHES = ["parameter", "criterion", "value", "before", "after"]
_EXTREMES = ["parameter", "criterion", "place", "option", "first_value", "last_value"]
_PRIOR = ["rated_options", "levels", "mean", "weight", "weight_low", "weight_high"]
_MODELS = ["model", "criterion", "option", "value"]


def table_columns(scenario: Scenario) -> Columns:
    summary = ["option", "n", *CRITERIA, "p_best", "mu_low", "mu_high", "average", "short_listed"]
    if scenario.law == "normal" or scenario.learns:
        summary += ["p_off_scale"]
    if draw_count(scenario):
        summary += ["p_best_se", "p_best_low", "p_best_high"]
    tables = {
        "summary": summary,
        "short_list": ["options", "size", "probability"],
        "leave_one_out": ["option", "rating", "count", "mean_without", "winner", "changes"],
        "new_rating": ["option", "direction", "rating", "on_scale", "winner", "worth"],
        "sweep": _SWEEP,
        "switches": _SWITCHES,
    }
    if scenario.learns:
        tables["prior"] = _PRIOR
    if scenario.agent:
        summary += ["certainty_equivalent"]
        tables |= attitudes.COLUMNS
    if scenario.levels is not None:
        tables["models"] = _MODELS
    if scenario.sweep:
        tables["extremes"] = _EXTREMES
    if scenario.cross:
        tables["crossed"] = [*scenario.cross, *scenario.crossed_columns]
    if scenario.gibbs:
        summary += ["gibbs_mean", "gibbs_se", "rhat_mu", "rhat_variance", "gibbs_z"]
        tables["trace"] = ["option", "chain", "step", "mu", "variance"]
    return tables


def tabulate(scenario: Scenario, outcomes: Iterable[tuple[Any, Any]]) -> Result:
    sample = scenario.sample
    simulated = list(outcomes)
    law = next_rating(scenario)
    summary = pd.DataFrame({"option": sample.options, "n": sample.n} | _criteria(scenario, law))
    if isinstance(law, StudentT):
        summary = summary.assign(**_normal_columns(scenario))
    else:
        summary = summary.assign(**(_drawn_columns(simulated[0][1]) if simulated else _undrawn_columns(law)))
    if scenario.learns:
        ends = ["mu_low", "mu_high"]  # options with the same ratings share their draws
        summary[ends] = summary.groupby(["n", *CRITERIA])[ends].transform("mean")
        summary["p_off_scale"] = 0.0
    summary["average"] = np.where(sample.n > 0, sample.average, np.nan)
    if draws := draw_count(scenario):
        summary = summary.assign(**share_interval("p_best", summary.p_best, draws))
    summary["short_listed"] = listed = short_list(summary.p_best.to_numpy())
    means = summary["mean"].to_numpy()
    weights = _prior_weights(scenario)
    tables = {
        "summary": summary,
        "short_list": pd.DataFrame(
            [
                {
                    "options": len(listed),
                    "size": listed.sum(),
                    "probability": min(summary.p_best[listed].sum(), 1),
                }
            ]
        ),
        "leave_one_out": fragility.leave_one_out(sample, means, weights),
        "new_rating": fragility.new_rating(sample, law, weights, scenario.scale.ends),
        "sweep": _sweep(scenario),
        "switches": _switches(scenario),
    }
    if scenario.learns:
        tables["prior"] = _prior(scenario)
    if scenario.agent:
        lottery = partial(law.lottery, ends=scenario.scale.ends) if isinstance(law, StudentT) else law.lottery
        lotteries = map(lottery, range(len(means)))
        summary["certainty_equivalent"] = list(map(scenario.agent.certainty_equivalent, lotteries))
        tables |= attitudes.tables(summary, lottery, scenario.scale.range)
    if scenario.levels is not None:
        tables["models"] = _models(scenario)
    if scenario.sweep:
        tables["extremes"] = _extremes(tables["sweep"])
    if scenario.cross:
        tables["crossed"], _ = scenario.crossed(partial(_best_at, scenario))
    if scenario.gibbs:
        summary = summary.join(_gibbs_columns(scenario, simulated))
        tables["summary"] = summary.assign(gibbs_z=(summary.gibbs_mean - means) / summary.gibbs_se)
        tables["trace"] = _trace(scenario, simulated)
    return Result(tables, list(scenario.reading.notes))


def next_rating(scenario: Scenario, model: str | None = None, **changes: float) -> Law:
    """Each option's posterior predictive law, perhaps under another model or a changed prior."""
    if (model or scenario.law) == "normal":
        return NormalPosterior.after(scenario.sample, scenario.beliefs | changes).next_rating
    return scenario.categorical(**changes)


def _prior_weights(scenario: Scenario) -> np.ndarray:
    """How many ratings each option's prior counts as."""
    if scenario.learns:
        return scenario.learned.weights
    prior = scenario.beliefs
    is_normal = scenario.law == "normal"
    weight = 1 / prior["kappa"] if is_normal else prior["concentration"] * len(scenario.categorical().levels)
    return np.full(len(scenario.sample.options), weight)


def _prior(scenario: Scenario) -> pd.DataFrame:
    learned = scenario.learned
    levels = learned.posterior.levels
    row = [(scenario.sample.n > 0).sum(), len(levels), learned.mean, *learned.weight_at([0.5, 0.025, 0.975])]
    return pd.DataFrame([row], columns=_PRIOR)


def _criteria(scenario: Scenario, law: Law) -> dict[str, Any]:
    return {name: criterion(law, scenario) for name, criterion in CRITERIA.items()}


def _normal_columns(scenario: Scenario) -> dict[str, np.ndarray]:
    posterior = NormalPosterior.after(scenario.sample, scenario.beliefs)
    mu = posterior.mu
    rating = posterior.next_rating
    return {
        "p_best": probability_best(mu),
        "mu_low": mu.quantile(0.025),
        "mu_high": mu.quantile(0.975),
        "p_off_scale": rating.below(scenario.scale.low) + rating.above(scenario.scale.high),
    }


def _undrawn_columns(posterior: CategoricalPosterior) -> dict[str, np.ndarray]:
    mu = MeanLaw.of(posterior)
    return {"p_best": mu.probability_best(), "mu_low": mu.quantile(0.025), "mu_high": mu.quantile(0.975)}


def _drawn_columns(drawn: Draws) -> dict[str, np.ndarray]:
    error = share_error(drawn.p_best, drawn.draws)
    return {"p_best": drawn.p_best, "p_best_se": error, "mu_low": drawn.low, "mu_high": drawn.high}


def _sweep(scenario: Scenario) -> pd.DataFrame:
    parts = [
        pd.DataFrame(
            {"parameter": name, "value": value, "option": scenario.sample.options}
            | _criteria(scenario, next_rating(scenario, None, **{name: value}))
        )
        for name, values in scenario.sweep.items()
        for value in values
    ]
    if not parts:
        return pd.DataFrame(columns=_SWEEP)
    return pd.concat(parts, ignore_index=True)


def _extremes(sweep: pd.DataFrame) -> pd.DataFrame:
    """Each option that is best or worst at some swept value, the first among equals."""
    points = sweep.groupby(["parameter", "value"], sort=False)
    parts = [
        sweep.loc[points[criterion].agg(pick)].assign(criterion=criterion, place=place)
        for criterion in CRITERIA
        for place, pick in {"best": "idxmax", "worst": "idxmin"}.items()
    ]
    spans = pd.concat(parts).groupby(_EXTREMES[:4], sort=False).value.agg(first_value="min", last_value="max")
    return spans.reset_index()


def _best_at(scenario: Scenario, prior: dict[str, float]) -> list[tuple[Any, ...]]:
    """By each criterion, the first of the best options."""
    best = [leaders(scores) for scores in _criteria(scenario, next_rating(scenario, None, **prior)).values()]
    by_mean, *by_others = (scenario.sample.options[each.argmax()] for each in best)
    return [(by_mean, best[0].sum() > 1, *by_others)]


def switching_criteria(scenario: Scenario) -> list[str]:
    """A categorical quantile moves in whole steps and mostly ties, so it has no point of change."""
    return [name for name in CRITERIA if (scenario.law, name) != ("categorical", "quantile")]


def _switches(scenario: Scenario) -> pd.DataFrame:
    rows = []
    options = scenario.sample.options
    for name, values in scenario.sweep.items():
        grid = refined(values, geometric=name != "m")
        for criterion in switching_criteria(scenario):

            def scores(value: float, name: str = name, criterion: str = criterion) -> np.ndarray:
                return CRITERIA[criterion](next_rating(scenario, None, **{name: value}), scenario)

            rows += [
                (name, criterion, switch.value, options[switch.before], options[switch.after])
                for switch in find_switches(scores, grid)
            ]
    return pd.DataFrame(rows, columns=_SWITCHES)


def _models(scenario: Scenario) -> pd.DataFrame:
    """The best options under each model, a row for each of them."""
    rows = [
        (model, criterion, scenario.sample.options[option], scores[option])
        for model in SWEEPABLE
        for criterion, scores in _criteria(scenario, next_rating(scenario, model)).items()
        for option in np.flatnonzero(leaders(scores))
    ]
    table = pd.DataFrame(rows, columns=_MODELS)
    if scenario.learns:  # nobody asked for the normal model, whose quantile can leave the scale
        table.loc[table.criterion == "quantile", "value"] = table.value.clip(*scenario.scale.ends)
    return table


def _gibbs_columns(scenario: Scenario, simulated: list[tuple[ChainBlock, ChainOutcome]]) -> pd.DataFrame:
    options = len(scenario.sample.options)
    estimates = np.concatenate([outcome.estimates for _, outcome in simulated]).reshape(options, -1)
    rhat = np.array([outcome.rhat for block, outcome in simulated if block.first_chain == 0])
    has_variance = NormalPosterior.after(scenario.sample, scenario.beliefs).alpha > 1
    return pd.DataFrame(
        {
            "gibbs_mean": estimates.mean(axis=1),
            "gibbs_se": np.where(has_variance, standard_error(estimates, axis=1), np.inf),
            "rhat_mu": rhat[:, 0],
            "rhat_variance": rhat[:, 1],
        }
    )


def _trace(scenario: Scenario, simulated: list[tuple[ChainBlock, ChainOutcome]]) -> pd.DataFrame:
    paths = np.array([outcome.trace for block, outcome in simulated if block.first_chain == 0])
    _, _, chains, steps = paths.shape
    index = pd.MultiIndex.from_product(
        [scenario.sample.options, range(1, chains + 1), range(steps)], names=["option", "chain", "step"]
    )
    return pd.DataFrame({"mu": paths[:, 0].ravel(), "variance": paths[:, 1].ravel()}, index).reset_index()
