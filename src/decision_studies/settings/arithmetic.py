"""Arithmetic on numbers and parameters, exact wherever its value is rational. Nothing is ever executed."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np

from decision_studies.settings.errors import Mistake, quote, unknown

LONGEST_TEXT = 1000
MOST_BITS = 20_000  # of a fraction. Past them, a value is rounded to a float
# The exponent is short so that 1e999999999 is refused instead of being computed.
DECIMAL = r"(?:\d+(?:_\d+)*\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
_ATOM = re.compile(rf"{DECIMAL}|[^\W\d]\w*")
_PUNCTUATION = frozenset("+-*/(), \t\n")


class Term(NamedTuple):
    value: Any
    """A fraction, or an array of floats."""
    degrees: Mapping[str, int] = {}
    """For each parameter that it depends on: 1 if linearly, and otherwise more."""


def _root(value: Fraction, degree: int) -> Fraction | None:
    """If it is rational."""
    if value < 0 or degree > 64:
        return None
    root = Fraction(*(_whole_root(part, degree) for part in value.as_integer_ratio()))
    return root if root**degree == value else None


def _whole_root(whole: int, degree: int) -> int:
    """Rounded down, by Newton's method from above."""
    root = 1 << -(-whole.bit_length() // degree)
    while root**degree > whole:
        root = ((degree - 1) * root + whole // root ** (degree - 1)) // degree
    return root


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Fraction, exponent: Fraction) -> Fraction | float:
    """The size is judged first, so a huge power costs nothing."""
    root = base if exponent.denominator == 1 else _root(base, exponent.denominator)
    if root is not None and abs(exponent.numerator) * _bits(root) <= MOST_BITS:
        return root**exponent.numerator
    return math.pow(base, exponent)


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": lambda first, *others: min([first, *others]),
    "max": lambda first, *others: max([first, *others]),
    "abs": abs,
    "exp": math.exp,
    "log": math.log,
    "sqrt": lambda value: _power(value, Fraction(1, 2)),
}
_ON_ARRAYS: dict[Any, Callable[..., Any]] = {
    _power: np.power,
    FUNCTIONS["min"]: lambda *values: reduce(np.minimum, values),
    FUNCTIONS["max"]: lambda *values: reduce(np.maximum, values),
    math.exp: lambda value: np.exp(value),
    math.log: lambda value: np.log(value),
    FUNCTIONS["sqrt"]: lambda value: np.sqrt(value),
}


@lru_cache(maxsize=4096)
def _parsed(text: str) -> tuple[ast.expr, list[str]]:
    """Python's parser sees only a slot for each number and name, so 010 and `lambda` are safe in it."""
    atoms = _ATOM.findall(text)
    if not set(_ATOM.sub("", text)) <= _PUNCTUATION:
        raise SyntaxError
    slots = iter(range(len(atoms)))
    code = _ATOM.sub(lambda atom: f" _{next(slots)} ", text)
    return ast.parse(" ".join(code.split()), mode="eval").body, atoms


def names_of(text: str) -> list[str]:
    return [atom for atom in _ATOM.findall(text) if atom.isidentifier()]


def evaluate(text: str, parameter: Callable[[str], Term]) -> Term:
    """The value of arithmetic such as `1 - p`, or else one `Mistake`.

    Args:
        text: Numbers and names, with `+ - * / **`, brackets and the `FUNCTIONS`.
        parameter: Gives what a name stands for.
    """
    if len(text) > LONGEST_TEXT:
        raise Mistake(f"should be a number, or arithmetic of at most {LONGEST_TEXT:,} characters")
    try:
        return _term(*_parsed(text), parameter)
    except Mistake:
        raise
    except (SyntaxError, TypeError):
        cause = "should be a number (write a power with **)" if "^" in text else "should be a number"
    except ZeroDivisionError:
        cause = "should be a number, but divides by zero"
    except OverflowError:
        cause = "is too large"
    except ValueError:
        cause = "should be a number, but has no real value"
    except (RecursionError, MemoryError):
        cause = "is nested too deeply"
    raise Mistake(f"{cause}; got {quote(text)}")


def _term(node: ast.expr, atoms: list[str], parameter: Callable[[str], Term]) -> Term:
    match node:
        case ast.Name(slot):
            atom = atoms[int(slot[1:])]
            return parameter(atom) if atom.isidentifier() else Term(Fraction(atom))
        case ast.UnaryOp(sign, operand):
            function, operands = _OPERATORS[type(sign)], [operand]
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            function, operands = _OPERATORS[type(sign)], [left, right]
        case ast.Call(ast.Name(slot), operands, []) if atoms[int(slot[1:])].isidentifier():
            if (name := atoms[int(slot[1:])]) not in FUNCTIONS:
                raise Mistake(f"should be a number, but calls an {unknown('function', name, FUNCTIONS)}")
            function = FUNCTIONS[name]
        case _:
            raise SyntaxError
    terms = [_term(operand, atoms, parameter) for operand in operands]
    value = _applied(function, [term.value for term in terms])
    names = {name for term in terms for name in term.degrees}
    return Term(
        value, {name: _degree(function, [term.degrees.get(name, 0) for term in terms]) for name in names}
    )


def _applied(function: Callable[..., Any], values: list[Any]) -> Any:
    if all(isinstance(value, Fraction) for value in values):
        value = function(*values)
        return Fraction(repr(float(value))) if isinstance(value, float) or _bits(value) > MOST_BITS else value
    with np.errstate(all="ignore"):  # the caller names the place of what is not finite
        return _ON_ARRAYS.get(function, function)(*(np.asarray(value, float) for value in values))


def _degree(function: Callable[..., Any], degrees: list[int]) -> int:
    if function in (operator.add, operator.sub, operator.neg, operator.pos):
        return max(degrees)
    if function is operator.mul or (function is operator.truediv and not degrees[1]):
        return sum(degrees)
    return 2
