"""The sources that share the CPU's IRQ line."""

from machines.core.jit import inline
from machines.iigs.input import adb
from machines.iigs.state import Iigs
from machines.iigs.switches import NewVideo
from machines.iigs.timing import LINE
from machines.iigs.video import vgc


@inline
def may_interrupt_on_any_line(m: Iigs) -> bool:
    return m.video.new_video & NewVideo.SUPER_HIRES != 0 or m.doc.timing_oscillators != 0


@inline
def watch_lines(m: Iigs) -> None:
    """A register has been written: the lines that were to be skipped may matter now."""
    if may_interrupt_on_any_line(m):
        m.next_line = min(m.next_line, (m.cycles // LINE + 1) * LINE)
        m.deadline = min(m.deadline, m.next_line)


@inline
def update_irq(m: Iigs) -> None:
    asserted = m.sound_irq or vgc.is_interrupting(m.video) or adb.is_interrupting(m.adb)
    if asserted and not m.cpu.irq:
        m.deadline = 0
    m.cpu.irq = asserted
