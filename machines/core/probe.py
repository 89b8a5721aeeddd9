"""The debugger's hold on compiled code. Nothing here changes what the guest sees."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated

from machines.core.jit import inline, rare
from machines.core.records import Bytes, Ints, Record

MARKS = 1 << 16
PAGE = 1 << 8
WATCH_MARKS = 1 << 12
WIDEST_ACCESS = 4
TRACE_LENGTH = 1 << 15


class Space(IntEnum):
    """Where an access goes."""

    CPU = 0
    PORTS = 1
    VIDEO = 2  # memory that the CPU reaches only through a chip


class Halt(IntEnum):
    """Why the probe stopped the machine."""

    NONE = 0
    BREAKPOINT = 1
    STEP = 2
    WATCHPOINT = 3
    INTERRUPT = 4
    REQUEST = 5
    TRACE_FULL = 6


class Mark(IntEnum):
    BREAK = 1
    TRACE = 2


class Watch(Record):
    space: int
    first: int
    last: int
    on_read: bool
    on_write: bool


class Probe(Record):
    halt: int  # a Halt; the machine doesn't run until it is cleared
    watching: bool
    catching_interrupts: bool
    resumed_at: int = -1  # the cycle of an instruction that has been visited already
    steps_left: int  # instructions to reach before halting; needs every address marked TRACE
    address: int  # of the access, or the interrupt's vector
    space: int
    size: int
    value: int
    wrote: bool
    watch_count: int
    watches: Annotated[list[Watch], 32]
    watch_marks: Annotated[Bytes, WATCH_MARKS]  # by the low bits of where an access begins
    traced: int
    trace_limit: int = -1  # the count at which Python must collect the trace
    trace_addresses: Annotated[Ints, TRACE_LENGTH]
    trace_cycles: Annotated[Ints, TRACE_LENGTH]
    marks: Annotated[Bytes, MARKS]  # by the low bits of an instruction's address
    page_marks: Annotated[Bytes, MARKS // PAGE]  # whether there is any, for a CPU to skip looking


@rare
def visit(probe: Probe, address: int, cycles: int) -> bool:
    """Whether to halt before the marked instruction."""
    mark = probe.marks[address & MARKS - 1]
    if cycles != probe.resumed_at:
        if probe.steps_left:
            probe.steps_left -= 1
            if probe.steps_left == 0:
                probe.halt = Halt.STEP
        if mark & Mark.BREAK:
            probe.halt = Halt.BREAKPOINT
    if probe.halt == Halt.NONE and probe.traced == probe.trace_limit:
        probe.halt = Halt.TRACE_FULL
    if probe.halt != Halt.NONE:
        probe.resumed_at = cycles
        return True
    if mark & Mark.TRACE:
        probe.trace_addresses[probe.traced & TRACE_LENGTH - 1] = address
        probe.trace_cycles[probe.traced & TRACE_LENGTH - 1] = cycles
        probe.traced += 1
    return False


@inline
def is_marked(probe: Probe, address: int) -> bool:
    return probe.marks[address & MARKS - 1] != 0


@inline
def is_page_marked(probe: Probe, address: int) -> bool:
    return probe.page_marks[(address & MARKS - 1) // PAGE] != 0


@inline
def may_be_watched(probe: Probe, address: int) -> bool:
    """Quick, and seldom wrong: a bus takes its fast path unless this holds."""
    return probe.watching and probe.watch_marks[address & WATCH_MARKS - 1] != 0


@rare
def check_access(
    probe: Probe, space: int, address: int, size: int, value: int, write: bool
) -> bool:
    for watch in probe.watches[: probe.watch_count]:
        overlaps = watch.space == space and watch.first < address + size and address <= watch.last
        if overlaps and (watch.on_write if write else watch.on_read):
            probe.halt = Halt.WATCHPOINT
            probe.address, probe.value, probe.wrote = address, value, write
            probe.space, probe.size = space, size
            return True
    return False


def clear_marks(probe: Probe, tracing: bool) -> None:
    probe.marks[:] = bytes([Mark.TRACE * tracing]) * MARKS
    probe.page_marks[:] = bytes([tracing]) * (MARKS // PAGE)


def mark_break(probe: Probe, address: int) -> None:
    probe.marks[address % MARKS] |= Mark.BREAK
    probe.page_marks[address % MARKS // PAGE] = True


def set_watches(probe: Probe, wanted: Sequence[tuple[Space, range, bool, bool]]) -> None:
    """Each is a space, its addresses, and whether reads and whether writes halt."""
    probe.watch_count, probe.watching = len(wanted), bool(wanted)
    probe.watch_marks[:] = bytes(WATCH_MARKS)
    for watch, (space, addresses, on_read, on_write) in zip(probe.watches, wanted, strict=False):
        watch.space, watch.first, watch.last = space, addresses[0], addresses[-1]
        watch.on_read, watch.on_write = on_read, on_write
        for address in range(addresses.start - WIDEST_ACCESS + 1, addresses.stop)[:WATCH_MARKS]:
            probe.watch_marks[address % WATCH_MARKS] = True
