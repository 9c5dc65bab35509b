"""A policy of the user's own."""

import inspect
from typing import Any, Literal

import numpy as np

from decision_studies.bandits.model.engine.lanes import Rows, as_bits
from decision_studies.bandits.model.engine.protocol import Feedback, Player, Seen
from decision_studies.bandits.policies.base import Policy, Problem, RunContext
from decision_studies.inputs.user_code import Option, OwnCode, Source
from decision_studies.settings.errors import Mistake, quote

_OFFERED = ("arms", "horizon", "rng")


class Custom(OwnCode, Policy):
    """A plain Python class, of which each repeat gets its own instance.

    Its constructor may take any of `arms`, `horizon` and `rng`, and the `options`. `scores(t)` returns a
    number for each arm, and the highest is pulled. `learn(arm, reward)` takes the reward, in its own units.
    """

    kind: Literal["custom"] = "custom"
    source: Source
    """The class, as "file.py:name" or, in Python, itself."""
    options: dict[str, Option] = {}
    """Numbers to pass to its constructor by name. A whole number is passed as an integer."""

    rescaled = False

    def check(self, problem: Problem) -> None:
        super().check(problem)
        if clash := set(self.options) & set(_OFFERED):
            raise Mistake(f"{quote(clash.pop())} is set by the scenario, not by an option", "options")
        made = self.source.definition
        if self._is_factory():
            made = self._instance(problem, 0)
        if not all(callable(getattr(made, name, None)) for name in ("scores", "learn")):
            needed = "a class with the methods scores(self, t) and learn(self, arm, reward)"
            raise Mistake(f"{quote(self.source.name)} should be {needed}", "source")
        self._instance(problem, 0)

    def _is_factory(self) -> bool:
        """Whether it is a function that can be called as the class would be."""
        made = self.source.definition
        if not callable(made) or inspect.isclass(made):
            return False
        return all(
            each.name in (*_OFFERED, *self.options)
            or each.default is not each.empty
            or each.kind is each.VAR_KEYWORD
            for each in inspect.signature(made).parameters.values()
        )

    def seconds_per_pull(self, problem: Problem) -> float:
        return 8e-6 + 3e-7 * problem.arms

    def player(self, problem: Problem, context: RunContext) -> Player:
        keys = as_bits(context.keys[0])[: context.repeats].tolist()
        return Player([self._instance(problem, key) for key in keys], self._score, self._learn)

    def _instance(self, problem: Problem, key: int) -> Any:
        offered = dict(
            zip(_OFFERED, [problem.arms, problem.horizon, np.random.default_rng(key)], strict=True)
        )
        with self.source.running():
            wanted = inspect.signature(self.source.definition).parameters
            takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in wanted.values())
            arguments = {name: value for name, value in offered.items() if takes_all or name in wanted}
            return self.source.definition(**arguments, **self.options)

    def _score(self, instances: list[Any], seen: Seen, t: int, scores: Rows) -> None:
        arms = len(scores)
        with self.source.running():
            for lane, instance in enumerate(instances):
                given = instance.scores(t)
                if (own := np.asarray(given)).shape != (arms,) or own.dtype.kind not in "biuf":
                    raise self._wrong_scores(instance, t, f"a number for each of {arms} arms", given)
                scores.values[:, lane] = own
        if (has_nan := np.isnan(scores.values).any(axis=0)).any():
            lane = int(has_nan.argmax())
            raise self._wrong_scores(
                instances[lane], t, "numbers, and NaN is none", scores.values[:, lane].tolist()
            )

    def _wrong_scores(self, instance: Any, t: int, wanted: str, given: object) -> Mistake:
        place = self.source.line_of(instance.scores)
        return Mistake(f"{place}: scores should return {wanted}; in round {t} it gave {quote(given)}")

    def _learn(self, instances: list[Any], feedback: Feedback) -> None:
        with self.source.running():
            for instance, arm, reward in zip(
                instances, feedback.arm.tolist(), feedback.reward.tolist(), strict=False
            ):
                instance.learn(arm, reward)
