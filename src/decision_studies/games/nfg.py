"""Gambit's files of games in normal form, with a list of payoffs or with a list of outcomes."""

import math
import re
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from decision_studies.inputs.text import decode
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.values import to_fraction

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}]|[^\s{}",]+|"', re.DOTALL)


class _Text(str):
    """What stood in quotation marks."""


def read_nfg(path: Path) -> tuple[dict[str, list[str]], np.ndarray]:
    """Each player's actions, and the payoffs by each player's action and then by player."""
    try:
        return _game(_nested(decode(path.read_bytes())[0]))
    except Mistake as mistake:
        raise Mistake(f"{path.name}: {mistake}") from None


def _nested(text: str) -> list[Any]:
    open_lists: list[list[Any]] = [[]]
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word == "{":
            open_lists.append([])
            open_lists[-2].append(open_lists[-1])
        elif word == '"' or (word == "}" and len(open_lists) == 1):
            line = text.count("\n", 0, token.start()) + 1
            raise Mistake(f"the {word} on line {line} has no partner")
        elif word == "}":
            open_lists.pop()
        else:
            open_lists[-1].append(_Text(re.sub(r"\\(.)", r"\1", word[1:-1])) if word[0] == '"' else word)
    if len(open_lists) > 1:
        raise Mistake("a { is never closed")
    return open_lists[0]


def _game(items: list[Any]) -> tuple[dict[str, list[str]], np.ndarray]:
    match [item for item in items if not isinstance(item, _Text)]:  # without the title and the comment
        case ["NFG", "1", "R" | "D", list(players), list(strategies), *body] if (
            len(players) == len(strategies) > 1
        ):
            sizes = [len(own) if isinstance(own, list) else _whole(own) for own in strategies]
        case _:
            raise Mistake('should start as NFG 1 R "title" { two or more players } { their strategies }')
    cells = math.prod(sizes)
    has_outcomes = bool(body) and isinstance(body[0], list)
    wanted = cells if has_outcomes else cells * len(players)
    if not cells or len(body) - has_outcomes != wanted:
        what = "numbers of outcomes" if has_outcomes else "payoffs"
        raise Mistake(
            f"should have {wanted:,} {what}, for {'×'.join(map(str, sizes))} strategies; got "
            f"{len(body) - has_outcomes:,}"
        )
    numbers = _by_outcome(body[0], body[1:], len(players)) if has_outcomes else list(map(to_fraction, body))
    # The first player's strategy changes fastest.
    payoffs = np.array(numbers, object).reshape(*sizes[::-1], -1).transpose(*range(len(sizes))[::-1], -1)
    labels = (
        own if isinstance(own, list) else [""] * size for own, size in zip(strategies, sizes, strict=True)
    )
    return dict(zip(_named(players, "Player "), map(_named, labels), strict=True)), payoffs


def _by_outcome(listed: list[Any], picks: list[Any], players: int) -> list[list[Fraction]]:
    outcomes = [[Fraction(0)] * players]
    for number, outcome in enumerate(listed, start=1):
        if not isinstance(outcome, list) or len(outcome) != players + 1:
            raise Mistake(f"outcome {number} should be a name and {players} payoffs; got {quote(outcome)}")
        outcomes.append(list(map(to_fraction, outcome[1:])))
    if (highest := max(map(_whole, picks))) >= len(outcomes):
        raise Mistake(f"names outcome {highest}, but lists only {len(listed)}")
    return [outcomes[_whole(pick)] for pick in picks]


def _whole(word: object) -> int:
    if not re.fullmatch("[0-9]{1,9}", str(word)):
        raise Mistake(f"should have a whole number in place of {quote(word)}")
    return int(str(word))


def _named(labels: list[Any], stem: str = "") -> list[str]:
    """Gambit allows blank and repeated labels, which then give way to numbers."""
    names = [str(label).strip() for label in labels]
    is_telling = all(names) and len(set(names)) == len(names)
    return (
        names
        if is_telling
        else [f"{stem}{number} {name}".strip() for number, name in enumerate(names, start=1)]
    )
