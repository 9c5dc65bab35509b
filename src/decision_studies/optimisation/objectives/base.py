"""What every objective has."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from decision_studies.core.streams import stream
from decision_studies.optimisation.model.problem import Problem, box_problem
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.kinds import Kind
from decision_studies.settings.values import Count, NonNegative, Number, Positive

MOST_INPUTS = 50
MOST_EVALUATIONS = 1_000
LARGEST_VALUE = 1e300  # so that differences and sums of values stay finite
MOST_SHIFT = 0.25


def check_interval(ends: list[float]) -> list[float]:
    if len(ends) != 2 or not 0 <= ends[1] - ends[0] < np.inf:
        raise Mistake(f"should be [low, high], with low no greater than high; got {quote(ends)}")
    return ends


Interval = Annotated[list[Number], AfterValidator(check_interval)]
Evaluations = Annotated[Count, Field(le=MOST_EVALUATIONS)]
Goal = Annotated[
    Literal["minimise", "maximise"], BeforeValidator(lambda given: str(given).replace("mize", "mise"))
]
SIGNS = {"minimise": 1.0, "maximise": -1.0}


class Objective(Kind):
    initial: Evaluations | None = None
    """The size of the starting design, in place of the scenario's."""
    budget: Evaluations | None = None
    """The number of evaluations, in place of the scenario's."""
    noise_sd: Annotated[NonNegative, Field(le=LARGEST_VALUE)] = 0
    """The standard deviation of normal noise added to each evaluation. The model has to learn it."""
    target: Positive | None = None
    """The regret that counts as good enough. The default is 0.1% of the median regret of the starting
    designs or, for a table, whatever puts a design in its top 1%."""

    # A block states the sizes in force.
    not_simulated: ClassVar[tuple[str, ...]] = ("label", "target", "initial", "budget")

    @property
    def names(self) -> list[str]:
        """Of the inputs."""
        raise NotImplementedError

    @property
    def sign(self) -> float:
        return SIGNS[getattr(self, "goal", "minimise")]

    def problem(self, seed: int, repeat: int) -> Problem:
        raise NotImplementedError


def numbered(dimension: int) -> list[str]:
    return [f"x{index + 1}" for index in range(dimension)]


class Formula(Objective):
    """A standard test function. It gives its `formula`, and the three facts below.

    One that has a `dimension` gives a single interval and a single coordinate, which hold for every input.
    """

    domain: ClassVar[list[tuple[float, float]]]
    minimum: ClassVar[float]
    minimisers: ClassVar[list[tuple[float, ...]]]
    most_shift: ClassVar[float] = MOST_SHIFT

    shift: bool = False
    """Move the function at random in each repeat, by up to a quarter of each range."""

    def formula(self, x: np.ndarray) -> float:
        raise NotImplementedError

    @property
    def names(self) -> list[str]:
        return numbered(getattr(self, "dimension", len(self.domain)))

    def problem(self, seed: int, repeat: int) -> Problem:
        dimension = len(self.names)
        bounds = np.broadcast_to(np.array(self.domain, float), (dimension, 2))
        widths = bounds[:, 1] - bounds[:, 0]
        optima = (np.array(self.minimisers) - bounds[:, 0]) / widths
        move = np.zeros(dimension)
        if self.shift:
            least = np.maximum(-optima[0], -self.most_shift)
            most = np.minimum(1 - optima[0], self.most_shift)
            move = stream(seed, "shift", repeat).uniform(least, most)
        optima = optima + move
        return box_problem(
            self.names,
            bounds,
            lambda x: float(self.formula(x - move * widths)),
            minimum=self.minimum,
            minimisers=optima[((optima >= 0) & (optima <= 1)).all(1)],
        )
