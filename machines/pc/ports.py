"""The I/O ports. Only ten address lines are decoded, and a chip repeats through its block."""

from enum import IntEnum

from machines.core.board import print_byte, request_trap
from machines.core.jit import compiled, inline, wired
from machines.cpu.i8088 import bus as pins
from machines.cpu.i8088.bus import wait
from machines.cpu.i8088.state import set_intr
from machines.pc import dma, game_port, pic, ppi, timers
from machines.pc.cga import registers as cga
from machines.pc.firmware.traps import EXIT_WITH_CODE
from machines.pc.floppy import controller
from machines.pc.state import Pc, ticks

ADDRESS_LINES = 0x3FF
BOARD_BLOCK = 0x3E0
WAIT_STATES = 1


class Port(IntEnum):
    DMA = 0x000
    PIC = 0x020
    PIT = 0x040
    PPI = 0x060
    DMA_PAGES = 0x080
    DEBUG_OUTPUT = 0x0E9
    DEBUG_EXIT = 0x0F4
    GAME = 0x200
    CGA = 0x3D0
    FLOPPY = 0x3F0


@inline
def update_intr(m: Pc) -> None:
    set_intr(m.cpu, pic.pending(m.pic) != pic.NONE)


@wired(pins.acknowledge_interrupt)
@compiled
def acknowledge_interrupt(m: Pc) -> int:
    vector = pic.acknowledge(m.pic)
    update_intr(m)
    return vector & 0xFF


@wired(pins.read_port)
@compiled
def read(m: Pc, port: int) -> int:
    wait(m, WAIT_STATES)
    port &= ADDRESS_LINES
    if port & ~0xF == Port.CGA:
        return cga.read(m.cga, m, m.vram, ticks(m), port & 0xF)
    if port & ~7 == Port.GAME:
        return game_port.read(m.game_port, ticks(m))
    if port & ~7 == Port.FLOPPY:
        m.deadline = 0  # reading a result lowers IRQ 6
        return controller.read(m.fdc, port & 7)
    match port & BOARD_BLOCK:
        case Port.DMA:
            timers.catch_up(m)
            return dma.read(m.dma, port & 0xF)
        case Port.PIC:
            m.deadline = 0  # a poll acknowledges
            return pic.read(m.pic, port & 1)
        case Port.PIT:
            return timers.read(m, port & 3)
        case Port.PPI:
            return ppi.read(m, port & 3)
    return Port.DEBUG_OUTPUT if port == Port.DEBUG_OUTPUT else 0xFF


@inline
def _write_board(m: Pc, port: int, value: int) -> None:
    match port & BOARD_BLOCK:
        case Port.DMA:
            timers.catch_up(m)
            dma.write(m.dma, port & 0xF, value)
            timers.update_refresh(m)
        case Port.PIC:
            pic.write(m.pic, port & 1, value)
        case Port.PIT:
            timers.write(m, port & 3, value)
        case Port.PPI:
            ppi.write(m, port & 3, value)
        case Port.DMA_PAGES:
            dma.write_page(m.dma, port & 3, value)


@wired(pins.write_port)
@compiled
def write(m: Pc, port: int, value: int) -> None:
    wait(m, WAIT_STATES)
    m.deadline = 0  # any write may bring an event nearer, or change an interrupt line
    decoded = port & ADDRESS_LINES
    if port == Port.DEBUG_OUTPUT:
        print_byte(m, value)
    elif port == Port.DEBUG_EXIT:
        request_trap(m, EXIT_WITH_CODE + value)
    elif decoded & ~0xF == Port.CGA:
        cga.write(m.cga, m, m.vram, ticks(m), port & 0xF, value)
    elif decoded & ~7 == Port.GAME:
        game_port.trigger(m.game_port, ticks(m))
    elif decoded & ~7 == Port.FLOPPY:
        controller.write(m.fdc, ticks(m), port & 7, value)
    else:
        _write_board(m, decoded, value)
