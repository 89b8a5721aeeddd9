"""Takes a tool call from the guest to its function, built in or the guest's own, and back."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from machines.core.errors import Unimplemented
from machines.iigs.firmware.system import calling, heap
from machines.iigs.firmware.system.calling import RETURN_SIZE
from machines.iigs.firmware.system.interrupts import TICKS_WANTED
from machines.iigs.firmware.toolbox import sets
from machines.iigs.firmware.toolbox.calls import (
    CALLS,
    DETOURS,
    NO_RESULT,
    RESULT,
    TICK_HOOKS,
    USUAL_CYCLES,
    CallError,
    Outcome,
    Step,
    System,
    SystemData,
    ToolCall,
    Word,
    step,
)
from machines.iigs.firmware.toolbox.sets import Standard
from machines.iigs.switches import Io, MegaInterrupt
from machines.iigs.traps import Trap

SET_NOT_FOUND = 0x0001
FUNCTION_NOT_FOUND = 0x0002
USER_SET = 0x8000  # added to a set's number
RETURN_LONG = 0x6B
TOOL_VECTOR = 0xE10000
# roms/iigs/system reads these copies, so that a set from disk is called at full speed.
TOOL_TABLES, WORK_AREAS = 0xE01000, 0xE01400
_STUB = bytes([calling.WDM, Trap.ROUTINE, RETURN_LONG])
_STUBS_AT_ONCE = 256


@dataclass
class Tools(SystemData):
    started: set[int] = field(default_factory=set)
    # The guest's function pointer tables and work areas, by set.
    tables: dict[int, int] = field(default_factory=dict)
    work_areas: dict[int, int] = field(default_factory=dict)
    built_in_tables: dict[int, int] = field(default_factory=dict)
    # Entry points for built-in functions, made when a program asks for an address.
    stubs: dict[int, int | str] = field(default_factory=dict)
    spare_stubs: list[int] = field(default_factory=list)


def is_started(system: System, tool_set: int) -> bool:
    return tool_set in system.peek_data(Tools).started or sets.about(tool_set).always_active


def set_table(system: System, tool_set: int, table: int) -> None:
    """Null makes the set built in again, or absent."""
    tables = system.data(Tools).tables
    tables.pop(tool_set, None)
    tables.update({tool_set: table} if table else {})
    if not tool_set & USER_SET:
        system.memory.set_long(TOOL_TABLES + 4 * tool_set, table)


def set_work_area(system: System, tool_set: int, work_area: int) -> None:
    system.data(Tools).work_areas[tool_set] = work_area
    if not tool_set & USER_SET:
        system.memory.set_long(WORK_AREAS + 4 * tool_set, work_area)


def enable_ticks(system: System) -> None:
    """From now on, each vertical blanking also calls the tool sets."""
    system.memory.set_byte(TICKS_WANTED, True)
    enable_blanking_interrupt(system)


def enable_blanking_interrupt(system: System) -> None:
    enabled = system.memory.read_io(Io.INTEN)
    system.memory.write_io(Io.INTEN, enabled | MegaInterrupt.VBL)


def _standard_function(tool_set: int, function: int) -> Callable[..., Any] | None:
    def nothing(system: System) -> None:
        pass

    def version(system: System) -> Word:
        return sets.about(tool_set).version

    def status(system: System) -> bool:
        return is_started(system, tool_set)

    documented = sets.catalog().get(function << 8 | tool_set)
    if function > Standard.STATUS or not documented or documented.argument_size:
        return None
    special: dict[int, Callable[..., Any]] = {Standard.VERSION: version, Standard.STATUS: status}
    return special.get(function, nothing)


@functools.cache
def built_in(key: int | str) -> ToolCall | None:
    if isinstance(key, int) and sets.is_built_in(key & 0xFF) and key not in CALLS:
        function = _standard_function(key & 0xFF, key >> 8)
        return function and ToolCall(function)
    return CALLS.get(key)


def call_names() -> Iterator[str]:
    """The documented ones come first, since listing our own routines imports every tool set."""
    yield from (call.name for call in sets.catalog().values())
    for tool_set in sets.SETS:
        sets.is_built_in(tool_set)
    yield from (key for key in CALLS if isinstance(key, str))


def address_of(system: System, target: Callable[..., Any] | int) -> int:
    """The entry point of a `routine`, or of a built-in call as a function pointer table has it."""
    tools, key = system.data(Tools), target if isinstance(target, int) else target.__name__
    address = next((address for address, known in tools.stubs.items() if known == key), None)
    if address is None:
        if not tools.spare_stubs:
            first = heap.allocate(system, _STUB * _STUBS_AT_ONCE)
            tools.spare_stubs = [first + n * len(_STUB) for n in range(_STUBS_AT_ONCE)]
        address = tools.spare_stubs.pop()
        tools.stubs[address] = key
    return address


def serve(system: System, trap: int) -> None:
    tools = system.data(Tools)
    if trap == Trap.ROUTINE:
        key = tools.stubs.get(system.location - len(_STUB) + 1)
        if key is not None:
            _serve_built_in(system, key, RETURN_SIZE * (2 if isinstance(key, int) else 1))
        return
    number = system.cpu.x
    tool_set = number & 0xFF | (USER_SET if trap >= Trap.USER_TOOL else 0)
    has_glue = trap in (Trap.TOOL_FROM_GLUE, Trap.USER_TOOL_FROM_GLUE)
    if tool_set in tools.tables:
        _enter_guest(system, tool_set, number, has_glue)
    elif tool_set & USER_SET:
        _set_error(system, SET_NOT_FOUND)
    else:
        _serve_built_in(system, number, RETURN_SIZE * (1 + has_glue))


def guest_function(system: System, table: int, function: int) -> int:
    """A table starts with its length, and holds each address less one."""
    if not 0 < function < system.memory.long(table):
        raise CallError(FUNCTION_NOT_FOUND)
    return system.pointer(table + 4 * function)


def _enter_guest(system: System, tool_set: int, number: int, has_glue: bool) -> None:
    tools, cpu = system.data(Tools), system.cpu
    try:
        entry = guest_function(system, tools.tables[tool_set], number >> 8)
    except CallError as error:
        _set_error(system, error.code)
        return
    if not has_glue:
        system.push_return(system.location)  # a function expects two return addresses
    cpu.y, cpu.a = divmod(tools.work_areas.get(tool_set, 0), 0x10000)
    system.spend(USUAL_CYCLES // 4)
    system.jump(entry & 0xFF0000 | (entry + 1) & 0xFFFF)


def _set_error(system: System, error: int) -> None:
    cpu = system.cpu
    cpu.a, cpu.carry, cpu.zero, cpu.negative = error, error != 0, error == 0, error >= 0x8000


def _refuse(system: System, number: int, frame: int) -> None:
    documented, is_ours = sets.catalog().get(number), sets.is_built_in(number & 0xFF)
    if documented and is_ours:
        raise Unimplemented(documented.name)
    system.machine.note_unimplemented(sets.name_of(number))
    # Apple's dispatcher leaves the arguments, which few programs survive.
    drop_arguments(system, frame, (documented and documented.argument_size) or 0)
    _set_error(system, FUNCTION_NOT_FOUND if is_ours else SET_NOT_FOUND)


def drop_arguments(system: System, frame: int, size: int) -> None:
    """`frame` is the size of the return addresses above them."""
    if size:
        system.push(system.pull(frame + size)[:frame])


def _serve_built_in(system: System, key: int | str, frame: int) -> None:
    call, machine = built_in(key), system.machine
    if call is None:
        _refuse(system, int(key), frame)
        return
    if call.is_varying:
        machine.announce(sets.name_of(int(key)), {})
        drop_arguments(system, frame, call.function(system, system.cpu.s + 1 + frame))
        system.cpu.a, system.cpu.carry = 0, False
        return
    signature = call.signature
    raw = system.memory.read(system.cpu.s + 1 + frame, signature.layout.size)
    numbers = signature.layout.unpack(raw)[::-1]
    if machine.on_call:
        name = key if isinstance(key, str) else sets.name_of(key)
        machine.announce(name, dict(zip(signature.names, numbers, strict=True)))
    system.spend(call.cycles)

    def begin() -> Outcome:
        detour = DETOURS[key](system, *numbers) if key in DETOURS else None
        return detour or call.function(system, *signature.convert(system, numbers))

    calling.run(system, begin, _return_to_guest(key, frame), [])  # type: ignore[call-arg]


@step
def _return_to_guest(system: System, key: int | str, frame: int, result: Any, error: int) -> None:
    call = built_in(key)
    if call is None:
        raise Unimplemented(str(key))
    drop_arguments(system, frame, call.signature.layout.size)
    if call.signature.results and result != NO_RESULT:
        system.memory.write(system.cpu.s + 1 + frame, call.signature.pack(result))
    if isinstance(key, int) and not error:
        _note_start_or_stop(system, key)
    _set_error(system, error)


def _note_start_or_stop(system: System, number: int) -> None:
    function, tool_set = divmod(number, 0x100)
    if function == Standard.START_UP:
        system.data(Tools).started.add(tool_set)
        if tool_set in TICK_HOOKS:
            enable_ticks(system)
    elif function == Standard.SHUT_DOWN:
        system.data(Tools).started.discard(tool_set)


@step
def call_tool(system: System, number: int, *numbers: int) -> Outcome:
    """Make a built-in call as a program would, from the numbers that it would push."""
    call = built_in(number)
    if call is None:
        raise Unimplemented(sets.name_of(number))
    outcome = call.function(system, *call.signature.convert(system, numbers))
    steps = outcome if isinstance(outcome, list) else [calling.give(outcome)]
    return [*steps, _called(number, RESULT)]


def call_named(name: str, *numbers: int) -> Step:
    return call_tool(sets.number_of(name), *numbers)


@step
def _called(system: System, number: int, result: Any) -> Outcome:
    _note_start_or_stop(system, number)
    return result
