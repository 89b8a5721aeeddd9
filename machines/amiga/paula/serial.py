"""The serial port's transmitter. What it sends is the guest's output."""

from machines.amiga.paula import interrupts
from machines.amiga.registers import Interrupt
from machines.amiga.state import Amiga
from machines.core.board import OUTPUT_SIZE, print_byte
from machines.core.jit import compiled, inline

RATE = 0x7FFF
RXD, TSRE, TBE = 0x0800, 0x1000, 0x2000


@compiled
def _send(m: Amiga, cycles: int) -> None:
    """A start bit, and the word up to its last 1, which is the stop bit."""
    serial, bits = m.paula.serial, 1
    while (serial.buffer & 0xFFFF) >> bits - 1:
        bits += 1
    if m.output_length < OUTPUT_SIZE:
        print_byte(m, serial.buffer)
    serial.buffer, serial.busy_until = 0, cycles + 2 * bits * ((serial.period & RATE) + 1)
    interrupts.request(m, Interrupt.TBE, cycles)


@inline
def catch_up(m: Amiga, cycles: int) -> None:
    if m.paula.serial.buffer and cycles >= m.paula.serial.busy_until:
        _send(m, cycles)


@compiled
def write(m: Amiga, value: int, cycles: int) -> None:
    catch_up(m, cycles)
    m.paula.serial.buffer = value
    catch_up(m, cycles)


@inline
def status(m: Amiga, cycles: int) -> int:
    serial = m.paula.serial
    return RXD if serial.buffer else RXD | TBE | TSRE * (cycles >= serial.busy_until)


def drain(m: Amiga) -> bytes:
    """The byte that waits its turn, for when the guest exits."""
    waiting, m.paula.serial.buffer = m.paula.serial.buffer, 0
    return bytes([waiting & 0xFF]) if waiting else b""
