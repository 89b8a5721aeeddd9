"""The CPU's pins. Fast RAM is reached inline, and everything else through a call."""

from machines.core.board import note_access, request_trap
from machines.core.jit import compiled, inline, rare, wired
from machines.core.probe import Space, may_be_watched
from machines.core.records import Bytes
from machines.cpu.w65816 import bus as pins
from machines.iigs import speed
from machines.iigs.io import is_fast_register, read_io, write_io
from machines.iigs.mapping import OFFSET, Kind, load, store
from machines.iigs.state import BANK, PAGE, PAGES, RAM_SIZE, ROM_SIZE, Iigs
from machines.iigs.switches import Inhibit
from machines.iigs.timing import SLOW_CYCLE
from machines.iigs.traps import FIRST_TRAP
from machines.iigs.video.vgc import PIXELS


@inline
def read_entry(m: Iigs, address: int) -> int:
    return m.read_pages[address >> 8 & PAGES - 1] + (address & 0xFF)


@inline
def write_entry(m: Iigs, address: int) -> int:
    return m.write_pages[address >> 8 & PAGES - 1] + (address & 0xFF)


@inline
def _synchronise(m: Iigs, entry: int) -> None:
    if entry >= Kind.SLOW and not (entry >= Kind.IO and is_fast_register(entry & OFFSET)):
        speed.synchronise(m)


@inline
def _note_video(m: Iigs, entry: int, byte: int, writing: bool) -> None:
    """The debugger's "vram" is the Super Hi-Res buffer, however it is reached."""
    if m.probe.watching and Kind.SLOW <= entry < Kind.IO:
        note_access(m, Space.VIDEO, (entry & OFFSET) - PIXELS, 1, byte, writing)


@inline
def _read_byte(m: Iigs, address: int) -> int:
    entry = read_entry(m, address)
    _synchronise(m, entry)
    byte = read_io(m, entry & OFFSET) if entry >= Kind.IO else load(m, entry, address)
    _note_video(m, entry, byte, False)
    return byte


@rare
def _read_bytes(m: Iigs, address: int, size: int, wrap: int) -> int:
    value = 0
    for n in range(size):
        value |= _read_byte(m, pins.following(address, n, wrap)) << 8 * n
    note_access(m, Space.CPU, address, size, value, False)
    return value


@rare
def _write_bytes(m: Iigs, address: int, size: int, wrap: int, value: int) -> None:
    for n in range(size):
        entry, byte = write_entry(m, pins.following(address, n, wrap)), value >> 8 * n & 0xFF
        _synchronise(m, entry)
        if entry >= Kind.IO:
            write_io(m, entry & OFFSET, byte)
        else:
            store(m, entry, byte)
            _note_video(m, entry, byte, True)
    note_access(m, Space.CPU, address, size, value & (1 << 8 * size) - 1, True)


@wired(pins.program_page)
@inline
def program_page(m: Iigs, address: int) -> Bytes:
    entry = read_entry(m, address)
    if entry & ~OFFSET == Kind.ROM:
        return m.rom[entry & OFFSET :][:PAGE]
    return m.ram[entry : entry + PAGE] if entry < RAM_SIZE else m.ram[:0]


@wired(pins.fetch)
@compiled
def fetch(m: Iigs, address: int) -> int:
    entry = read_entry(m, address)
    if entry >= Kind.SLOW and not is_fast_register(entry - Kind.IO):
        speed.stall(m, SLOW_CYCLE - m.cpu.cycle_length)  # the instruction's cycles are yet to come
    return read_io(m, entry & OFFSET) if entry >= Kind.IO else load(m, entry, address)


@inline
def _is_quick(m: Iigs, address: int, size: int) -> bool:
    return (address & 0xFF) + size <= PAGE and not may_be_watched(m.probe, address)


@wired(pins.read)
@inline
def read(m: Iigs, address: int, size: int, wrap: int) -> int:
    at, ram = read_entry(m, address), m.ram
    if at < RAM_SIZE - 2 and _is_quick(m, address, size):
        word = ram[at] | ram[at + 1] << 8
        return word | ram[at + 2] << 16 if size == 3 else word & (0xFF if size == 1 else 0xFFFF)
    return _read_bytes(m, address, size, wrap)


@wired(pins.write)
@inline
def write(m: Iigs, address: int, size: int, wrap: int, value: int) -> None:
    at = write_entry(m, address)
    if at < RAM_SIZE - 1 and _is_quick(m, address, size):
        m.ram[at] = value & 0xFF
        if size == 2:
            m.ram[at + 1] = value >> 8 & 0xFF
    else:
        _write_bytes(m, address, size, wrap, value)


@wired(pins.read_vector)
@compiled
def read_vector(m: Iigs, address: int) -> int:
    """Vectors come from ROM even while the language card is switched in."""
    if m.shadow & Inhibit.IOLC:
        return _read_byte(m, address) | _read_byte(m, address + 1) << 8
    at = ROM_SIZE - BANK + address
    return m.rom[at] | m.rom[at + 1] << 8


@wired(pins.escape)
@inline
def escape(m: Iigs, signature: int) -> None:
    if signature >= FIRST_TRAP:
        request_trap(m, signature)
