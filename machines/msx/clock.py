"""The run loop. Only the VDP has events; the other chips catch up when they are touched."""

from machines.core.jit import entry, inline
from machines.cpu.z80 import execute as z80
from machines.msx import bus, ppi, psg, rtc, v9938  # noqa: F401 (importing bus wires the Z80)
from machines.msx.cartridges import mappers
from machines.msx.state import CLOCK_RATE, FirstVoice, Msx


@inline
def _catch_up_video(msx: Msx) -> None:
    v9938.catch_up(msx.vdp, msx)
    msx.cpu.interrupt_line = msx.vdp.interrupt


@inline
def _catch_up_all(msx: Msx) -> None:
    _catch_up_video(msx)
    psg.catch_up(msx.psg, msx.sound, FirstVoice.PSG, msx.cycles)
    ppi.catch_up(msx.ppi, msx.sound, FirstVoice.CLICK, msx.cycles)
    rtc.catch_up(msx.rtc, CLOCK_RATE, msx.cycles)
    for cartridge in msx.slots.cartridges:
        mappers.catch_up(cartridge, msx)


@entry
def run(msx: Msx, until: int) -> None:
    while msx.cycles < until and not msx.leaving:
        msx.deadline = min(until, msx.vdp.next_event)
        if msx.frozen:
            msx.cycles = max(msx.cycles, msx.deadline)
        else:
            z80.run(msx)
        if msx.cycles >= msx.vdp.next_event:
            _catch_up_video(msx)
    _catch_up_all(msx)
