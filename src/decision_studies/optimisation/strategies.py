"""How to choose the next point. Each class here is a `kind` of strategy, by being defined.

Their order sets their colours, and the first two match their namesakes among the bandit policies.

Inside, every problem is a minimisation, and outputs are standardised to mean 0 and sd 1.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator
from scipy import special

from decision_studies.inputs.user_code import Option, OwnCode, Source
from decision_studies.optimisation.model.acquisition import Acquisition, State
from decision_studies.optimisation.model.gp.fantasies import fantasies
from decision_studies.optimisation.model.gp.paths import PosteriorPath
from decision_studies.optimisation.model.gp.posterior import Evaluation, Posterior
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.kinds import Kind
from decision_studies.settings.values import Count, NonNegative, Probability, to_number

# A score is differentiated by central differences in the mean and the sd, with steps of this many sds.
_NUDGE = 1e-4
_MEAN_NUDGES = _NUDGE * np.array([[0], [1], [-1], [0], [0]])
_SD_NUDGES = 1 + _NUDGE * np.array([[0], [0], [0], [1], [-1]])
_DIFFERENCES = np.array([[0, 1, -1, 0, 0], [0, 0, 0, 1, -1]]) / (2 * _NUDGE)
DELTA = 0.1  # the chance that GP-UCB's bound may fail
MOST_IN_A_BATCH = 100
MINIMA = 10
_FAR = 1e4  # sds, past which differences of squares are lost to rounding
_HUGE = 1e200  # stands in for an infinite score, which has no differences


class Strategy(Kind):
    """A strategy defines `score`, or else the whole `acquisition`."""

    batch: Annotated[Count, Field(le=MOST_IN_A_BATCH)] = 1
    """In a comparison, how many points it chooses before it sees any of their values."""

    uses_model: ClassVar[bool] = True

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        raise NotImplementedError

    def acquisition(self, posterior: Posterior, levels: np.ndarray, state: State) -> Acquisition:
        return _scoring(posterior, lambda mean, sd: self.score(mean, sd, state))


def _scoring(posterior: Posterior, score: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Acquisition:
    def finely(points: np.ndarray) -> Evaluation:
        mean, sd, chain = posterior.predict(points)
        scores = score((mean + sd * _MEAN_NUDGES).ravel(), (sd * _SD_NUDGES).ravel()).reshape(5, -1)
        return scores[0], lambda: chain(*_DIFFERENCES @ scores / sd)

    # It must not call itself: a cycle would keep every step's posterior until the collector next runs.
    def evaluate(points: np.ndarray, rough: bool) -> Evaluation:
        if not rough:
            return finely(points)
        mean, sd, _ = posterior.predict(points)
        return score(mean, sd), lambda: finely(points)[1]()

    return evaluate


def theorem_beta(evaluation: Any, points: float) -> Any:
    """Of Theorem 1 in Srinivas et al. (2010), on a finite set of points."""
    return np.sqrt(2 * (np.log(points) + np.log(evaluation**2 * np.pi**2 / (6 * DELTA))))


def _beta(given: object) -> object:
    if given in ("srinivas", "theorem"):
        return given
    with suppress(Mistake):
        if (beta := to_number(given)) >= 0:
            return beta
        given = beta
    raise Mistake(f"should be at least 0, a parameter's name, theorem or srinivas; got {quote(given)}")


class GpUcb(Strategy):
    """The confidence bound −μ + βσ (Srinivas et al. 2010, whose √β is this β)."""

    kind: Literal["gp_ucb"] = "gp_ucb"
    known_as = "GP-UCB"
    beta: Annotated[
        float | Literal["theorem", "srinivas"], BeforeValidator(_beta, json_schema_input_type=float | str)
    ] = 2
    """The weight on σ, or a schedule with δ = 0.1. `theorem` is that of their Theorem 1, β² = 2 log(N t²
    π²/6δ), for N points; a continuous input counts as 100. `srinivas` is β² = 2 log(t^(d/2 + 2) π²/3δ), which
    despite the name comes from the tutorial of Brochu, Cora and de Freitas (2010)."""

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        if self.beta == "theorem":
            return theorem_beta(state.evaluation, state.space.size) * sd - mean
        if self.beta != "srinivas":
            return self.beta * sd - mean
        growth = (state.dimension / 2 + 2) * np.log(state.evaluation)
        return np.sqrt(2 * (growth + np.log(np.pi**2 / 0.3))) * sd - mean


class Thompson(Strategy):
    """Thompson sampling: the minimiser of one continuous path drawn from the posterior."""

    kind: Literal["thompson"] = "thompson"
    known_as = "Thompson sampling"

    def acquisition(self, posterior: Posterior, levels: np.ndarray, state: State) -> Acquisition:
        path = PosteriorPath(posterior, levels, np.random.default_rng(state.seed))

        def evaluate(points: np.ndarray, rough: bool) -> Evaluation:
            values, gradient = path(points, rough)
            return -values, lambda: -gradient()

        return evaluate


class ExpectedImprovement(Strategy):
    """Expected improvement, (f* − μ)Φ(g) + σφ(g) with g = (f* − μ)/σ (Jones et al. 1998).

    Its logarithm is maximised, since EI itself underflows (Ament et al. 2023). Under noise f* is unknown, so
    EI is averaged over what the values so far may truly be (Letham et al. 2019).
    """

    kind: Literal["ei"] = "ei"
    known_as = "expected improvement"

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        # With h(g) = gΦ(g) + φ(g), EI = σh(g) and h(g) = max(g, 0) + h(−|g|). Far out, h(−a)/φ(a) is lost
        # to cancellation, and its lower bound 1/(a² + 3) is exact to rounding.
        g = (state.best - mean) / sd
        a = np.abs(g)
        square = g * g
        ratio = np.maximum(1 - np.sqrt(np.pi / 2) * a * special.erfcx(a * np.sqrt(0.5)), 1 / (square + 3))
        tail = np.log(ratio) - (square + np.log(2 * np.pi)) / 2
        return np.log(sd) + np.logaddexp(tail, np.log(g, out=np.full(g.shape, -np.inf), where=g > 0))

    def acquisition(self, posterior: Posterior, levels: np.ndarray, state: State) -> Acquisition:
        if not state.noisy:
            return super().acquisition(posterior, levels, state)
        truths, exact = fantasies(posterior, np.random.default_rng(state.seed))
        predict = exact.predictor(truths - truths[:, state.contenders].min(1, keepdims=True))
        from_best = replace(state, best=0.0)

        def evaluate(points: np.ndarray, rough: bool) -> Evaluation:
            means, sd, chain = predict(points)
            scores = self.score(means, sd[:, None], from_best)
            top = scores.max(1, keepdims=True)
            shares = np.exp(scores - top)
            total = shares.sum(1, keepdims=True)

            def gradient() -> np.ndarray:
                g = np.maximum(-means / sd[:, None], -_FAR)
                unit = self.score(-g, np.ones(1), from_best) + np.log(sd[:, None] * total)
                by_means = -shares * np.exp(special.log_ndtr(g) - unit)
                by_sd = shares * np.exp(-(g**2 + np.log(2 * np.pi)) / 2 - unit)
                return chain(by_means, by_sd.sum(1))

            return (top + np.log(total / len(truths)))[:, 0], gradient

        return evaluate


class Random(Strategy):
    """Uniform random search. The model serves only to choose the point that it hands over."""

    kind: Literal["random"] = "random"
    known_as = "random search"
    uses_model: ClassVar[bool] = False


class ProbabilityOfImprovement(Strategy):
    """The probability of improvement, Φ((f* − ξ − μ)/σ) (Kushner 1964)."""

    kind: Literal["pi"] = "pi"
    known_as = "probability of improvement"
    xi: NonNegative = 0.05
    """The least improvement that counts, in standard deviations of the values seen. Much less, and the
    search creeps down the first slope that it finds."""

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        return (state.best - self.xi - mean) / sd


class Exploit(Strategy):
    """Pure exploitation: the lowest posterior mean."""

    kind: Literal["exploit"] = "exploit"
    known_as = "pure exploitation"

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        return -mean


class Explore(Strategy):
    """Pure exploration: the highest posterior standard deviation."""

    kind: Literal["explore"] = "explore"
    known_as = "pure exploration"

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        return sd


class MaxValueEntropy(Strategy):
    """Max-value entropy search: what a value would tell about the minimum (Wang and Jegelka 2017).

    Its minima come from a Gumbel law, fitted to the quartiles of the least of many independent values.
    """

    kind: Literal["mes"] = "mes"
    known_as = "max-value entropy search"

    def acquisition(self, posterior: Posterior, levels: np.ndarray, state: State) -> Acquisition:
        rng = np.random.default_rng(state.seed)
        points = np.vstack([posterior.points, state.space.candidates(rng)[:1000]])
        minima = gumbel_minima(*posterior.predict(points)[:2], (np.arange(MINIMA) + rng.random()) / MINIMA)
        return _scoring(posterior, partial(log_information, np.minimum(minima, state.best)))


def gumbel_minima(mean: np.ndarray, sd: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """The values that the least of these normal values stays above with these chances."""
    quartiles = np.log([0.25, 0.5, 0.75])
    low = np.full(3, (mean - 6 * sd).min())
    high = np.full(3, (mean + sd).min())
    for _ in range(20):
        middle = (low + high) / 2
        is_above = special.log_ndtr((mean - middle[:, None]) / sd).sum(1) > quartiles
        low = np.where(is_above, middle, low)
        high = np.where(is_above, high, middle)
    reduced = np.log(-quartiles)
    return low[1] + (low[0] - low[2]) / (reduced[0] - reduced[2]) * (np.log(-np.log(levels)) - reduced[1])


def log_information(minima: np.ndarray, mean: np.ndarray, sd: np.ndarray) -> np.ndarray:
    """The logarithm of the mean over the minima of γφ(γ)/2Φ(γ) − log Φ(γ), with γ = (μ − minimum)/σ."""
    g = np.clip((mean[:, None] - minima) / sd[:, None], -30, _FAR)
    near = np.minimum(g, 30)  # further out it underflows, and falls as φ does
    log_chance = special.log_ndtr(near)
    gains = near / 2 * np.exp(-(near**2 + np.log(2 * np.pi)) / 2 - log_chance) - log_chance
    return np.logaddexp.reduce(np.log(gains) - (g**2 - near**2) / 2, axis=1) - np.log(len(minima))


class EpsilonGreedy(Strategy):
    """The lowest posterior mean or, with chance ε, a random point (De Ath et al. 2021)."""

    kind: Literal["epsilon_greedy"] = "epsilon_greedy"
    known_as = "ε-greedy"
    epsilon: Probability = 0.1
    """The chance of a random point."""

    def acquisition(self, posterior: Posterior, levels: np.ndarray, state: State) -> Acquisition:
        if np.random.default_rng(state.seed).random() >= self.epsilon:
            return Exploit().acquisition(posterior, levels, state)
        # All points tie, and ties go by chance.
        return lambda points, rough: (np.zeros(len(points)), lambda: np.zeros(points.shape))


class Custom(OwnCode, Strategy):
    """Your own acquisition function, `name(mean, sd, state)`, which returns a score for each point."""

    kind: Literal["custom"] = "custom"
    source: Source
    """The function, as "file.py:name" or, in Python, itself."""
    options: dict[str, Option] = {}
    """Values to pass to it by name."""

    @model_validator(mode="after")
    def _try_it(self) -> Self:
        self.score(np.linspace(-1, 1, 7), np.linspace(0.1, 1, 7), State(-1.0, 0.1, 6, 40, 2, 0))
        return self

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        function = self.source.definition
        with self.source.running(), np.errstate(all="ignore"):
            returned = function(mean.copy(), sd.copy(), state, **self.options)
        scores = np.empty(0)
        with suppress(TypeError, ValueError):
            scores = np.asarray(returned).astype(float, casting="same_kind")
        if scores.shape != mean.shape:
            raise self._mistake(f"should return {len(mean)} numbers, one a point; got {quote(returned)}")
        if np.isnan(scores).any():
            at = np.isnan(scores).argmax()
            raise self._mistake(f"returned nan for mean {mean[at]:g}, sd {sd[at]:g}, best {state.best:g}")
        return np.clip(scores, -_HUGE, _HUGE)

    def _mistake(self, cause: str) -> Mistake:
        return Mistake(f"{self.source.line_of(self.source.definition)}: {self.source.name} {cause}")
