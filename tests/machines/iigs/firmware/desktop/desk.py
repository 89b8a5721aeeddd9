"""A desktop that a test works by tool calls, mouse and keyboard. Records are packed here from
the layouts in Apple's Toolbox Reference, not from the firmware's own."""

import struct

from machines.iigs.video import vgc
from tests.machines.iigs.firmware.guest import Guest

TITLE, CLOSE, ALERT, RIGHT_BAR, BOTTOM_BAR = 0x8000, 0x4000, 0x2000, 0x1000, 0x0800
GROW, ZOOM, MOVE, VISIBLE, INFO = 0x0400, 0x0100, 0x0080, 0x0020, 0x0010
DOCUMENT = TITLE | CLOSE | RIGHT_BAR | BOTTOM_BAR | GROW | ZOOM | MOVE | VISIBLE
MOUSE_DOWN, MOUSE_UP, KEY_DOWN, UPDATE, ACTIVATE = 1, 2, 3, 6, 8
EVERY = 0xFFFF
BLACK, WHITE, DESK = 0x00, 0xFF, 0xDD


def rect(*edges):
    return struct.pack("<4h", *edges)


def point(x, y):
    return x << 16 | y


def lda(value):
    return b"\xa9" + struct.pack("<H", value)


def sta(address):
    return b"\x8f" + address.to_bytes(3, "little")


def leave(dropped):
    """RTL, less that many bytes of parameters."""
    moves = bytes([0xA3, 2, 0x83, 2 + dropped, 0xA3, 1, 0x83, 1 + dropped])
    return (moves + b"\x68" * (dropped // 2) if dropped else b"") + b"\x6b"


class Mouse:
    """In pixels of 640 mode, on any running IIGS."""

    def __init__(self, machine):
        self.machine = machine

    def move(self, x, y):
        self.machine._session.point(x + vgc.LEFT, y + vgc.TOP, None)
        self.machine.run(frames=4)

    def press(self, x, y):
        self.move(x, y)
        self.machine.hold("mouse.left")
        self.machine.run(frames=6)

    def release(self, seconds=0.1):
        self.machine.release("mouse.left")
        self.machine.run(seconds=seconds)

    def drag(self, first, *others, seconds=0.1):
        self.press(*first)
        for place in others:
            self.move(*place)
        self.release(seconds)

    def click(self, x, y, seconds=0.1):
        self.drag((x, y), seconds=seconds)


class Desk(Guest):
    def begin_desktop(self):
        self.start_desktop()
        self.call("HideCursor")
        self.mouse, self.task = Mouse(self.machine), self.put(46)
        self.memory.set_long(self.task + 20, 0x001FFFFF)
        return self

    def key(self, name):
        self.machine.press(name)
        self.machine.run(seconds=0.2)

    def byte_at(self, x, y):
        return self.memory.byte(0xE12000 + 160 * y + x // 4)

    def read_rect(self, address):
        return struct.unpack("<4h", self.memory.read(address, 8))

    def bounds_of(self, region):
        return self.read_rect(self.memory.long(region) + 2)

    def content_of(self, window):
        return self.bounds_of(self.call("GetContentRgn", window))

    def string_at(self, address):
        return self.system.pascal_string(address).decode("mac_roman")

    def recorder(self, size=0, result=None):
        """A routine with that many bytes of parameters, and where it logs: the count of calls,
        then the last parameters as they lay on the stack."""
        log = self.put(2 + size)
        code = b"\xaf" + log.to_bytes(3, "little") + b"\x1a" + sta(log)
        code += b"".join(bytes([0xA3, 4 + n]) + sta(log + 2 + n) for n in range(0, size, 2))
        code += b"" if result is None else lda(result) + bytes([0x83, 4 + size])
        return self.put(code + leave(size)), log

    def logged(self, log, layout=""):
        """The count, then the parameters in the order of pushing."""
        layout = "<H" + layout[::-1]
        count, *values = struct.unpack(layout, self.memory.read(log, struct.calcsize(layout)))
        return count, *values[::-1]

    def window(self, edges, frame=TITLE | CLOSE | MOVE | VISIBLE, title="Window", **more):
        get = more.get
        return self.call(
            "NewWindow",
            struct.pack(
                "<HHII8sI10HIHIII8sII", 78, frame, self.put(title), get("ref_con", 0),
                get("zoom", bytes(8)), 0, 0, 0, *get("data", (0, 0)), 0, 0, 8, 16, 0, 0,
                0x1234, get("info_height", 0), 0, get("info", 0), get("draw", 0), rect(*edges),
                0xFFFFFFFF, 0,
            ),
        )  # fmt: skip

    def control(self, window, number, edges, proc, layout, *parameters, flag=0, more=0x1000):
        parameters = [self.put(each) if isinstance(each, str) else each for each in parameters]
        head = (6 + len(parameters), number, rect(*edges), proc, flag, more, 0)
        template = struct.pack("<HI8sIHHI" + layout, *head, *parameters)
        return self.call("NewControl2", window, 0, template)

    def event(self, call="GetNextEvent", mask=EVERY):
        """What, and the message."""
        self.call(call, mask, self.task)
        return struct.unpack("<HI", self.memory.read(self.task, 6))

    def settle(self):
        """Let TaskMaster use up the pending events."""
        while (code := self.call("TaskMaster", EVERY, self.task)) or self.memory.word(self.task):
            if code == UPDATE:
                window = self.task_data()
                for name in ("BeginUpdate", "DrawControls", "EndUpdate"):
                    self.call(name, window)

    def task_data(self, which=1):
        return self.memory.long(self.task + {1: 16, 2: 30, 3: 34, 4: 38}[which])

    def task_master(self, first, *others):
        """Its result for a press there, a drag through the other places, and the release."""
        self.settle()
        self.mouse.press(*first)
        self.begin_call("TaskMaster", EVERY, self.task)
        self.machine.run(frames=6)
        for place in others:
            self.mouse.move(*place)
        self.mouse.release()
        return self.results()

    def task_key(self, name):
        self.settle()
        self.key(name)
        return self.call("TaskMaster", EVERY, self.task)
