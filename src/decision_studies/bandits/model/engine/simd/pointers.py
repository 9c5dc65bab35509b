"""Compiled functions as arguments. numba would look each one's address up again on every call of the loop."""

from functools import cache
from typing import Any

from numba import extending, types
from numba.core import cgutils
from numba.experimental.function_type import FunctionModel


class PointerType(types.FunctionType):
    """The type of the address of a function with this signature."""


@cache
def address_of(function: Any, kind: PointerType) -> int:
    """Compiles a numba function for the signature, or loads it from the cache."""
    compiled = function.get_compile_result(kind.signature)
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


extending.register_model(PointerType)(FunctionModel)


@extending.unbox(PointerType)
def _unbox_pointer(kind: PointerType, address: Any, c: Any) -> Any:
    native = cgutils.create_struct_proxy(kind)(c.context, c.builder)
    native.jit_addr = c.pyapi.long_as_voidptr(address)
    return extending.NativeValue(native._getvalue())
