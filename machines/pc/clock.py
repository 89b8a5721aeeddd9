"""The run loop: the CPU runs until something is due, and then the devices catch up."""

from machines.core.board import NO_TRAP, request_trap
from machines.core.jit import compiled, entry, inline
from machines.cpu.i8088 import execute
from machines.pc import bus, keyboard, pic, timers  # noqa: F401 - importing bus wires the CPU
from machines.pc.cga import scan
from machines.pc.firmware.traps import FLOPPY_COMMAND
from machines.pc.floppy import controller
from machines.pc.pic import Irq
from machines.pc.ports import update_intr
from machines.pc.state import Pc, cycles_at, ticks


@inline
def _next_event(m: Pc) -> int:
    soonest = min(timers.next_event(m), keyboard.next_event(m.keyboard), scan.next_event(m.cga))
    return cycles_at(m, soonest if m.frozen else min(soonest, m.fdc.due))


@compiled
def _serve_events(m: Pc) -> None:
    now = ticks(m)
    timers.catch_up_system(m, now)
    if now >= scan.next_event(m.cga):
        scan.catch_up(m.cga, m, m.vram, now)
    if now >= keyboard.next_event(m.keyboard) and keyboard.catch_up(m.keyboard, now):
        pic.set_line(m.pic, Irq.KEYBOARD, False)
        pic.set_line(m.pic, Irq.KEYBOARD, True)
    pic.set_line(m.pic, Irq.FLOPPY, controller.is_interrupting(m.fdc))
    update_intr(m)


@entry
def run(m: Pc, until: int) -> None:
    timers.catch_up(m)
    update_intr(m)
    while m.cycles < until and not m.leaving:
        m.deadline = min(until, _next_event(m))
        if m.frozen:
            m.cycles = max(m.cycles, m.deadline)
        else:
            execute.run(m)
        _serve_events(m)
        if ticks(m) >= m.fdc.due and m.trap == NO_TRAP and not m.frozen:
            request_trap(m, FLOPPY_COMMAND)
    _serve_events(m)
    timers.catch_up(m)
    scan.catch_up(m.cga, m, m.vram, ticks(m))
