"""The 65816's registers and modes."""

from machines.core.board import Board
from machines.core.jit import compiled, inline
from machines.core.records import Record

CARRY = 0x01
ZERO = 0x02
IRQ_DISABLE = 0x04
DECIMAL = 0x08
SHORT_INDEX = 0x10
BREAK = 0x10  # in the copy that emulation mode pushes
SHORT_A = 0x20
OVERFLOW = 0x40
NEGATIVE = 0x80

STACK_PAGE = 0x100


class Cpu(Record):
    a: int  # all 16 bits, whatever the width
    x: int
    y: int
    s: int = 0x1FF
    d: int
    pc: int
    dbr: int
    pbr: int
    e: bool = True
    # The flags of a result alternate with the modes. As neighbours, LLVM would store them by way
    # of a vector register, which is much slower.
    carry: bool
    irq_disable: bool = True
    zero: bool
    decimal: bool
    overflow: bool
    short_index: bool = True  # the X flag
    negative: bool
    short_a: bool = True  # the M flag
    irq: bool  # the line; whoever raises it also ends the run, by lowering the deadline
    waiting: bool
    stopped: bool
    cycle_length: int = 1  # in the board's cycles


class CpuBoard(Board):
    cpu: Cpu


@compiled
def status(cpu: Cpu) -> int:
    return (
        cpu.carry * CARRY
        | cpu.zero * ZERO
        | cpu.irq_disable * IRQ_DISABLE
        | cpu.decimal * DECIMAL
        | cpu.short_index * SHORT_INDEX
        | cpu.short_a * SHORT_A
        | cpu.overflow * OVERFLOW
        | cpu.negative * NEGATIVE
    )


@inline
def change_status(cpu: Cpu, flags: int, on: bool) -> None:
    """REP and SEP. Programs switch widths all the time, so that case stays short."""
    if flags & SHORT_A:
        cpu.short_a = on or cpu.e
    if flags & ~SHORT_A:
        set_status(cpu, status(cpu) | flags if on else status(cpu) & ~flags)


@compiled
def set_status(cpu: Cpu, flags: int) -> None:
    cpu.carry = flags & CARRY != 0
    cpu.zero = flags & ZERO != 0
    cpu.irq_disable = flags & IRQ_DISABLE != 0
    cpu.decimal = flags & DECIMAL != 0
    cpu.short_index = cpu.e or flags & SHORT_INDEX != 0
    cpu.short_a = cpu.e or flags & SHORT_A != 0
    cpu.overflow = flags & OVERFLOW != 0
    cpu.negative = flags & NEGATIVE != 0
    if cpu.short_index:
        cpu.x &= 0xFF
        cpu.y &= 0xFF


@inline
def set_stack(cpu: Cpu, s: int) -> None:
    cpu.s = STACK_PAGE | s & 0xFF if cpu.e else s & 0xFFFF


@compiled
def set_emulation(cpu: Cpu, on: bool) -> None:
    cpu.e = on
    set_stack(cpu, cpu.s)
    set_status(cpu, status(cpu))


@inline
def location(cpu: Cpu) -> int:
    return cpu.pbr << 16 | cpu.pc


@inline
def mask_of(short: bool) -> int:
    return 0xFF if short else 0xFFFF


@inline
def sign_of(short: bool) -> int:
    return 0x80 if short else 0x8000


@inline
def size_of(short: bool) -> int:
    return 1 if short else 2
