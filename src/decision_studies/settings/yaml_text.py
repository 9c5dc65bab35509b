"""YAML with every scalar left as text, so that `007` and `no` survive until a model says what they are."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import yaml

from decision_studies.settings.errors import Mistake, quote

MOST_VALUES = 2_000_000
DEEPEST = 30
_NULLS = ("", "~", "null", "Null", "NULL")
_LINE_WIDTH = 80
_CALL = re.compile(r"\b(min|max)\(")


def load(text: str) -> Any:
    """Dictionaries, lists and text. Only a value left blank, `~` or `null` is None."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as in settings copied from a web page
    try:
        return _Builder(_with_whole_calls(yaml.parse(text, yaml.CSafeLoader))).document()
    except yaml.MarkedYAMLError as error:
        raise Mistake(_explain(error, text.splitlines())) from None
    except yaml.YAMLError as error:
        raise Mistake(str(error).splitlines()[0]) from None


def _with_whole_calls(events: Iterator[Any]) -> Iterator[Any]:
    """Inside [ ] or { }, YAML cuts min(a, b) at its comma. This joins it again."""
    in_mapping = [False]
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            in_mapping.append(isinstance(event, yaml.MappingStartEvent))
        elif isinstance(event, yaml.CollectionEndEvent):
            in_mapping.pop()
        elif isinstance(event, yaml.ScalarEvent) and _is_cut_call(event):
            while event.value.count("(") > event.value.count(")"):
                pieces = [next(events) for _ in range(2 if in_mapping[-1] else 1)]
                if not all(isinstance(piece, yaml.ScalarEvent) for piece in pieces) or "".join(
                    p.value for p in pieces[1:]
                ):
                    raise _at(event, f"a bracket is left open; got {quote(event.value)}")
                event.value += f", {pieces[0].value}"
        yield event


def _is_cut_call(event: Any) -> bool:
    return (
        not event.style
        and event.value.count("(") > event.value.count(")")
        and bool(_CALL.search(event.value))
    )


def _explain(error: Any, lines: list[str]) -> str:
    line = error.problem_mark.line
    began = (
        f" {error.context} that starts on line {error.context_mark.line + 1}" if error.context_mark else ""
    )
    seen = f"; got {quote(lines[line])}" if line < len(lines) else ""
    tabs = "; indent with spaces, not tabs" if "\\t" in seen else ""
    return f"line {line + 1}: {error.problem}{began}{seen}{tabs}"


class _Builder:
    """Builds data from the parser's events, counting what each alias stands for without expanding it."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.size = 0
        self.anchors: dict[str, tuple[Any, int]] = {}

    def document(self) -> Any:
        values = [self.value(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        documents = [value for value in values if value is not None]
        if len(documents) > 1:
            raise Mistake("holds several documents; remove the --- between them")
        return documents[0] if documents else None

    def value(self, event: Any, depth: int) -> Any:
        before = self.size
        if depth > DEEPEST:
            raise _at(event, f"is nested more than {DEEPEST} deep")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise _at(event, f"the alias *{event.anchor} has no finished &{event.anchor} before it")
            value, size = self.anchors[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
            size = 1 + len(event.value) // 100
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self.children()]
            size = 1
        else:
            value = self.mapping(depth + 1)
            size = 1
        self.size += size
        if self.size > MOST_VALUES:
            raise _at(event, f"passes the limit of {MOST_VALUES:,} values, counting what aliases stand for")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.size - before
        return value

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for event in self.children():
            key = self.value(event, depth)
            key = event.value if isinstance(event, yaml.ScalarEvent) else key
            if not isinstance(key, str):
                raise _at(event, f"a key should be a name; got {quote(key)}")
            if key in own:
                raise _at(event, f"the key {quote(key)} is repeated")
            value = self.value(next(self.events), depth)
            if key != "<<" or getattr(event, "style", None):
                own[key] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise _at(event, f"<< should merge a mapping; got {quote(source)}")
                merged = source | merged
        return merged | own


def _at(event: Any, cause: str) -> Mistake:
    return Mistake(f"line {event.start_mark.line + 1}: {cause}")


def dump(data: dict[str, Any], block_depth: int = 1) -> str:
    """YAML that `load` reads back, as a person would lay it out: what fits on a line goes on one."""
    events = [yaml.StreamStartEvent(), yaml.DocumentStartEvent(), *_events(data, block_depth)]
    events += [yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    return yaml.emit(events, Dumper=yaml.Dumper, allow_unicode=True, width=_LINE_WIDTH)


def _events(data: Any, block_depth: int, in_list: bool = False) -> Iterator[yaml.Event]:
    if not isinstance(data, dict | list):
        yield yaml.ScalarEvent(
            None, None, (data not in (*_NULLS, "<<"), True), "null" if data is None else data
        )
        return
    fits = len(str(data).replace("'", "")) <= _LINE_WIDTH * (2 if in_list else 1)
    if isinstance(data, list):
        flat = not any(isinstance(item, dict | list) for item in data)
        yield yaml.SequenceStartEvent(None, None, True, flow_style=fits or flat)
        for item in data:
            yield from _events(item, 0, in_list=True)
        yield yaml.SequenceEndEvent()
    else:
        yield yaml.MappingStartEvent(None, None, True, flow_style=fits and block_depth <= 0)
        for part in chain.from_iterable(data.items()):
            yield from _events(part, block_depth - 1)
        yield yaml.MappingEndEvent()
