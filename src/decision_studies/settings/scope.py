"""What the values of a scenario can refer to while it is validated, and what they did refer to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from decision_studies.core.sources import current_state

DEFAULT_SEED = 1


@dataclass
class Scope:
    folder: Path = field(default_factory=Path.cwd)
    seed: int = DEFAULT_SEED
    """For a scenario that has none of its own."""
    parameters: Mapping[str, object] = field(default_factory=dict)
    """As they were written, since one may be arithmetic in others."""
    code: dict[object, Any] = field(default_factory=dict)
    """The user's code. All points of a sweep share it, so that it is loaded once."""
    frames: dict[int, Any] = field(default_factory=dict)
    """The user's DataFrames as they were read, shared likewise."""
    degrees: dict[str, int] = field(default_factory=dict)
    """Of each parameter that is used: 1 if every number is linear in it."""
    terms: dict[str, Any] = field(default_factory=dict)
    """Each parameter's value, once it is worked out."""
    used_files: dict[Path, str] = field(default_factory=dict)
    """Each with its state from before it was read, so that an edit made meanwhile shows."""

    def uses(self, path: Path) -> None:
        self.used_files.setdefault(path, current_state(path))

    @contextmanager
    def entered(self) -> Iterator[None]:
        token = _scope.set(self)
        try:
            yield
        finally:
            _scope.reset(token)


_scope: ContextVar[Scope | None] = ContextVar("scope", default=None)


def current_scope() -> Scope:
    return _scope.get() or Scope()
