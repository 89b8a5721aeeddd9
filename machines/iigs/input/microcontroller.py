"""The ADB microcontroller: it turns keys into characters, and obeys the CPU's commands.

The bus has a keyboard at address 2 and a mouse at 3. Replies come at once.
"""

from dataclasses import dataclass, field
from enum import IntEnum

from machines.iigs.input import adb, keymap
from machines.iigs.input.adb import Adb, Modes, Modifier, Status
from machines.iigs.keys import CODES

KEYBOARD, MOUSE = 2, 3
RAM_SIZE = 96
QUEUED_CODES = 16
NO_KEY = 0xFF
# In the byte that announces a device's reply or its request for service.
RESPONSE = 0x80
SERVICE_REQUEST = 0x08
SRQ_ENABLED = 0x20  # in the high byte of a device's register 3


class Command(IntEnum):
    ABORT = 0x01
    RESET = 0x02
    FLUSH = 0x03
    SET_MODES = 0x04
    CLEAR_MODES = 0x05
    SET_CONFIGURATION = 0x06
    SYNC = 0x07
    WRITE_MEMORY = 0x08
    READ_MEMORY = 0x09
    READ_MODES = 0x0A
    READ_CONFIGURATION = 0x0B
    READ_ERROR = 0x0C
    READ_VERSION = 0x0D
    READ_CHARACTER_SETS = 0x0E
    READ_LAYOUTS = 0x0F
    KEY_CODE = 0x11
    SET_MOUSE_KEYS = 0x12
    SET_DISK_EJECT = 0x13
    # These carry a device's address in the low four bits, and the last two a register above it.
    ENABLE_SRQ = 0x50
    FLUSH_DEVICE = 0x60
    DISABLE_SRQ = 0x70
    LISTEN = 0x80
    TALK = 0xC0


_ARGUMENTS: dict[int, int] = {
    Command.SET_MODES: 1, Command.CLEAR_MODES: 1, Command.SET_CONFIGURATION: 3, Command.SYNC: 4,
    Command.WRITE_MEMORY: 2, Command.READ_MEMORY: 2, Command.KEY_CODE: 1,
    Command.SET_MOUSE_KEYS: 2, Command.SET_DISK_EJECT: 2,
    **dict.fromkeys(range(Command.LISTEN, Command.TALK), 2),
}  # fmt: skip
# Register 2 of the keyboard has a clear bit for each of these that is down.
_REGISTER_2 = {"open-apple": 0x01, "option": 0x02, "shift": 0x04, "ctrl": 0x08, "backspace": 0x40}


@dataclass
class Controller:
    held: list[str] = field(default_factory=list)
    caps_lock: bool = False
    codes: list[int] = field(default_factory=list)  # that the keyboard holds while not polled
    keyboard_srq: bool = True
    received: list[int] = field(default_factory=list)  # a command that lacks arguments
    configuration: bytes = bytes([MOUSE << 4 | KEYBOARD, 0x00, 0x23])
    ram: bytes = bytes(RAM_SIZE)


class Microcontroller:
    def __init__(self, glu: Adb, state: Controller, is_rom_03: bool) -> None:
        self._glu = glu
        self.state = state
        self._version = 6 if is_rom_03 else 5
        self._arguments = _ARGUMENTS | ({Command.SYNC.value: 8} if is_rom_03 else {})

    def reset(self) -> None:
        glu, state = self._glu, self.state
        glu.status = glu.modes = glu.key = glu.waiting_count = glu.reply_length = 0
        glu.motion_is_read = False
        state.codes, state.received, state.keyboard_srq = [], [], True

    @property
    def modifiers(self) -> int:
        held = sum(keymap.MODIFIERS.get(key, 0) for key in self.state.held)
        return held | self.state.caps_lock * Modifier.CAPS_LOCK

    def set_key(self, key: str, down: bool) -> None:
        glu, state = self._glu, self.state
        state.held = [other for other in state.held if other != key] + [key] * down
        if key == "caps-lock" and down:
            state.caps_lock = not state.caps_lock
        if glu.modes & Modes.NO_KEYBOARD_POLLING:
            state.codes.append(CODES[key] | (0 if down else keymap.RELEASED))
            del state.codes[:-QUEUED_CODES]
            self._request_service()
        else:
            self._interpret(key, down)

    def _interpret(self, key: str, down: bool) -> None:
        glu, ordinary = self._glu, set(self.state.held) - {*keymap.MODIFIERS, "caps-lock"}
        glu.keys_down = len(ordinary)
        if key in keymap.MODIFIERS or key == "caps-lock":
            if not glu.key & adb.STROBE:
                glu.modifiers = self.modifiers | Modifier.UPDATED
        elif down:
            glu.repeating = keymap.keystroke(key, self.modifiers)
            glu.repeat_frames = adb.REPEAT_DELAY
            adb.type_key(glu, glu.repeating)
        elif not ordinary or keymap.keystroke(key, glu.repeating >> 8) == glu.repeating:
            glu.repeat_frames = 0

    @property
    def wants_service(self) -> bool:
        return bool(self.state.codes) and self.state.keyboard_srq

    def _request_service(self) -> None:
        if self.wants_service and not self._glu.reply_length:
            self._reply(bytes([SERVICE_REQUEST]))

    def _reply(self, data: bytes) -> None:
        self._glu.reply[: len(data)], self._glu.reply_length = data, len(data)
        self._glu.status |= Status.DATA_FULL

    def respond_later(self) -> None:
        """Announce a device's reply after the time that it would take on the bus."""
        self._glu.reply[0], self._glu.reply_length = RESPONSE, 1

    def receive(self, byte: int) -> None:
        """The CPU has written to DATAREG."""
        command, *arguments = self.state.received = [*self.state.received, byte]
        if len(arguments) >= self._arguments.get(command, 0):
            self.state.received = []
            data = self.obey(command, bytes(arguments))
            if command >= Command.TALK:
                header = RESPONSE | self.wants_service * SERVICE_REQUEST | max(len(data) - 1, 0)
                self._reply(bytes([header]) + data)
            elif data:
                self._reply(data)

    def obey(self, command: int, arguments: bytes) -> bytes:
        """Returns the reply. Missing arguments count as zero."""
        glu, state = self._glu, self.state
        first, second = arguments.ljust(2, b"\0")[:2]
        match command:
            case Command.RESET:
                self.reset()
            case Command.FLUSH:
                glu.waiting_count = 0
            case Command.SET_MODES | Command.CLEAR_MODES:
                glu.modes = (
                    glu.modes | first if command == Command.SET_MODES else glu.modes & ~first
                )
            case Command.SET_CONFIGURATION:
                state.configuration = arguments[:3]
            case Command.SYNC:
                glu.modes, state.configuration = first, arguments[1:4]
            case Command.WRITE_MEMORY if first < RAM_SIZE:
                state.ram = state.ram[:first] + bytes([second]) + state.ram[first + 1 :]
            case Command.READ_MEMORY:
                return state.ram[first : first + 1] if first < RAM_SIZE and not second else b"\0"
            case Command.KEY_CODE if key := keymap.NAMES.get(first & ~keymap.RELEASED):
                self._interpret(key, not first & keymap.RELEASED)
            case _ if command >= Command.ENABLE_SRQ:
                return self._address_device(command)
        return self._answers().get(command, b"")

    def _answers(self) -> dict[int, bytes]:
        only_english = bytes([1, 0])  # a count, then each
        return {
            Command.READ_MODES: bytes([self._glu.modes]),
            Command.READ_CONFIGURATION: self.state.configuration[::-1],
            Command.READ_ERROR: b"\0",
            Command.READ_VERSION: bytes([self._version]),
            Command.READ_CHARACTER_SETS: only_english,
            Command.READ_LAYOUTS: only_english,
        }

    def _address_device(self, command: int) -> bytes:
        device, action = command & 15, command & ~15
        if action >= Command.TALK:
            return self._talk(device, command >> 4 & 3)
        if device == KEYBOARD and action in (Command.ENABLE_SRQ, Command.DISABLE_SRQ):
            self.state.keyboard_srq = action == Command.ENABLE_SRQ
        elif device == KEYBOARD and action == Command.FLUSH_DEVICE:
            self.state.codes = []
        return b""

    def _talk(self, device: int, register: int) -> bytes:
        """A device's register, low byte first, or nothing if it has nothing to say."""
        glu, state = self._glu, self.state
        if register == 3 and device in (KEYBOARD, MOUSE):
            return bytes([1, SRQ_ENABLED | device])
        if (device, register) == (KEYBOARD, 0) and state.codes:
            return bytes([NO_KEY, state.codes.pop(0)])
        if (device, register) == (KEYBOARD, 2):
            return bytes([0xFF, 0xFF - sum(_REGISTER_2.get(key, 0) for key in state.held)])
        if (device, register) == (MOUSE, 0):
            x, y = adb.limited(glu.motion_x), adb.limited(glu.motion_y)
            glu.motion_x, glu.motion_y = glu.motion_x - x, glu.motion_y - y
            glu.motion_is_read = True
            return bytes([x & 0x7F | adb.BUTTON_UP, y & 0x7F | (not glu.button) * adb.BUTTON_UP])
        return b""
