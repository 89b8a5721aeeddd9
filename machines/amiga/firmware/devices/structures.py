"""The structures and constants of the devices and resources."""

import enum

from machines.amiga.firmware.exec.structures import (
    Interrupt,
    IntVector,
    IORequest,
    Library,
    List,
    Message,
    Task,
)
from machines.core.structures import Inner, Number, Numbers, Pointer, Skip, Structure

MICROSECONDS = 1_000_000


class Command(enum.IntEnum):
    RESET = 1
    READ = 2
    WRITE = 3
    UPDATE = 4
    CLEAR = 5
    STOP = 6
    START = 7
    FLUSH = 8


class IOError_(enum.IntEnum):
    OPENFAIL = -1
    ABORTED = -2
    NOCMD = -3
    BADLENGTH = -4


class CiaRegister(enum.IntEnum):
    PRA = 0
    PRB = 1
    TBLO = 6
    TBHI = 7
    TODLOW = 8
    ICR = 13
    CRA = 14
    CRB = 15


class CiaSource(enum.IntEnum):
    TIMER_A = 0
    TIMER_B = 1
    ALARM = 2
    SERIAL = 3
    FLAG = 4


class CiaBase(Library):
    chip = Number("I")
    source_mask = Number("H")
    enabled = Number("B")
    pending = Number("B")
    server = Inner(Interrupt)
    vectors = Inner(IntVector)
    _1 = Skip(4 * IntVector.SIZE)

    def vector(self, source: int) -> IntVector:
        return IntVector(self._memory, self.vectors + IntVector.SIZE * source)


class TimeVal(Structure):
    seconds = Number("I")
    microseconds = Number("I")

    @property
    def total(self) -> int:
        return self.seconds * MICROSECONDS + self.microseconds

    def assign(self, microseconds: int) -> None:
        self.seconds, self.microseconds = divmod(microseconds, MICROSECONDS)


class TimeRequest(IORequest):
    time = Inner(TimeVal)


class TimerBase(Library):
    frames_left = Number("I")  # until Python is called; zero for never


class EventClass(enum.IntEnum):
    RAWKEY = 0x01
    RAWMOUSE = 0x02
    POINTERPOS = 0x04
    TIMER = 0x06
    DISKREMOVED = 0x0F
    DISKINSERTED = 0x10


class Code(enum.IntEnum):
    FIRST_QUALIFIER = 0x60
    LBUTTON = 0x68
    RBUTTON = 0x69
    MBUTTON = 0x6A
    UP = 0x80
    NOBUTTON = 0xFF


class Qualifier(enum.IntEnum):
    SHIFT = 0x0003
    CAPSLOCK = 0x0004
    CONTROL = 0x0008
    ALT = 0x0030
    LCOMMAND = 0x0040
    RCOMMAND = 0x0080
    NUMERICPAD = 0x0100
    REPEAT = 0x0200
    MIDBUTTON = 0x1000
    RBUTTON = 0x2000
    LEFTBUTTON = 0x4000
    RELATIVEMOUSE = 0x8000


class InputEvent(Structure):
    following: "Pointer[InputEvent]" = Pointer(lambda: InputEvent)
    kind = Number("B")
    subclass = Number("B")
    code = Number("H")
    qualifier = Number("H")
    x = Number("h")
    y = Number("h")
    seconds = Number("I")
    microseconds = Number("I")


class InputSignal(enum.IntEnum):
    NEWS = 1 << 8
    TICK = 1 << 9


class InputLimit(enum.IntEnum):
    KEYS = 64
    MATRIX = 16


class InputBase(Library):
    handlers = Inner(List)
    task = Pointer(lambda: Task)
    counters = Numbers("H", 2)  # JOY0DAT and JOY1DAT at the last vertical blank
    buttons = Number("H")  # POTINP's high byte and CIA-A's port A, likewise
    frames_left = Number("H")  # until Python is called though nothing has changed
    frames_to_tick = Number("H")
    qualifier = Number("H")
    seconds = Number("I")
    microseconds = Number("I")
    event = Inner(InputEvent)
    keys_in = Number("B")
    keys_out = Number("B")
    matrix = Numbers("B", InputLimit.MATRIX)
    keys = Numbers("B", InputLimit.KEYS)


class KeyboardBase(Library):
    _1 = Skip(320)  # Blitz Basic writes to the private fields of Commodore's device


class IOAudio(IORequest):
    key = Number("h")
    data = Number("I")
    count = Number("I")
    period = Number("H")
    volume = Number("H")
    cycles = Number("H")
    write_message = Inner(Message)
