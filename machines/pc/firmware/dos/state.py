"""What DOS knows outside guest memory, and the layout of what it keeps inside."""

from dataclasses import dataclass, field

from machines.core.steps import Step
from machines.core.structures import Number, Structure

# DOS's own data, by offset in its segment.
DATA_SEGMENT = 0x70
BREAK_FLAG = 0x00
IN_DOS_FLAG = 0x03  # the critical error flag is the byte before
LIST_OF_LISTS = 0x26  # the word before is the first memory block's segment
DRIVE_PARAMETERS = 0x80
MEDIA_BYTE = 0xA0
CONSOLE_BUFFER, CONSOLE_BUFFER_SIZE = 0x100, 0x80
COUNTRY_TABLES = 0x180
STACK_TOP = 0x800
FIRST_BLOCK = 0x160

DRIVE_COUNT = 5
PSP_PARAGRAPHS = 0x10
DEFAULT_HANDLES = 20
NO_FILE = 0xFF
NORMAL_ATTRIBUTE = 0x07


class Psp(Structure, order="<"):
    """The program segment prefix. Of those that are far pointers, the offset is the low half."""

    top = Number("H", at=0x02)
    terminate_address = Number("I", at=0x0A)
    parent = Number("H", at=0x16)
    environment = Number("H", at=0x2C)
    stack = Number("I")
    handle_count = Number("H")
    handles = Number("I")
    previous = Number("I")


SAVED_VECTORS, SAVED_VECTORS_SIZE = 0x22 * 4, 12  # terminate, Ctrl-C and critical error
HANDLE_TABLE, FIRST_FCB, SECOND_FCB, COMMAND_TAIL = 0x18, 0x5C, 0x6C, 0x80


@dataclass
class OpenFile:
    path: str = ""  # or a device's name
    drive: int | None = None  # None for a device
    mode: int = 0
    position: int = 0
    handles: int = 1
    is_raw: bool = False
    is_written: bool = False


@dataclass
class Console:
    column: int = 0
    second_code: int | None = None  # of a key that gives two
    line: bytes = b""  # typed, and not yet read through a handle
    template: bytes = b""
    escape: bytes = b""  # an ANSI sequence so far
    attribute: int = NORMAL_ATTRIBUTE
    saved_cursor: int = 0


@dataclass
class Batch:
    lines: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)  # from %0 on
    position: int = 0  # of the next line
    pending: list[str] = field(default_factory=list)  # commands to run before it, as from FOR


@dataclass
class Shell:
    batches: list[Batch] = field(default_factory=list)  # each has called the next
    variables: dict[str, str] = field(default_factory=dict)
    saved_handles: dict[int, int] = field(default_factory=dict)  # by the one that is redirected
    error_level: int = 0
    has_child: bool = False
    echoes: bool = True
    prompts: bool = False


@dataclass
class DosState:
    psp: int = 0
    transfer_area: tuple[int, int] = (0, 0)
    drive: int = 0
    folders: list[str] = field(default_factory=lambda: [""] * DRIVE_COUNT)
    # Search records and FCBs have no room for a path, so they hold an index into this.
    known_folders: list[str] = field(default_factory=list)
    files: dict[int, OpenFile] = field(default_factory=dict)
    console: Console = field(default_factory=Console)
    agendas: dict[int, list[Step]] = field(default_factory=dict)  # by the caller's stack pointer
    load_segments: dict[int, int] = field(default_factory=dict)  # by PSP
    shells: dict[int, Shell] = field(default_factory=dict)  # by PSP
    missing_programs: set[str] = field(default_factory=set)  # the user has been told of these
    days: int = 0  # since the first day
    return_code: int = 0
    last_error: int = 0
    strategy: int = 0
    checks_break: bool = False
    verifies: bool = False
    break_stack: int = 0
