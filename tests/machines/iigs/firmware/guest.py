"""Makes tool and GS/OS calls through the emulated CPU, as a program would."""

import struct

import emu
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import dispatcher, sets
from tests.machines.formats.apple import samples
from tests.machines.iigs.bench import CODE, IDLE, Bench

STACK = 0x1F00
USER_ID = 0x1001


class Failed(Exception):
    """Its one argument is the error code."""


def application(code=IDLE, records=b"", resource=None):
    return (0xB3, 0, samples.segment(code, records), *([resource] if resource else []))


class Guest(Bench):
    @classmethod
    def start(cls, folder, files=None, resource=None, **options):
        """An idle application on the disk Test, with those files."""
        disk = folder / "test.po"
        disk.write_bytes(
            samples.disk_image({"App": application(resource=resource), **(files or {})})
        )
        guest = cls(emu.open(disk, program="App", **options))
        guest.machine.run(seconds=0.1)
        return guest

    def start_desktop(self, mode=0x80):
        wanted = (4, 18, 6, 14, 16, 15, 20, 21, 22, 5, 28, 27, 19, 23, 34)
        tools = b"".join(struct.pack("<HH", tool_set, 0) for tool_set in wanted)
        self.call(
            "StartUpTools", USER_ID, 0, struct.pack("<HHHIH", 0, mode, 0, 0, len(wanted)) + tools
        )
        self.call("InitCursor")

    @property
    def system(self):
        return self.core.system

    def put(self, content):
        """The address of a copy. Text becomes a Pascal string."""
        if isinstance(content, str):
            content = bytes([len(content)]) + content.encode("mac_roman")
        return heap.allocate(self.system, content)

    def path(self, text):
        return self.put(struct.pack("<H", len(text)) + text.encode("mac_roman"))

    def buffer(self, size=200):
        return self.put(struct.pack("<H", size).ljust(size, b"\0"))

    def begin(self, code, pushed=b"", **registers):
        self.memory.write(STACK + 1 - len(pushed), pushed)
        self.execute(code, 0, e=0, p=0, sp=STACK - len(pushed), **registers)
        self.end = CODE + len(code)

    def finish(self, seconds=5):
        for _ in range(seconds * 100):
            assert self.machine.run(seconds=0.01).stop == "time", self.core.status.fault
            if self.machine.registers["pc"] == self.end:
                if self.cpu.carry:
                    raise Failed(self.cpu.a)
                return
        raise AssertionError("the call didn't return")

    def begin_call(self, name, *values):
        number = next(n for n, call in sets.catalog().items() if call.name == name)
        self.signature = signature = dispatcher.built_in(number).signature
        numbers = [self.put(v) if isinstance(v, str | bytes) else v for v in values]
        pushed = signature.layout.pack(*numbers[::-1]) + bytes(signature.result_size)
        self.begin(bytes.fromhex("220000e1"), pushed, x=number)

    def results(self):
        self.finish()
        assert self.cpu.s == STACK - self.signature.result_size
        layout = "<" + "".join(kind.letter for kind in self.signature.results)[::-1]
        results = struct.unpack(layout, self.memory.read(self.cpu.s + 1, STACK - self.cpu.s))[::-1]
        return results[0] if len(results) == 1 else results

    def call(self, name, *values):
        """Text and bytes are passed by address."""
        self.begin_call(name, *values)
        return self.results()

    def gsos(self, number, layout, *values):
        """Returns the block's fields afterwards. A class 1 block's count is added here."""
        count = struct.pack("<H", len(layout)) if number & 0x2000 else b""
        block = self.put(count + struct.pack("<" + layout, *values))
        self.begin(bytes.fromhex("22a800e1") + struct.pack("<HI", number, block))
        self.finish()
        size = struct.calcsize("<" + layout)
        return struct.unpack("<" + layout, self.memory.read(block + len(count), size))


def error_of(function, *arguments):
    try:
        function(*arguments)
    except Failed as failure:
        return failure.args[0]
    return 0
