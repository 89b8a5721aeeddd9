"""The processor that code is compiled for, and what native code and its Python caller agree on."""

import functools
from typing import Any

import llvmlite
import llvmlite.binding as llvm

# A function returns numba's status. Ours, above numba's own, comes with a C string for a message.
STATUS_OK = 0
STATUS_NONE = -2
STATUS_OUT_OF_RANGE = 1000


@functools.cache
def processor() -> tuple[str, str, str, str]:
    """The target triple, the processor's name, its features and the LLVM binding's version."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features, llvmlite.__version__


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features, _ = processor()
    target = llvm.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        cpu=name, features=features, opt=2, reloc=relocation, codemodel="jitdefault", jit=True
    )
