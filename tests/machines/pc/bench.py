"""A PC that idles under DOS, and runs snippets of code for a test."""

import struct

import emu
from machines.core.data import ROMS
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import blank_image

PROGRAMS = ROMS / "pc" / "tests"
IDLE = bytes.fromhex("ebfe b44c cd21")
SNIPPET, DATA, MORE_DATA = 0x200, 0x1000, 0x2000
CARRY, ZERO = 0x01, 0x40


def disk_with(files, kilobytes=360, boot=b""):
    fat = Fat12.of(blank_image(kilobytes))
    for name, content in files.items():
        fat.store(name, content)
    image = fat.disk.image()
    return boot[:11] + image[len(boot[:11]) : 62] + boot[62:] + image[max(62, len(boot)) :]


def exe(code, relocations=(), pages=None, least=0x20, most=0xFFFF, ip=0):
    """With a stack just past the code."""
    size = 512 + len(code)
    fields = size % 512, pages or -(-size // 512), len(relocations), 32, least, most
    header = struct.pack("<2s13H", b"MZ", *fields, len(code) // 16, 0x100, 0, ip, 0, 28, 0)
    return (header + b"".join(struct.pack("<HH", at, 0) for at in relocations)).ljust(512) + code


class Bench:
    def __init__(self, folder, *disks, **options):
        (folder / "idle.com").write_bytes(IDLE)
        self.machine = emu.open(folder / "idle.com", *disks, **options)
        self.machine.run(seconds=0.2)
        self.core, self.registers = (
            self.machine._session.machine,
            self.machine.registers,
        )
        self.psp = self.registers["cs"]

    def put(self, offset, data):
        self.core.memory.write_far(
            self.psp, offset, data.encode() + b"\0" if isinstance(data, str) else data
        )

    def get(self, offset, length):
        return self.core.memory.read_far(self.psp, offset, length)

    def start(self, code, **registers):
        self.put(SNIPPET, code + IDLE)
        self._end = (self.psp << 4) + SNIPPET + len(code)
        for name, value in ({"cs": self.psp, "ds": self.psp, "es": self.psp} | registers).items():
            self.registers[name] = value
        self.registers["ip"] = SNIPPET

    def execute(self, code, **registers):
        """Returns the registers afterwards."""
        self.start(code, **registers)
        session = self.machine._session
        for _ in range(5000):
            session.advance(session.board.cycles + 4000)
            if self.registers["pc"] == self._end or self.core.ended:
                assert self.core.status.fault is None
                return dict(self.registers)
        raise AssertionError("the code didn't finish")

    def call(self, vector, **registers):
        return self.execute(bytes([0xCD, vector]), **registers)

    def dos(self, ax, data=None, **registers):
        """`data` goes to DS:DX."""
        if data is not None:
            self.put(DATA, data)
            registers["dx"] = DATA
        return self.call(0x21, ax=ax, **registers)

    def error(self, ax, data=None, **registers):
        result = self.dos(ax, data, **registers)
        return result["ax"] if result["flags"] & CARRY else None

    def out(self, *writes):
        """Each is a port and the values that go to it."""
        self.execute(
            b"".join(
                struct.pack("<BHBBB", 0xBA, port, 0xB0, value, 0xEE)
                for port, *values in writes
                for value in values
            )
        )

    def read_port(self, port):
        return self.execute(b"\xec", dx=port)["al"]

    def picture(self):
        self.machine.run(seconds=0.4)
        return self.machine.screen
