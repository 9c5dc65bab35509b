"""What every scenario has, whatever its study."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import (
    ModelWrapValidatorHandler,
    PrivateAttr,
    TypeAdapter,
    model_validator,
)

from decision_studies.settings import yaml_text
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, placed, quote
from decision_studies.settings.figures import Figures
from decision_studies.settings.published import Published
from decision_studies.settings.scope import Scope, current_scope
from decision_studies.settings.sweeps import Sweep
from decision_studies.settings.values import AnyNumberOf, Exact, Seed


class _Names(Settings):
    """The part of a scenario that must be read first, since the rest may refer to it."""

    parameters: dict[str, Any] = {}
    sweep: dict[str, Sweep] = {}


def _checked_seed(seed: object) -> int:
    with placed("seed"):
        return TypeAdapter(Seed).validate_python(seed)


class BaseScenario(Settings):
    title: str = ""
    """The heading in the report. The default is the scenario's name."""
    description: str = ""
    """The question that the scenario asks, in Markdown."""
    discussion: str = ""
    """Markdown, shown after the results."""
    featured: bool = False
    """Whether it leads the report's opening, with its main figure."""
    figures: Figures = Figures()
    """The width and font of its PDF figures. A key left out takes the config's."""
    seed: Seed | None = None
    """This scenario's own seed, which wins over the config's and over the `seed` argument of `run`."""
    published: AnyNumberOf[Published] = []
    """Values and claims from papers, to check against the computed ones."""
    parameters: dict[str, Exact] = {}
    """Named numbers. A name, or arithmetic such as `1 - p`, may then stand wherever a number does."""

    named_columns: ClassVar[dict[str, str]] = {}
    """The columns that hold labels, each with the key that lists what is labelled."""
    standard_errors: ClassVar[dict[str, str]] = {}
    """The column that holds a column's standard error, where that is not its own name and `_se`."""

    _given: Mapping[str, Any] = PrivateAttr()
    _scope: Scope = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _validate_in_scope(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(given, Mapping):
            return validate(given)
        named = _Names.model_validate({"parameters": given.get("parameters", {})}).parameters
        with Scope(parameters=named).entered():
            swept = _Names.model_validate({"sweep": given.get("sweep", {})}).sweep
        for name in [*named, *swept]:
            if not name.isidentifier():
                raise Mistake(f"a parameter's name is one word that starts with a letter; got {quote(name)}")
        outer = current_scope()
        firsts = {name: values[0] for name, values in swept.items()}
        scope = Scope(outer.folder, outer.seed, firsts | named, outer.code, outer.frames)
        with scope.entered():
            scenario = validate(given)
        scenario._given = given
        scenario._scope = scope
        return scenario

    @classmethod
    def parse(cls, given: object, seed: int | None = None, folder: Path | None = None) -> Self:
        """Validate a mapping, with paths relative to `folder`, or raise one `Mistake`."""
        outer = Scope(folder or Path.cwd())
        if isinstance(given, str) and ":" in given:
            given = yaml_text.load(given)
        if isinstance(given, cls):
            outer = replace(given._scope, code={}, frames={})
            given = given._given
        if seed is not None:
            outer.seed = _checked_seed(seed)
        scenario = cls.validated(given, outer)
        scenario.check()
        return scenario

    def check(self) -> None:
        """Checks that need the whole scenario, and that `at` need not repeat for each swept value."""

    def check_published(self, columns: Mapping[str, Sequence[str]]) -> None:
        for index, published in enumerate(self.published):
            with placed("published", index):
                published.check(columns)

    def at(self, values: Mapping[str, object]) -> Self:
        """This scenario with some parameters set to other values, and no sweep."""
        given = {key: value for key, value in self._given.items() if key != "sweep"}
        try:
            return self.validated(given | {"parameters": {**self._scope.parameters, **values}}, self._scope)
        except Mistake as mistake:
            setting = ", ".join(f"{name} = {value}" for name, value in values.items())
            raise Mistake(f"{mistake.cause} (when {setting})", *mistake.place) from None

    def names(self, key: str) -> dict[str, str]:
        """For the kinds that a key lists, the name by which a reader meets each label."""
        names = {each.label: each.name for each in getattr(self, key)}
        uses = Counter([*names.values(), *(label for label, name in names.items() if label != name)])
        return {label: name if uses[name] == 1 else label for label, name in names.items()}

    @property
    def job(self) -> str:
        """Which of its study's jobs it asks for, if there are several."""
        return ""

    @property
    def entropy(self) -> int:
        """The seed in force."""
        return self._scope.seed if self.seed is None else self.seed

    @property
    def files(self) -> dict[Path, str]:
        """The user's files and folders that the settings name, each with its state."""
        return self._scope.used_files

    @property
    def code(self) -> list[Any]:
        """The user's functions and classes that the settings name."""
        return list(self._scope.code.values())
