"""One Python function to LLVM's text form, through the few numba passes that our code needs."""

import functools
from typing import Any

from llvmlite import ir
from numba.core import compiler, errors, funcdesc, lowering, typed_passes, types, untyped_passes
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.ir import Assign, Const, Global
from numba.core.registry import cpu_target

from machines.core.compiler.calls import declare, numba_signature
from machines.core.jit import Marked


@register_pass(mutates_CFG=False, analysis_only=False)
class _NamedNumbers(FunctionPass):  # type: ignore[misc]
    """After `x = LIMIT` numba would let `x` hold that one value only; after `x = 5`, any."""

    _name = "named_numbers"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for assignment in block.find_insts(Assign):
                source = assignment.value
                if isinstance(source, Global) and type(source.value) is int:
                    assignment.value = Const(source.value, source.loc)
        return True


PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    _NamedNumbers,
    typed_passes.NopythonTypeInference,
)


class _Collector:
    """Takes the place of numba's code library, which would optimise each function by itself."""

    def __init__(self) -> None:
        self.modules: list[str] = []

    def create_ir_module(self, name: str) -> Any:
        return cpu_target.target_context.create_module(name)

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(str(module))

    def add_linking_library(self, library: Any) -> None:
        self.modules.append(str(library._get_module_for_linking()))


class _Typing(compiler.CompilerBase):  # type: ignore[misc]
    """Stops once every variable has its type."""

    def _compile_core(self) -> Any:
        passes = PassManager("typing")
        for step in PASSES:
            passes.add_pass(step)
        passes.finalize()
        passes.run(self.state)
        return self.state


class _Lowering(lowering.Lower):  # type: ignore[misc]
    def emit_environment_object(self) -> None:
        """Nothing compiled here touches a Python object."""


@functools.cache
def _typing_context() -> Any:
    """numba tries dozens of templates for each `a + b`; remember what it finds."""
    context = cpu_target.typing_context
    resolve, known = context.resolve_function_type, {}

    def remembered(function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or isinstance(function, types.Type):
            return resolve(function, arguments, keywords)
        key = (
            function,
            *(types.int64 if isinstance(a, types.IntegerLiteral) else a for a in arguments),
        )
        if key not in known:
            known[key] = resolve(function, key[1:], keywords)
        return known[key]

    context.resolve_function_type = remembered
    return context


def _flags() -> Any:
    flags = compiler.Flags()
    flags.nrt = False
    flags.error_model = "numpy"
    return flags


@functools.cache
def translate(marked: Marked) -> list[str]:
    """The function's LLVM module, and those of the numba built-ins that it uses."""
    try:
        return _translate(marked)
    except (errors.NumbaError, TypeError) as error:
        raise TypeError(f"{marked.symbol} can't be compiled: {error}") from None


def _translate(marked: Marked) -> list[str]:
    call, flags, collector = numba_signature(marked), _flags(), _Collector()
    contexts = _typing_context(), cpu_target.target_context
    pipeline = _Typing(*contexts, collector, call.args, call.return_type, flags, {})
    with compiler.ConfigStack().enter(flags):
        state = pipeline.compile_extra(marked.function)
        description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            state.func_ir,
            state.typemap,
            state.return_type,
            state.calltypes,
            mangler=lambda *_, **__: marked.symbol,
            inline=False,
            noalias=False,
            abi_tags=(),
        )
        with state.targetctx.push_code_library(collector):
            _Lowering(
                state.targetctx, collector, description, state.func_ir, state.metadata
            ).lower()
    return collector.modules


def connect(pin: Marked, chosen: Marked) -> str:
    """A module in which the pin is a call to the function wired to it."""
    context = cpu_target.target_context
    module = context.create_module(pin.symbol)
    outer, inner = declare(context, module, pin), declare(context, module, chosen)
    if outer.ftype != inner.ftype:
        raise TypeError(f"{chosen.symbol} doesn't have the signature of {pin.symbol}")
    builder = ir.IRBuilder(outer.append_basic_block())
    builder.ret(builder.call(inner, outer.args))
    return str(module)
