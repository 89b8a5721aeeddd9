"""GS/OS's entry points, and how a call of any of the three systems is declared and served."""

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

from machines.core.calls import Call, Calls, F
from machines.core.errors import BadFile, Unimplemented
from machines.core.steps import Step, step
from machines.formats.apple.files import DirectoryFull, VolumeFull
from machines.iigs.firmware.system import System, calling, layouts, parameters, service
from machines.iigs.firmware.system.calling import RETURN_SIZE, CallError
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.layouts import Layout
from machines.iigs.traps import Trap

Results: TypeAlias = dict[str, Any]

CYCLES = 1500
_INLINE_SIZE = 6
_MODULES = ("files", "open_files", "devices", "settings", "launcher", "interrupts", "prodos8")
_CALLS = Calls[str, Call]()


def call(*names: str) -> Callable[[F], F]:
    """Serve the calls that layouts.py has under these names."""
    return _CALLS.declare(names, Call)


@functools.cache
def _find(name: str) -> Call | None:
    for module in _MODULES:
        service(f"system.{module}")
    return _CALLS.get(name)


def is_implemented(name: str) -> bool:
    return _find(name) is not None


def perform(system: System, layout: Layout, block: int, count: int, ending: Step) -> None:
    found = _find(layout.name)
    if found is None:
        raise Unimplemented(f"GS/OS's {layout.name}")
    arguments = parameters.load(system, layout.fields, block, count, found.parameters)
    system.machine.announce(layout.name, arguments)
    system.spend(CYCLES)
    calling.run(system, lambda: guarded(system, found.function, **arguments), ending, [])


def guarded(system: System, function: Callable[..., Any], *given: Any, **named: Any) -> Any:
    """Calls a function that uses a volume, and turns its troubles into error codes."""
    try:
        return function(system, *given, **named)
    except VolumeFull:
        raise CallError(Error.VOLUME_FULL) from None
    except DirectoryFull:
        raise CallError(Error.DIRECTORY_FULL) from None
    except BadFile as damage:
        system.machine.setup.notify(str(damage))
        raise CallError(Error.IO) from None


def set_error(system: System, error: int) -> None:
    cpu = system.cpu
    cpu.a = cpu.a & 0xFF00 | error & 0xFF if cpu.short_a else error
    cpu.carry, cpu.zero, cpu.negative, cpu.decimal = error != 0, error == 0, False, False


def serve(system: System, trap: int) -> None:
    """The number and the block's address follow the JSL, or were pushed before it."""
    memory, top = system.memory, system.cpu.s + 1
    if trap == Trap.GSOS_INLINE:
        inline = system.pointer(top) + 1
        memory.set_word(top, (inline - 1 + _INLINE_SIZE) & 0xFFFF)
        number, block = memory.word(inline), system.pointer(inline + 2)
    else:
        number, block = memory.word(top + RETURN_SIZE), system.pointer(top + RETURN_SIZE + 2)
        system.push(system.pull(RETURN_SIZE + _INLINE_SIZE)[:RETURN_SIZE])
    layout = layouts.GSOS.get(number)
    if layout is None:  # which is how programs find out that there is no shell
        set_error(system, Error.BAD_CALL)
        return
    count = most = len(parameters.fields_of(layout.fields))
    if layout.least is not None:
        count, block = memory.word(block), block + 2
    if (layout.least or 0) <= count <= most:
        perform(system, layout, block, count, _finish(number, block, count))  # type: ignore[call-arg]
    else:
        set_error(system, Error.BAD_PARAMETER_COUNT)


@step
def _finish(system: System, number: int, block: int, count: int, results: Any, error: int) -> None:
    if results != NO_RETURN:
        fields = layouts.GSOS[number].fields
        late_error = parameters.store(system, fields, block, count, results or {})
        set_error(system, error or late_error)


# The result of a call that has started another program.
NO_RETURN = "no return"
