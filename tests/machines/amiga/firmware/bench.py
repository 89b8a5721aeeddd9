"""A program that only spins, whose process makes library calls on a test's behalf.

Offsets and registers come from amitools' copies of Commodore's .fd files, not from our own tables.
"""

import functools
import re
import struct
from importlib import resources

from amitools.fs.blkdev.BlkDevFactory import BlkDevFactory
from amitools.fs.validate.Log import Log
from amitools.fs.validate.Validator import Validator

import emu
from machines.formats import adf, amigados

SPIN = bytes.fromhex("60fe0000")
CHIP, CLEAR = 2, 0x10000
TODAY = (6209, 0, 0)
# lea dos(pc),a1; jsr FindResident(a6); move.l d0,a0; move.l RT_INIT(a0),a0; moveq #0,d0; rts
START_DOS = bytes.fromhex("43fa0010 4eaeffa0 2040 20680016 7000 4e75") + b"dos.library\0"
# Where the picture has the corner of a standard screen. It has two pixels for a low-resolution one.
LEFT, TOP = 40, 32
# From the autodocs, for the libraries that amitools has no file for.
FURTHER = {
    "layers": {
        "CreateUpfrontLayer": (-36, "a0 a1 d0 d1 d2 d3 d4 a2"),
        "UpfrontLayer": (-48, "a0 a1"),
        "DeleteLayer": (-90, "a0 a1"),
        "NewLayerInfo": (-144, ""),
        "InstallClipRegion": (-174, "a0 a1"),
    },
    "diskfont": {"OpenDiskFont": (-30, "a0"), "AvailFonts": (-36, "a0 d0 d1")},
}


@functools.cache
def documented(library):
    """Each call's offset and registers."""
    if library in FURTHER:
        return {name: (at, registers.split()) for name, (at, registers) in FURTHER[library].items()}
    calls, offset = {}, 0
    text = resources.files("amitools").joinpath(f"data/fd/{library}_lib.fd").read_text()
    for line in text.splitlines():
        if line.startswith("##bias"):
            offset = -int(line.split()[1])
        elif found := re.match(r"(\w+)\(.*\)\((.*)\)", line):
            calls[found[1]] = offset, re.findall(r"[ad]\d", found[2])
            offset -= 6
    return calls


def longs(*values):
    return b"".join((value & 0xFFFFFFFF).to_bytes(4) for value in values)


def words(*values):
    return b"".join((value & 0xFFFF).to_bytes(2) for value in values)


def program(code, relocations=()):
    """A load file of one hunk."""
    code += bytes(-len(code) % 4)
    size = len(code) // 4
    moves = longs(0x3EC, len(relocations), 0, *relocations, 0) if relocations else b""
    return longs(0x3F3, 0, 1, 0, 0, size, 0x3E9, size) + code + moves + longs(0x3F2)


def returning(code):
    return program(bytes([0x70, code, 0x4E, 0x75]))  # moveq #code,d0; rts


def disk(files, name="Test", flavour=0):
    image = amigados.blank(name, flavour)
    tree = amigados.FileSystem(image)
    for path, content in files.items():
        for folder in (path[: slash.start()] for slash in re.finditer("/", path)):
            if not tree.entry(folder):
                tree.make_folder(folder, TODAY)
        tree.write(path, content, TODAY)
    image.write(0, adf.boot_block(START_DOS, flavour))
    return bytes(image.content)


def problems(image, folder):
    """What amitools' validator finds wrong with a disk."""
    (folder / "checked.adf").write_bytes(image)
    device = BlkDevFactory().open(str(folder / "checked.adf"), read_only=True)
    validator = Validator(device, min_level=Log.WARN)
    validator.scan_boot()
    if validator.scan_root():
        validator.scan_dir_tree()
        validator.scan_files()
        validator.scan_bitmap()
    return [str(entry) for entry in validator.log.entries]


class Library:
    def __init__(self, bench, name, base):
        self.bench, self.name, self.base = bench, name, base

    def begin(self, function, *arguments):
        offset, registers = documented(self.name)[function]
        values = dict(zip(registers, arguments, strict=True))
        self.bench.begin(self.base + offset, a6=self.base, **values)

    def __getattr__(self, function):
        def call(*arguments):
            self.begin(function, *arguments)
            return self.bench.finish()

        return call


class Bench:
    def __init__(self, folder, files=(), further=(), **options):
        self.path = folder / "bench.adf"
        self.path.write_bytes(disk({"spin": program(SPIN), **dict(files)}))
        self.open = lambda: emu.open(self.path, *further, program="spin", **options)
        self.attach(self.open())
        self.machine.run(seconds=0.3)
        self.spin = self.core.program_sections()[0]
        self.exec = Library(self, "exec", self.long(4))

    def attach(self, machine):
        self.machine, self.core = machine, machine._session.machine
        self.read, self.write = self.core.system.read, self.core.system.write

    def library(self, name):
        return Library(self, name, self.exec.OpenLibrary(f"{name}.library", 0))

    def long(self, address):
        return int.from_bytes(self.read(address, 4))

    def word(self, address):
        return int.from_bytes(self.read(address, 2))

    def string(self, address):
        return self.read(address, 256).partition(b"\0")[0].decode("latin-1")

    def put(self, content):
        """In chip memory. `content` is bytes, or a size."""
        content = bytes(content)
        address = self.exec.AllocMem(len(content), CHIP)
        self.write(address, content)
        return address

    def begin(self, address, **registers):
        """Text and bytes are passed by address."""
        for name, value in registers.items():
            value = value.encode("latin-1") + b"\0" if isinstance(value, str) else value
            registers[name] = self.put(value) if isinstance(value, bytes) else value
        self.finish()
        cpu = self.core.processor
        for name, value in registers.items():
            cpu.set(name, value & 0xFFFFFFFF)
        cpu.set("sp", cpu.get("sp") - 4)
        self.write(cpu.get("sp"), longs(self.spin))
        cpu.set("pc", address)

    @property
    def has_returned(self):
        return self.core.processor.get("pc") == self.spin

    def finish(self, seconds=3):
        """The result, signed."""
        limit = self.core.board.cycles + seconds * self.core.clock_rate
        while not self.has_returned:
            assert not self.core.ended, self.core.status
            assert self.core.board.cycles < limit, "the call didn't return"
            self.core.run(self.core.board.cycles + 3001)
        return struct.unpack(">i", longs(self.core.processor.get("d0")))[0]

    def wait(self, seconds=0.1):
        self.machine.run(seconds=seconds)

    def resume_elsewhere(self):
        """Go on in a new machine, from a state."""
        state = self.machine.save_state()
        self.attach(self.open())
        self.machine.load_state(state)

    def request(self, device, unit=0, prepare=lambda request: None):
        request = self.exec.CreateIORequest(self.exec.CreateMsgPort(), 80)
        prepare(request)
        assert self.exec.OpenDevice(device, unit, request, 0) == 0
        return request

    def prepare(self, request, command, data=0, length=0, offset=0):
        self.write(request + 28, words(command))
        self.write(request + 36, longs(length, data, offset))
        return request

    def colour(self, x, y):
        """As 0xRGB, at a low-resolution pixel of a standard screen."""
        red, green, blue = (
            int(level) >> 4 for level in self.machine.screen[TOP + 2 * y, LEFT + 2 * x]
        )
        return red << 8 | green << 4 | blue
