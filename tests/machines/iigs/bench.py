"""A running IIGS whose hardware and firmware a test drives directly."""

import struct

import numpy as np

import emu
from machines.core.data import ROMS
from machines.iigs.switches import Io

PROGRAMS = ROMS / "iigs/tests"
IDLE = bytes.fromhex("80fe")  # bra *
CODE, DATA = 0x2000, 0x030000


class Bench:
    def __init__(self, machine):
        self.machine = machine
        self.core = machine._session.machine
        self.board, self.memory = self.core.board, self.core.memory
        self.cpu = self.board.cpu

    @classmethod
    def idle(cls, folder, *disks, **options):
        (folder / "idle.system").write_bytes(IDLE)
        bench = cls(emu.open(folder / "idle.system", *disks, **options))
        bench.machine.run(seconds=0.1)
        return bench

    def poke(self, **registers):
        """Write soft switches by name."""
        for name, value in registers.items():
            self.memory.write_io(Io[name], value)

    def execute(self, code, seconds=0.05, **registers):
        """In emulation mode unless told. Returns why the run stopped."""
        self.memory.write(CODE, code + IDLE)
        for name, value in ({"e": 1, "p": 0x30, "pc": CODE} | registers).items():
            self.machine.registers[name] = value
        return self.machine.run(seconds=seconds).stop

    def jsr(self, address, inline=b"", seconds=0.05, **registers):
        assert self.execute(b"\x20" + struct.pack("<H", address) + inline, seconds, **registers)
        return self.cpu.pc == CODE + 3 + len(inline)

    def tool(self, number, layout="", *values, result=""):
        """Returns the error, or the result if there is one."""
        pushed = struct.pack("<" + layout[::-1], *values[::-1]) + bytes(struct.calcsize(result))
        stack = 0x1F00 - len(pushed)
        self.memory.write(stack + 1, pushed)
        code = bytes.fromhex("220000e1")
        self.execute(code, 0, e=0, p=0, x=number, sp=stack)
        while self.machine.registers["pc"] != CODE + len(code):
            assert self.machine.run(seconds=0.001).stop == "time", self.core.status.fault
        assert self.cpu.s == 0x1F00 - struct.calcsize(result)
        if result and not self.cpu.carry:
            return struct.unpack(
                "<" + result, self.memory.read(self.cpu.s + 1, 0x1F00 - self.cpu.s)
            )[0]
        return self.cpu.a

    def picture(self):
        """As 0xRGB, four bits each."""
        self.machine.run(frames=3)
        return (self.machine.screen >> 4).astype(int) @ [0x100, 0x10, 1]

    def listen(self, seconds):
        return self.machine.run(seconds=seconds, audio=True).audio


def pitch(samples):
    """The strongest frequency, to about a tenth of a hertz."""
    spectrum = abs(np.fft.rfft(samples * np.hanning(len(samples)), 1 << 19))
    return spectrum.argmax() * 48_000 / (1 << 19)


def sine(period, length):
    return bytes(round(128 + 100 * np.sin(2 * np.pi * n / period)) for n in range(length))


def boot_disk(code, blocks=()):
    """An 800 KB disk whose boot block runs the code, with those blocks from block 1 on."""
    image = (b"\x01" + code + IDLE).ljust(512, b"\0") + b"".join(blocks)
    return image.ljust(1600 * 512, b"\0")
