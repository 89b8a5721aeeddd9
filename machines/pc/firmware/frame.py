"""The registers of a service's caller, which the ROM has pushed and will pop."""

import struct

from machines.cpu.i8088.state import Flag
from machines.pc.memory import Memory

LAYOUT = struct.Struct("<12H")
NAMES = ("ax", "bx", "cx", "dx", "si", "di", "bp", "ds", "es", "ip", "cs", "flags")
SAVED_REGISTERS_SIZE = 2 * NAMES.index("ip")  # what lies below the interrupt's own three words


class _Bits:
    def __init__(self, word: str, mask: int = 0xFFFF) -> None:
        self._index, self._mask = NAMES.index(word), mask
        self._shift = (mask & -mask).bit_length() - 1

    def __get__(self, frame: "Frame", owner: type | None = None) -> int:
        return (frame.words[self._index] & self._mask) >> self._shift

    def __set__(self, frame: "Frame", value: int) -> None:
        others = frame.words[self._index] & ~self._mask
        frame.words[self._index] = others | value << self._shift & self._mask


class Frame:
    """A store keeps the low bits. Nothing reaches the guest until `store`."""

    ax, bx, cx, dx = _Bits("ax"), _Bits("bx"), _Bits("cx"), _Bits("dx")
    si, di, bp, ds, es = _Bits("si"), _Bits("di"), _Bits("bp"), _Bits("ds"), _Bits("es")
    ip, cs = _Bits("ip"), _Bits("cs")
    al, bl, cl, dl = _Bits("ax", 0xFF), _Bits("bx", 0xFF), _Bits("cx", 0xFF), _Bits("dx", 0xFF)
    ah, bh = _Bits("ax", 0xFF00), _Bits("bx", 0xFF00)
    ch, dh = _Bits("cx", 0xFF00), _Bits("dx", 0xFF00)
    carry, zero = _Bits("flags", int(Flag.CARRY)), _Bits("flags", int(Flag.ZERO))

    def __init__(self, memory: Memory, ss: int, sp: int) -> None:
        self._memory, self.ss, self.sp = memory, ss, sp
        self._loaded = LAYOUT.unpack(memory.read_far(ss, sp, LAYOUT.size))
        self.words: list[int] = list(self._loaded)

    def store(self) -> None:
        if tuple(self.words) != self._loaded:
            self._memory.write_far(self.ss, self.sp, LAYOUT.pack(*self.words))
