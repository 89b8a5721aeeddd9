"""One unit to object code: link its functions, optimise them together, and emit."""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm

from machines.core.compiler import frontend, host
from machines.core.compiler.units import Unit

# Inline all that isn't exported. Unlike `alwaysinline` this works bottom-up, so each case of a
# jump table copies only the simplified branch that its constant selects.
for threshold in ("inline", "inline-cold-callsite"):
    llvm.set_option("retroemu", f"-{threshold}-threshold=10000000")


def _linked(unit: Unit, report: Callable[[float], None]) -> Any:
    texts = [frontend.connect(pin, chosen) for pin, chosen in unit.pins.items()]
    functions = unit.exported + unit.inlined
    for marked in functions:
        texts += frontend.translate(marked)
        report(unit.weight / 2 / len(functions))
    module, *others = map(llvm.parse_assembly, dict.fromkeys(reversed(texts)))
    for other in others:
        module.link_in(other)
    return module


def optimised(unit: Unit, report: Callable[[float], None]) -> Any:
    module = _linked(unit, report)
    exported = {marked.symbol for marked in unit.exported}
    for value in (*module.functions, *module.global_variables):
        if value.name in exported:
            value.add_function_attribute("noinline")
        elif value.name.startswith(("NRT_", "numba_", "Py")):
            raise TypeError(f"{unit.module} compiles to code that needs Python or the heap")
        elif not value.is_declaration:
            value.linkage = "internal"
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = True
    options.slp_vectorization = True
    builder = llvm.create_pass_builder(host.target_machine(), options)
    builder.getModulePassManager().run(module, builder)
    return module


def object_code(unit: Unit, report: Callable[[float], None]) -> bytes:
    """`report` hears the weight of each step as it ends."""
    module = optimised(unit, report)
    report(unit.weight / 4)
    code: bytes = host.target_machine().emit_object(module)
    report(unit.weight / 4)
    return code
