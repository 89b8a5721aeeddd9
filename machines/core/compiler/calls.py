"""Teaches numba to call marked functions by their annotations, and to read enumerations as ints.

A call needs only the callee's signature, so each function is compiled once, by itself.
"""

import enum
import functools
import inspect
from types import FunctionType
from typing import Any

from numba.core import cgutils, imputils, types
from numba.core.datamodel import models, register_default
from numba.core.registry import cpu_target
from numba.core.typeconv import Conversion
from numba.core.typing import signature, templates
from numba.core.typing.typeof import typeof_impl

from machines.core.compiler.pointers import INT, numba_type
from machines.core.compiler.units import signature_of
from machines.core.jit import Marked, marking_of


@functools.cache
def numba_signature(marked: Marked) -> Any:
    declared = signature_of(marked)
    call = signature(numba_type(declared.result), *map(numba_type, declared.parameters))
    return call.replace(pysig=inspect.signature(marked.function))


def declare(context: Any, module: Any, marked: Marked) -> Any:
    call = numba_signature(marked)
    prototype = context.call_conv.get_function_type(call.return_type, call.args)
    function = cgutils.get_or_insert_function(module, prototype, marked.symbol)
    if marked.is_rare:
        function.attributes.add("cold")
    return function


def _emit_call(marked: Marked, context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    """numba's convention: pointers for the result and for a failure go in, a status comes out."""
    with builder.goto_entry_block():  # numba's `alloca_once` would clear it on the hot path
        result = builder.alloca(context.call_conv.get_return_type(call.return_type).pointee)
    packed = context.get_arg_packer(call.args).as_arguments(builder, arguments)
    function = declare(context, builder.module, marked)
    status = builder.call(function, [result, builder.function.args[1], *packed])
    with cgutils.if_unlikely(builder, builder.icmp_signed(">", status, status.type(0))):
        builder.ret(status)
    if call.return_type == types.none:
        return context.get_dummy_value()
    return context.get_returned_value(builder, call.return_type, builder.load(result))


def _emit_jump_table(marked: Marked, context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    result = cgutils.alloca_once(builder, context.get_value_type(call.return_type), zfill=True)
    done = builder.append_basic_block("done")
    switch = builder.switch(arguments[-1], done)
    for value in range(marked.cases):
        case = builder.append_basic_block(f"case{value}")
        switch.add_case(INT(value), case)
        builder.position_at_end(case)
        given = [*arguments[:-1], INT(value)]
        builder.store(_emit_call(marked, context, builder, call, given), result)
        builder.branch(done)
    builder.position_at_end(done)
    return builder.load(result)


def _accepts(context: Any, declared: Any, given: Any) -> bool:
    conversion = context.can_convert(given, declared)
    # Truncating a float, or an int to a bool, would differ from what Python does.
    return conversion is not None and (conversion != Conversion.unsafe or declared == types.float64)


@functools.cache
def _function_type(marked: Marked) -> Any:
    call = numba_signature(marked)

    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        key = marked

        def generic(self, arguments: Any, keywords: Any) -> Any:
            given = call.pysig.bind(*arguments, **keywords).args
            if len(given) != len(call.args):
                raise TypeError(f"a compiled call to {marked.symbol} must give every argument")
            for declared, actual in zip(call.args, given, strict=True):
                if not _accepts(self.context, declared, actual):
                    raise TypeError(f"{marked.symbol} takes {declared}, but is given {actual}")
            return call

    emit = functools.partial(_emit_jump_table if marked.cases else _emit_call, marked)
    imputils.lower_builtin(marked, *call.args)(emit)
    cpu_target.target_context.install_registry(imputils.builtin_registry)
    return types.Function(Typing)


def _typeof_function(function: FunctionType, context: Any) -> Any:
    marked = marking_of(function)
    return marked and _function_type(marked)


class Enumeration(types.Dummy):  # type: ignore[misc]
    def __init__(self, cls: Any) -> None:
        self.members = cls.__members__
        super().__init__(f"{cls.__module__}.{cls.__qualname__}")


@templates.infer_getattr
class _MemberTyping(templates.AttributeTemplate):  # type: ignore[misc]
    key = Enumeration

    def generic_resolve(self, enumeration: Enumeration, name: str) -> Any:
        return types.int64 if name in enumeration.members else None


register_default(Enumeration)(models.OpaqueModel)
typeof_impl.register(FunctionType)(_typeof_function)
typeof_impl.register(enum.EnumType)(lambda cls, context: Enumeration(cls))
typeof_impl.register(enum.IntEnum)(lambda member, context: types.int64)
imputils.lower_constant(Enumeration)(lambda context, *_: context.get_dummy_value())
imputils.lower_getattr_generic(Enumeration)(
    lambda context, builder, enumeration, value, name: INT(int(enumeration.members[name]))
)
