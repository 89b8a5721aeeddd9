"""Sets each machine off on random bytes, or on code that writes random values to its chips."""

import numpy as np

import emu
from machines.amiga.cia import CiaRegister
from machines.cpu.m68000.state import Pending
from machines.msx.cartridges.kinds import KINDS
from tests.emu.floppies import EXTENSIONS, floppy
from tests.machines.msx.images import image

OPTIONS = {
    "msx": {"model": ["msx2", "msx2", "msx1"], "video": ["pal", "ntsc"], "ram": [64, 512]}
    | {"mapper": [*KINDS], "slot2": ["empty", "scc", "scc-i"]},
    "pc": {"monitor": ["rgb", "composite"], "border": ["auto", "on"], "clock": [4.77, 9.54]},
    "iigs": {"ram": [1, 2, 8], "stereo": ["on", "off"]},
    "amiga": {"video": ["pal", "ntsc"], "chip": [512, 1024], "fast": [0, 512], "drives": [1, 4]},
}


class Noise:
    """A machine with a disk in its drive, and options drawn from the seed."""

    def __init__(self, folder, seed):
        self.random = np.random.default_rng(seed)
        disk = folder / f"game.{EXTENSIONS[self.name]}"
        disk.write_bytes(floppy(self.name))
        options = {key: self.pick(values) for key, values in OPTIONS[self.name].items()}
        self.machine = emu.open(disk, *self.cartridges(folder), **options)
        self.machine.run(seconds=20, until_text="READY")
        self.core = self.machine._session.machine
        self.board, self.cpu = self.core.board, self.core.board.cpu
        self.spaces = self.core.spaces()

    def cartridges(self, folder):
        return ()

    def pick(self, values):
        return values[self.random.integers(len(values))]

    def below(self, limit):
        return int(self.random.integers(limit))

    def bytes(self, count):
        """Without the instruction that would halt the CPU."""
        return self.random.bytes(count).translate(self.without_halts)

    def put(self, space, address, content):
        self.spaces[space].view[address : address + len(content)] = content

    def set(self, **registers):
        for name, value in registers.items():
            self.core.processor.set(name, value)

    def scramble(self, *registers):
        widths = self.core.processor.widths
        self.set(**{name: self.below(1 << widths[name]) for name in registers})

    def accesses(self, places, limit=256):
        """From one to a thousand places and values, so that some settings get time to act."""
        count = int(1000 ** self.random.random())
        masks = self.random.choice([limit - 1, limit - 1, 0x3F, 3], count)
        return self.random.choice(places, count), self.random.integers(limit, size=count) & masks

    def either(self, count, *choices):
        return self.random.choice(choices, count)


def code_of(*columns):
    """An instruction sequence for each row. A column is a byte, or an array of them."""
    return np.column_stack(np.broadcast_arrays(*columns)).astype(np.uint8).tobytes()


class Msx(Noise):
    name = "msx"
    without_halts = bytes.maketrans(b"\x76", b"\xd3")
    # All but those that end the run or move the program.
    ports = np.setdiff1d(np.arange(0xFF), [0x2C, 0x2D, 0xA8])
    ports = np.concatenate([ports, np.repeat([0x98, 0x99, 0x99, 0x9A, 0x9B, 0xA0, 0xA1], 60)])
    registers = np.concatenate([np.arange(0, 0xC000, 0x100), np.arange(0x9800, 0x9900)])
    registers = np.concatenate([registers, np.arange(0xB800, 0xB900), [0x9000, 0xBFFE] * 30])

    def cartridges(self, folder):
        (folder / "noise.rom").write_bytes(image("c9" + self.bytes(60_000).hex(), 0x10000))
        return [folder / "noise.rom"]

    @property
    def is_halted(self):
        return self.cpu.halted

    def select(self, slots):
        self.board.slots.secondary = 0xAA
        self.core.restored()
        self.spaces["ports"].poke(0xA8, slots)

    def start_code(self):
        self.put("ram", 0, self.bytes(0x10000))
        self.select(self.pick([0xFF, 0xFF, 0xFC, 0xF0, 0xD4, 0xD7, self.below(256)]))
        self.scramble("af", "bc", "de", "hl", "ix", "iy", "sp", "i", "iff1", "pc")

    def start_writes(self):
        ports, values = self.accesses(self.ports)
        values |= self.either(len(ports), 0, 0x80) * (ports == 0x99)  # selects a register
        places = self.random.choice(self.registers, len(ports))
        direction = self.either(len(ports), 0xD3, 0xD3, 0xD3, 0xDB)
        code = code_of(0x3E, values, 0x32, places, places >> 8, direction, ports)
        self.put("ram", 0, b"\xf3" + code + b"\x18\xfe")
        self.spaces["ports"].poke(0xFF, 0)
        self.select(self.pick([0xD5, 0xEA]))
        self.set(pc=0xC000, iff1=0)


class Pc(Noise):
    name = "pc"
    without_halts = bytes.maketrans(b"\xf4", b"\xee")
    ports = (*range(0x10), 0x20, 0x21, *range(0x40, 0x44), *range(0x60, 0x64), *range(0x80, 0x84))
    ports += (0xA0, 0x201, *[0x3D4, 0x3D5] * 6, *range(0x3D8, 0x3DD), 0x3F2, *[0x3F5] * 12)
    ports = np.concatenate([np.repeat(ports, 40), np.setdiff1d(np.arange(0x400), [0xF4])])

    @property
    def is_halted(self):
        return self.cpu.halted

    def start_code(self):
        segment = self.below(0x9000)
        self.put("ram", segment << 4, self.bytes(0x10000))
        self.scramble("ax", "bx", "cx", "dx", "si", "di", "bp", "sp", "ss", "es", "flags")
        self.set(cs=segment, ds=self.pick([segment, 0, 0xB800]), ip=self.below(0x10000))

    def start_writes(self):
        ports, values = self.accesses(self.ports)
        direction = self.either(len(ports), 0xEE, 0xEE, 0xEC)
        self.put("ram", 0x50000, code_of(0xBA, ports, ports >> 8, 0xB0, values, direction))
        self.put("ram", 0x50000 + 6 * len(ports), b"\xeb\xfe")
        self.put("vram", self.below(0x3F00), self.bytes(0x100))
        self.set(flags=0, cs=0x5000, ip=0)


class Iigs(Noise):
    name = "iigs"
    without_halts = bytes.maketrans(b"\xdb\xcb\x00\x02", b"\x8d\x8f\xc0\xc0")  # nor BRK or COP
    switches = np.repeat([*range(0xE0, 0xF0), 0x26, 0x29, 0x31, 0x33, 0x34, 0x3C, 0x3D, 0x3E], 8)
    switches = np.concatenate([switches, np.arange(256)])

    @property
    def is_halted(self):
        return self.cpu.waiting or self.cpu.stopped

    def start_code(self):
        bank = self.pick([0, 0, 1, self.below(16)])
        self.put("ram", bank << 16, self.bytes(0x10000))
        self.scramble("e", "p", "a", "x", "y", "sp", "d")
        self.set(dbr=self.pick([0, 0xE0, 0xE1, self.below(256)]))
        self.set(pc=bank << 16 | self.below(0xC000))

    def start_writes(self):
        switches, values = self.accesses(self.switches)
        direction = self.either(len(switches), 0x8F, 0x8F, 0xAF)
        code = code_of(0xA9, values, direction, switches, 0xC0, 0xE1)
        self.put("ram", 0x40000, code + b"\x80\xfe")
        self.put("slow", self.below(0x1F000), self.bytes(0x1000))
        self.put("doc", self.below(0xF000), self.bytes(0x1000))
        self.set(e=0, p=0x34, pc=0x40000)


class Amiga(Noise):
    name = "amiga"
    without_halts = None
    PROGRAM, STACK = 0xC70000, 0xC7F000
    # Half of all words are no instruction, so every exception leads on to other noise:
    # lea STACK,sp; addi.w #$1236,(sp); movea.w (sp),a0; adda.l #$10000,a0; jmp (a0)
    HANDLER = bytes.fromhex("4ff900c7f000 06571236 3057 d1fc00010000 4ed0")
    places = (0xDFF000, 0xDFF100, 0xBFE001, 0xBFD100, 0xE80000, 0xF80000, 0xFFFFFFFE, 0x4000)
    registers = np.repeat(np.arange(0xDFF000, 0xDFF200, 2), 2)
    registers = np.concatenate([registers, np.arange(0xBFD000, 0xBFF000, 0x100), [0xDFF096] * 16])

    @property
    def is_halted(self):
        return bool(self.cpu.pending & (Pending.STOPPED | Pending.HALTED))

    def start(self, code):
        self.put("slow", self.PROGRAM - 0xC00000, code)
        self.set(sr=0x2700, sp=self.STACK, pc=self.PROGRAM)

    def start_code(self):
        self.put("chip", 0x8000, self.bytes(0x10000))
        self.put("chip", 0, self.PROGRAM.to_bytes(4) * 64)
        self.put("slow", self.STACK - 0xC00000, bytes(2))
        self.core.write_cia(0, CiaRegister.PRA, 0)
        self.core.write_cia(0, CiaRegister.DDRA, 3)  # RAM at address 0
        self.scramble(*(f"d{number}" for number in range(8)))
        self.set(**{f"a{number}": self.pick(self.places) for number in range(7)})
        self.start(self.HANDLER)

    def start_writes(self):
        places, values = self.accesses(self.registers, 0x10000)
        is_cia = places < 0xC00000
        places |= is_cia & (places >= 0xBFE000)
        move = np.where(is_cia, 0x13, 0x33)
        code = code_of(move, 0xFC, values >> 8, values, 0, places >> 16, places >> 8, places)
        self.put("chip", self.below(0x7F000), self.bytes(0x1000))
        self.start(code + b"\x60\xfe")


NOISES = {noise.name: noise for noise in (Msx, Pc, Iigs, Amiga)}
