"""An Amiga whose ROM only stops the CPU, so that a test drives the chips from outside."""

import struct

import numpy as np

import emu
from machines.amiga.cia import CiaRegister
from machines.amiga.registers import SET, Dma, Register
from machines.cpu.m68000.state import Pending

DISK = 901_120
STOP_FOR_EVER = bytes.fromhex("4e722700 60fa")
CIA_A, CIA_B = 0, 1
# The standard window's corner in the picture, which has two pixels each way for one of the Amiga's.
LEFT, TOP = 40, 32
COPPER_LIST, PLANES = 0x1000, 0x10000


def rom(code=STOP_FOR_EVER):
    image = bytearray((bytes.fromhex("11114ef9 00fc0008") + code).ljust(256 * 1024, b"\0"))
    total = sum(struct.unpack(">65536I", image)) % 0xFFFFFFFF
    image[-4:] = (0xFFFFFFFF - total).to_bytes(4)
    return bytes(image)


def disk(seed=0):
    return b"DOS\0" + np.random.default_rng(seed).bytes(DISK - 4)


class Bench:
    def __init__(self, folder, *more_files, **options):
        (folder / "test.rom").write_bytes(rom())
        self.path = folder / "test.adf"
        self.path.write_bytes(disk())
        self.m = emu.open(self.path, *more_files, firmware=folder / "test.rom", **options)
        self.machine = self.m._session.machine
        self.board = self.machine.board
        self.m.run(seconds=0.001)
        self.write_cia(CIA_A, PRA=0b10, DDRA=0b11)

    def write(self, **registers):
        for name, value in registers.items():
            if name + "H" in Register.__members__:
                self.point(Register[name + "H"], value)
            else:
                self.machine.write_custom(Register[name], value)

    def point(self, register, address):
        self.machine.write_custom(register, address >> 16)
        self.machine.write_custom(register + 2, address)

    def read(self, name):
        return self.machine.read_custom(Register[name])

    def write_cia(self, which, **registers):
        for name, value in registers.items():
            self.machine.write_cia(which, CiaRegister[name], value)

    def read_cia(self, which, name):
        return self.machine.read_cia(which, CiaRegister[name])

    def wait(self, cycles):
        self.machine.run(self.board.cycles + cycles)

    def store(self, address, *words):
        self.board.chip[address : address + 2 * len(words)] = struct.pack(f">{len(words)}H", *words)

    def execute(self, address, *words):
        self.store(address, *words)
        self.board.cpu.pc, self.board.cpu.pending = address, Pending.REFILL

    def show(self, row, colours, mode=0, planes=None, hires=False, **registers):
        """Every line shows `row`, a number for each pixel's planes. Returns one as 0xRGB."""
        planes, width = planes or max(row).bit_length(), 640 if hires else 320
        moves = []
        for plane in range(planes):
            bits = np.packbits(np.pad(np.array(row), (0, width - len(row))) >> plane & 1)
            address = PLANES + 0x100 * plane
            self.board.chip[address : address + len(bits)] = bits.tobytes()
            pointer = Register.BPL1PTH + 4 * plane
            moves += [pointer, address >> 16, pointer + 2, address & 0xFFFF]
        self.store(COPPER_LIST, *moves, 0xFFFF, 0xFFFE)
        for entry, colour in colours.items():
            self.machine.write_custom(Register.COLOR00 + 2 * entry, colour)
        self.write(COP1LC=COPPER_LIST, BPLCON0=hires << 15 | planes << 12 | mode)
        self.write(DIWSTRT=0x2C81, DIWSTOP=0xF4C1, BPL1MOD=-width // 8, BPL2MOD=-width // 8)
        self.write(DDFSTRT=0x3C if hires else 0x38, DDFSTOP=0xD4 if hires else 0xD0)
        self.write(COPJMP1=0, DMACON=SET | Dma.DMAEN | Dma.BPLEN | Dma.COPEN, **registers)
        self.m.run(frames=3)
        return list(colours_of(self.m.screen)[200, LEFT : LEFT + 640 : 1 if hires else 2])


def colours_of(screen):
    red, green, blue = np.moveaxis(screen.astype(int) >> 4, -1, 0)
    return red << 8 | green << 4 | blue


def loudest(samples):
    """The strongest tone's frequency and amplitude."""
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 8 * len(samples)))
    return spectrum.argmax() * 48_000 / (8 * len(samples)), 4 * spectrum.max() / len(samples)
