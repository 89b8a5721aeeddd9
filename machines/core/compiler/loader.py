"""Loads the compiled units of a module's entries, and has workers compile the missing ones."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from machines.core.compiler import cache, host
from machines.core.compiler.units import Unit, signature_of, units_of
from machines.core.errors import Error
from machines.core.jit import Marked
from machines.core.records import Array, is_record

Progress = Callable[[float], None]

# A worker spends a second on importing numba, so a small job gets just one.
WEIGHT_PER_WORKER = 300
MOST_WORKERS = 4

_lock = threading.RLock()
_engines: dict[str, Any] = {}


class CompileError(Error):
    """The compiler's worker failed. Its note is what the worker printed."""


def load(modules: Iterable[str], progress: Progress | None = None) -> None:
    """Make the modules' entries ready. `progress` hears 0 to 1, and only if there is compiling."""
    with _lock:
        wanted = {module: units_of(module) for module in modules if module not in _engines}
        folder = cache.usual_folder()
        units = {unit.name: unit for needed in wanted.values() for unit in needed}
        code = {name: cache.read(folder, name) for name in units}
        if missing := [units[name] for name in units if code[name] is None]:
            code |= _compile(list(wanted), missing, folder, progress or (lambda done: None))
        for module, needed in wanted.items():
            engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host.target_machine())
            for unit in needed:
                engine.add_object_file(llvm.ObjectFileRef.from_data(code[unit.name]))
            engine.finalize_object()
            _engines[module] = engine


def _compile(
    modules: list[str], units: list[Unit], folder: Path, progress: Progress
) -> dict[str, bytes | None]:
    import tempfile

    with tempfile.TemporaryDirectory() as spare:
        folder = folder if cache.is_writable(folder) else Path(spare)
        cache.prune(folder)
        _run_workers(modules, units, folder, progress)
        code = {unit.name: cache.read(folder, unit.name) for unit in units}
    if None in code.values():
        raise CompileError("the program's files changed while it ran; start it again")
    return code


def _run_workers(modules: list[str], units: list[Unit], folder: Path, progress: Progress) -> None:
    """Workers print each step's weight, and share the units out by locking them."""
    import subprocess

    total = sum(unit.weight for unit in units)
    count = min(os.cpu_count() or 1, len(units), 1 + total // WEIGHT_PER_WORKER, MOST_WORKERS)
    command = [sys.executable, "-P", "-m", "machines.core.compiler", str(folder), *modules]
    search_path = os.pathsep.join([str(Path(__file__).parents[3]), *map(os.path.abspath, sys.path)])
    environment = os.environ | {"PYTHONPATH": search_path}
    progress(0.0)
    reading, writing = os.pipe()
    workers = [
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=writing, stderr=writing, env=environment
        )
        for _ in range(count)
    ]
    os.close(writing)
    done, messages = 0.0, []
    try:
        with os.fdopen(reading, errors="replace") as lines:
            for line in lines:
                if line.startswith("done "):
                    done += float(line.split()[1])
                    progress(min(done / total, 0.99))
                else:
                    messages.append(line)
        if any(worker.wait() for worker in workers):
            failure = CompileError("compiling failed")
            failure.add_note("".join(messages))
            raise failure
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
    progress(1.0)


def address_of(module: str, symbol: str) -> int:
    load([module])
    return int(_engines[module].get_function_address(symbol))


def _c_types(kind: Any) -> list[Any]:
    if isinstance(kind, Array):
        return [ctypes.c_void_p, ctypes.c_int64]
    scalars = {int: ctypes.c_int64, bool: ctypes.c_bool, float: ctypes.c_double}
    return [scalars.get(kind, ctypes.c_void_p)]


def _c_values(kinds: tuple[Any, ...], arguments: tuple[Any, ...]) -> list[Any]:
    values = []
    for kind, argument in zip(kinds, arguments, strict=True):
        if kind is int:
            values.append(argument)
        elif isinstance(kind, Array):
            values += _c_array(kind, argument)
        elif not is_record(kind):
            values.append(argument)
        elif isinstance(argument, kind):
            values.append(argument._address)
        else:
            raise TypeError(f"expected a {kind.__name__}, not {argument!r}")
    return values


def _c_array(kind: Array, buffer: Any) -> list[int]:
    view = memoryview(buffer)
    if view.itemsize != kind.element_size or not view.c_contiguous:
        raise TypeError(f"expected a contiguous array of {kind.element!r}")
    return [_address_of_buffer(view) if view.nbytes else 0, view.nbytes // view.itemsize]


def _address_of_buffer(view: memoryview) -> int:
    if not view.readonly:
        return ctypes.addressof(ctypes.c_char.from_buffer(view))
    import numpy as np  # much slower, but ctypes takes only what it may write to

    return np.frombuffer(view, np.uint8).ctypes.data


def native_function(marked: Marked) -> Callable[..., Any]:
    """An entry, as Python calls it."""
    signature = signature_of(marked)
    kinds, result = signature.parameters, signature.result
    parameters = [c_type for kind in kinds for c_type in _c_types(kind)]
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *parameters)
    function = prototype(address_of(marked.function.__module__, marked.symbol))
    cell = ctypes.c_int64 * 1

    def call(*arguments: Any) -> Any:
        value, failure = cell(), cell()
        status = function(value, failure, *_c_values(kinds, arguments))
        if status == host.STATUS_OUT_OF_RANGE:
            raise IndexError(ctypes.string_at(failure[0]).decode())
        if status not in (host.STATUS_OK, host.STATUS_NONE):
            raise IndexError(f"a bad tuple index or range step below {marked.symbol}")
        return result and result(value[0])

    return call
