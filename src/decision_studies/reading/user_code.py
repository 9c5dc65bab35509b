"""A function or class in the user's own Python file, named as "file.py:name"."""

import ast
import sys
import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, PlainValidator

from decision_studies.core.sources import digest
from decision_studies.settings.errors import Mistake, quote, unknown
from decision_studies.settings.scope import current_scope
from decision_studies.settings.values import Number, to_file


@dataclass(frozen=True)
class UserCode:
    file: Path
    name: str
    files: frozenset[Path]
    """The file, and the files beside it that it imports."""

    def __str__(self) -> str:
        return f"{self.file}:{self.name}"

    @cached_property
    def definition(self) -> Any:
        """The named object, from the files as they are now."""
        module = types.ModuleType(f"user_code_{digest([str(self.file)])}")
        module.__file__ = str(self.file)
        for name, loaded in list(sys.modules.items()):
            if Path(vars(loaded).get("__file__") or "") in self.files if loaded else False:
                del sys.modules[name]
        sys.modules[module.__name__] = module
        usual_path, usual_bytecode = sys.path[:], sys.dont_write_bytecode
        # Cached bytecode misses an edit made within a second of the last.
        sys.path[:], sys.dont_write_bytecode = [str(self.file.parent), *sys.path], True
        try:
            with self.blamed():
                exec(compile(self.file.read_bytes(), self.file, "exec"), vars(module))
        finally:
            sys.path[:], sys.dont_write_bytecode = usual_path, usual_bytecode
        if self.name not in vars(module):
            public = [name for name, value in vars(module).items() if callable(value)]
            raise Mistake(f"{self.file.name}: {unknown('name', self.name, public)}")
        return vars(module)[self.name]

    def explain(self, error: BaseException) -> str:
        """An error, at the last line of the user's own that it passed through."""
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename) in self.files]
        cause = f"{type(error).__name__}: {error}"
        if not own:
            return f"{self.file.name}:{self.name}: {cause}"
        return f"{Path(own[-1].filename).name}, line {own[-1].lineno}, at `{own[-1].line}`: {cause}"

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn whatever the user's code raises into one message with their file and line."""
        try:
            yield
        except Mistake:
            raise
        except (Exception, SystemExit) as error:
            raise Mistake(self.explain(error)) from error


def _with_local_imports(file: Path) -> frozenset[Path]:
    found, waiting = set(), [file]
    while waiting:
        if (current := waiting.pop()) in found:
            continue
        found.add(current)
        try:
            tree = ast.parse(current.read_bytes())
        except SyntaxError as error:
            raise Mistake(f"{current.name}, line {error.lineno}: SyntaxError: {error.msg}") from None
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]:
                    if top := name.partition(".")[0]:
                        waiting += filter(Path.is_file, [file.parent / f"{top}.py"])
                        waiting += (file.parent / top).rglob("*.py")
    return frozenset(found)


def _locate(given: object) -> UserCode:
    path, _, name = str(given).strip().rpartition(":")
    if not path or not name.isidentifier():
        raise Mistake(f'should look like "file.py:name"; got {quote(given)}')
    file = to_file(Path(path))
    code = UserCode(file, name, _with_local_imports(file))
    current_scope().used_files.update(code.files)
    return code


Source = Annotated[UserCode, PlainValidator(_locate, json_schema_input_type=str)]
Option = Annotated[Number, AfterValidator(lambda value: int(value) if value.is_integer() else value)]
"""A number for the user's code. A whole one is an integer, since it may be a count or an index."""
