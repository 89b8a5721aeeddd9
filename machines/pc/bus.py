"""Memory, as the CPU sees it."""

from machines.core.board import request_trap
from machines.core.jit import inline, wired
from machines.core.records import Bytes
from machines.cpu.i8088 import bus as pins
from machines.cpu.i8088.bus import wait
from machines.cpu.i8088.state import ADDRESS_MASK, CS, linear
from machines.pc.cga import scan
from machines.pc.cga.state import VRAM_SIZE, access_delay
from machines.pc.state import MEMORY_AT, RAM_SIZE, VRAM_END, VRAM_START, Pc, ticks
from machines.pc.timing import SIXTHS


@wired(pins.read_code)
@inline
def read_code(m: Pc, address: int) -> int:
    return m.everything[MEMORY_AT + (address & ADDRESS_MASK)]


@inline
def _wait_for_cga(m: Pc) -> None:
    wait(m, access_delay(ticks(m)) * m.cpu_sixths // SIXTHS)


@wired(pins.plain_memory)
@inline
def plain_memory(m: Pc) -> Bytes:
    return m.ram


@wired(pins.read_memory)
@inline
def read_memory(m: Pc, address: int) -> int:
    if VRAM_START <= address < VRAM_END:
        _wait_for_cga(m)
        return m.vram[address & VRAM_SIZE - 1]
    return read_code(m, address)


@wired(pins.write_memory)
@inline
def write_memory(m: Pc, address: int, value: int) -> None:
    if address < RAM_SIZE:
        m.ram[address] = value
    elif VRAM_START <= address < VRAM_END:
        _wait_for_cga(m)
        if m.picture.enabled and m.vram[address & VRAM_SIZE - 1] != value:
            scan.catch_up(m.cga, m, m.vram, ticks(m))
        m.vram[address & VRAM_SIZE - 1] = value


@wired(pins.escape)
@inline
def escape(m: Pc, operation: int) -> None:
    if m.firmware_start <= linear(m.cpu.segments[CS], m.cpu.ip) < m.firmware_end:
        request_trap(m, operation)
