"""The sources that share the CPU's IRQ line."""

from machines.core.jit import inline
from machines.iigs.input import adb
from machines.iigs.state import Iigs
from machines.iigs.video import vgc


@inline
def update_irq(m: Iigs) -> None:
    asserted = m.sound_irq or vgc.is_interrupting(m.video) or adb.is_interrupting(m.adb)
    if asserted and not m.cpu.irq:
        m.deadline = 0
    m.cpu.irq = asserted
