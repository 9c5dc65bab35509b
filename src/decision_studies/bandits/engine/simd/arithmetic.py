"""Operators and functions of lanes."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from decision_studies.bandits.engine import lanes
from decision_studies.bandits.engine.lanes import WIDTH
from decision_studies.bandits.engine.simd.types import (
    FLOATS,
    INT64,
    INTEGERS,
    TRUTHS,
    LanesType,
    convert,
    define,
)

_INSTRUCTIONS = {  # on floats, and on integers
    "add": ("fadd", "add"),
    "sub": ("fsub", "sub"),
    "mul": ("fmul", "mul"),
    "truediv": ("fdiv", ""),
    "and": ("", "and_"),
    "or": ("", "or_"),
    "xor": ("", "xor"),
    "rshift": ("", "lshr"),
    "lshift": ("", "shl"),
}
_COMPARISONS = {"lt": "<", "le": "<=", "eq": "==", "ge": ">=", "gt": ">"}


def _common(*kinds: Any) -> Any:
    """The type in which these are combined."""
    if not any(isinstance(kind, LanesType) for kind in kinds):
        return types.float64
    if any(kind == FLOATS or isinstance(kind, types.Float) for kind in kinds):
        return FLOATS
    return TRUTHS if all(kind in (TRUTHS, types.boolean) for kind in kinds) else INTEGERS


def _converted(context: Any, builder: Any, values: Any, given: Any, wanted: Any) -> list[Any]:
    return [convert(context, builder, *pair, wanted) for pair in zip(values, given, strict=True)]


def _intrinsic(builder: Any, name: str, *values: Any) -> Any:
    kind = values[0].type
    name = f"llvm.{name}.v{WIDTH}f64" if isinstance(kind, ir.VectorType) else f"llvm.{name}.f64"
    function = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(kind, [kind] * len(values)), name
    )
    return builder.call(function, values)


def _binary(function: Any, on_floats: str, on_integers: str, *comparison: str) -> None:
    def typer(*kinds: Any) -> Any:
        kind = _common(*kinds)
        if isinstance(kind, LanesType) and (on_floats if kind == FLOATS else on_integers):
            return TRUTHS if comparison else kind
        return None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = _common(*signature.args)
        instruction = getattr(builder, on_floats if kind == FLOATS else on_integers)
        return instruction(*comparison, *_converted(context, builder, values, signature.args, kind))

    mixed = [(LanesType, types.Number), (types.Number, LanesType)]
    define(function, typer, emit, (LanesType, LanesType), *mixed)


def _unary(function: Any, element: Any, instruction: Callable[[Any, Any, Any], Any]) -> None:
    """For lanes and single numbers alike. `instruction(builder, value, type)` gives the result."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return instruction(builder, values[0], context.get_value_type(signature.return_type))

    define(
        function, lambda x: LanesType(element) if isinstance(x, LanesType) else element, emit, (types.Any,)
    )


def _spread(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return convert(context, builder, values[0], signature.args[0], FLOATS)


def _where(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    choices = _converted(context, builder, values[1:], signature.args[1:], signature.return_type)
    return builder.select(values[0], *choices)


def _multiply_add(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    operands = _converted(context, builder, values, signature.args, signature.return_type)
    return _intrinsic(builder, "fmuladd", *operands)


def _mask(builder: Any, truths: Any) -> Any:
    """One bit for each lane."""
    return builder.zext(builder.bitcast(truths, ir.IntType(WIDTH)), INT64)


def _anywhere(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.icmp_unsigned("!=", _mask(builder, values[0]), INT64(0))


def _first_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(_mask(builder, values[0]), cgutils.false_bit)


def _with_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.insert_element(values[0], values[2], values[1])


for _name, _pair in _INSTRUCTIONS.items():
    _binary(getattr(operator, f"__{_name}__"), *_pair)
    _binary(getattr(operator, f"__i{_name}__"), *_pair)
for _name, _symbol in _COMPARISONS.items():
    _binary(getattr(operator, _name), "fcmp_ordered", "icmp_unsigned", _symbol)

_unary(lanes.sqrt, types.float64, lambda builder, x, kind: _intrinsic(builder, "sqrt", x))
_unary(lanes.whole, types.uint64, lambda builder, x, kind: builder.fptosi(x, kind))
_unary(lanes.as_bits, types.uint64, lambda builder, x, kind: builder.bitcast(x, kind))
_unary(lanes.as_float, types.float64, lambda builder, x, kind: builder.bitcast(x, kind))
define(lanes.spread, lambda number: FLOATS, _spread, (types.Number,))
define(lanes.where, _common, _where, (types.Any,) * 3)
define(lanes.multiply_add, _common, _multiply_add, (types.Any,) * 3)
define(lanes.anywhere, lambda truths: types.boolean, _anywhere, (LanesType,))
define(lanes.first_lane, lambda truths: types.intp, _first_lane, (LanesType,))
define(lanes.with_lane, lambda *kinds: FLOATS, _with_lane, (LanesType, types.Integer, types.Float))
