"""A Python of its own for the user's code: its working directory, its import path and its modules."""

import importlib
import os
import pkgutil
import sys
from itertools import islice
from pathlib import Path
from types import ModuleType

from decision_studies.core.sources import PACKAGE
from decision_studies.inputs.own_files import is_users
from decision_studies.inputs.trail import Trail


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
        self._no_bytecode = True
        self._depth = 0
        importlib.invalidate_caches()
        neighbours = {module.name for module in pkgutil.iter_modules(homes)}
        neighbours -= {file.stem, PACKAGE.name, "__main__", *sys.builtin_module_names}
        # Whatever else is loaded under a neighbour's name must make way for it.
        self._names = neighbours | {name for name in sys.modules if name.partition(".")[0] in neighbours}

    def __enter__(self) -> None:
        """A policy enters twice a round, so this is kept short."""
        self._depth += 1
        if self._depth > 1:
            return
        self._swap_surroundings()
        self._displaced = {name: sys.modules.pop(name) for name in self._names & sys.modules.keys()}
        sys.modules.update(self._modules)
        self._loaded_before = len(sys.modules)
        self.trail.follow()

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        self.trail.leave()
        if len(sys.modules) > self._loaded_before:
            for name, module in list(islice(sys.modules.items(), self._loaded_before, None)):
                self._claim(name, module)
        for name in self._modules:
            sys.modules.pop(name, None)
        sys.modules.update(self._displaced)
        self._swap_surroundings()

    def _swap_surroundings(self) -> None:
        """Trades the process's working directory and import settings for those that are waiting."""
        try:
            here = os.getcwd()  # noqa: PTH109
        except FileNotFoundError:  # the code stepped into a temporary folder, and deleted it
            os.chdir(here := str(self._folder))
        if here != self._directory:
            os.chdir(self._directory)
        self._directory = here
        self._path, sys.path = sys.path, self._path
        self._no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, self._no_bytecode

    def _claim(self, name: str, module: ModuleType) -> None:
        """Takes a newly imported module for its own, unless it is installed and so the same for everyone."""
        spec = getattr(module, "__spec__", None)
        if spec is None:
            return
        places = [spec.origin] if spec.has_location else list(spec.submodule_search_locations or [])
        if any(is_users(Path(place).absolute(), self._folder) for place in places):
            self._modules[name] = module
            self._names.add(name)
            if spec.has_location:  # a compiled extension is loaded with no event
                self.trail.reads(spec.origin)
