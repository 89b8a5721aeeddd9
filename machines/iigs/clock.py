"""The run loop, and the other ways into compiled code."""

from machines.core.board import request_trap
from machines.core.jit import entry, inline, table
from machines.cpu.w65816 import control, execute
from machines.iigs import bus, io, mapping
from machines.iigs.input import adb
from machines.iigs.interrupts import may_interrupt_on_any_line, update_irq, watch_lines
from machines.iigs.sound import doc, speaker
from machines.iigs.state import Iigs
from machines.iigs.timing import FIRST_LINE, LINE, LINES, VERTICAL_BLANK_LINE, scan_line
from machines.iigs.traps import Trap
from machines.iigs.video import frame, vgc

_EVENT_LINES = (*range(0, LINES, adb.BUS_LINES), FIRST_LINE, LINES)
LINES_TO_EVENT = table("B", [min(e - n for e in _EVENT_LINES if e > n) for n in range(LINES)])


@inline
def _poll_devices(m: Iigs, line: int) -> None:
    adb.deliver_reply(m.adb)
    if line == VERTICAL_BLANK_LINE:
        adb.poll(m.adb)
    if m.dozing and (line == 0 or line == VERTICAL_BLANK_LINE):
        m.cpu.waiting = False


@inline
def _begin_line(m: Iigs) -> None:
    start = m.next_line
    line = scan_line(start)
    m.next_line += LINE * (1 if may_interrupt_on_any_line(m) else LINES_TO_EVENT[line])
    vgc.begin_line(m.video, m.slow_ram, start, line)
    if m.doc.timing_oscillators:
        doc.catch_up(m.doc, m.sound, start)
        m.sound_irq = doc.is_interrupting(m.doc)
    if line % adb.BUS_LINES == 0:
        _poll_devices(m, line)
    elif line == FIRST_LINE:
        frame.finish(m, start)
    m.dozing = m.dozing and m.cpu.waiting
    update_irq(m)


@entry
def run(m: Iigs, until: int) -> None:
    update_irq(m)  # Python may have changed a device
    watch_lines(m)
    frame.resume(m)
    speaker.report(m.speaker, m.sound, m.cycles)
    while True:
        while m.cycles >= min(m.next_line, m.video.next_drawing):
            if m.video.next_drawing < m.next_line:
                frame.draw_line(m)
            else:
                _begin_line(m)
        if m.cycles >= until or m.leaving:
            break
        m.deadline = min(until, m.next_line, m.video.next_drawing)
        if m.frozen:
            m.cycles = m.deadline
        else:
            execute.run(m)
            if m.cpu.stopped:
                request_trap(m, Trap.STOPPED)
    doc.catch_up(m.doc, m.sound, m.cycles)


@entry
def reset_cpu(m: Iigs) -> None:
    control.reset(m)


@entry
def map_memory(m: Iigs) -> None:
    mapping.map_everything(m)


@entry
def peek(m: Iigs, address: int) -> int:
    page = bus.read_entry(m, address)
    if page >= mapping.Kind.IO:
        return io.peek_io(m, page & mapping.OFFSET)
    return mapping.load(m, page, address)


@entry
def read_io(m: Iigs, address: int) -> int:
    return io.read_io(m, address)


@entry
def write_io(m: Iigs, address: int, value: int) -> None:
    io.write_io(m, address, value)
