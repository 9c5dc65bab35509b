"""A Python of its own for the user's code: its working directory, its import path and its modules."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from itertools import islice
from pathlib import Path
from types import ModuleType

from decision_studies.core.sources import PACKAGE
from decision_studies.reading.own_files import is_users
from decision_studies.reading.trail import Trail


class Workspace:
    """Inside it, all is as if `file` were run from `folder`. Outside, none of that shows.

    So two files may each import a `helper` of their own, and `os.chdir` moves nobody else.
    """

    def __init__(self, file: Path, folder: Path) -> None:
        self.trail = Trail(folder)
        self._folder = folder
        self._directory = str(folder)
        homes = list(dict.fromkeys([str(file.parent), str(folder)]))
        self._path = [*homes, *sys.path]
        self._modules: dict[str, ModuleType] = {}
        self._inside = False
        importlib.invalidate_caches()
        neighbours = {module.name for module in pkgutil.iter_modules(homes)}
        neighbours -= {file.stem, PACKAGE.name, "__main__", *sys.builtin_module_names}
        # Whatever else is loaded under a neighbour's name must make way for it.
        self._names = neighbours | {name for name in sys.modules if name.partition(".")[0] in neighbours}

    @contextmanager
    def entered(self) -> Iterator[None]:
        if self._inside:
            yield
            return
        usual = sys.path, sys.dont_write_bytecode
        sys.path, sys.dont_write_bytecode = self._path, True
        self._inside = True
        try:
            with chdir(self._directory), self._own_modules(), self.trail.followed():
                try:
                    yield
                finally:
                    self._directory = os.getcwd()  # noqa: PTH109  (entered in every round)
        finally:
            self._inside = False
            self._path = sys.path
            sys.path, sys.dont_write_bytecode = usual

    @contextmanager
    def _own_modules(self) -> Iterator[None]:
        displaced = {name: sys.modules.pop(name) for name in self._names if name in sys.modules}
        sys.modules.update(self._modules)
        before = len(sys.modules)
        try:
            yield
        finally:
            if len(sys.modules) > before:
                for name, module in list(islice(sys.modules.items(), before, None)):
                    self._claim(name, module)
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update(displaced)

    def _claim(self, name: str, module: ModuleType) -> None:
        """Takes a newly imported module for its own, unless it is installed and so the same for everyone."""
        spec = getattr(module, "__spec__", None)
        if spec is None:
            return
        places = [spec.origin] if spec.has_location else list(spec.submodule_search_locations or [])
        if any(is_users(Path(self._directory, place), self._folder) for place in places):
            self._modules[name] = module
            self._names.add(name)
            if spec.has_location:  # a compiled extension is loaded with no event
                self.trail.reads(spec.origin)
