"""What the firmware keeps outside guest memory. All of it is plain data, and part of a state."""

from dataclasses import dataclass, field

from machines.core.steps import Step


@dataclass
class Suspended:
    """A call that is waiting for a guest subroutine to return."""

    agenda: list[Step] = field(default_factory=list)
    registers: list[int] = field(default_factory=list)
    trap: int = 0


@dataclass
class Alarm:
    due: int = 0  # in cycles
    request: int = 0  # a timer request to reply to,
    task: int = 0  # or a task to rouse
    is_precise: bool = False


@dataclass
class Input:
    qualifier: int = 0
    counters: int = 0  # JOY0DAT when it was last reported
    repeating: int | None = None  # the key
    repeat_due: int = 0  # in frames, as are the next two
    repeat_delay: int = 25
    repeat_period: int = 3
    key_readers: list[int] = field(default_factory=list)  # requests to keyboard.device


@dataclass
class GamePort:
    controller: int = 0
    trigger: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    counters: int = 0
    fire: bool = False
    reported_at: int = 0  # in frames
    events: list[bytes] = field(default_factory=list)
    readers: list[int] = field(default_factory=list)


@dataclass
class AudioChannel:
    key: int = 0  # of its owner
    precedence: int = 0
    writes: list[int] = field(default_factory=list)  # requests; the first is playing
    cycles_begun: int = 0
    is_playing: bool = False
    is_stopped: bool = False
    cycle_waiters: list[int] = field(default_factory=list)


@dataclass
class Audio:
    channels: list[AudioChannel] = field(default_factory=lambda: [AudioChannel() for _ in range(4)])
    last_key: int = 0
    allocators: list[int] = field(default_factory=list)  # requests that wait for channels
    locks: list[int] = field(default_factory=list)


@dataclass
class Console:
    window: int = 0
    rows: list[str] = field(default_factory=list)
    column: int = 0
    row: int = 0
    escape: str = ""  # a control sequence, as far as it has come
    pen: int = 1
    paper: int = 0
    style: int = 0
    is_inverse: bool = False
    has_cursor: bool = True
    shows_cursor: bool = False
    is_cooked: bool = False  # lines are edited before they are read, as in CON:
    line: str = ""
    typed: str = ""  # ready to be read
    readers: list[int] = field(default_factory=list)  # requests to console.device
    waiters: list[int] = field(default_factory=list)  # tasks that read through AmigaDOS
    owner: int = 0  # the task that Ctrl-C signals
    users: int = 0  # file handles


@dataclass
class Place:
    """A file or folder: the key of its medium, and its path there."""

    volume: str = ""
    path: str = ""


@dataclass
class OpenFile:
    place: Place | None = None  # None for NIL: and consoles
    console: int = 0  # the window
    position: int = 0
    content: bytearray | None = None  # once it differs from the medium's
    room: int = 0  # the size to which it may grow


@dataclass
class Dos:
    locks: dict[int, Place] = field(default_factory=dict)
    files: dict[int, OpenFile] = field(default_factory=dict)
    listings: dict[int, list[str]] = field(default_factory=dict)  # what ExNext has still to give
    volumes: dict[str, int] = field(default_factory=dict)  # their nodes in the device list
    ports: dict[str, int] = field(default_factory=dict)  # of each handler, by device name
    ram: dict[str, bytes | None] = field(default_factory=dict)  # the changes that are RAM:
    boot_disk: str = ""  # its key
    processes: list[int] = field(default_factory=list)
    jobs: dict[int, Step] = field(default_factory=dict)  # what a new shell process is to do
    search_path: list[str] = field(default_factory=list)
    console: int = 0  # the first shell's window
    has_run_program: bool = False
    missing_file: str = ""  # what the last Open asked for, if it failed


@dataclass
class Question:
    """A system requester."""

    lines: list[str] = field(default_factory=list)
    task: int = 0
    wants_disk: bool = False
    answer: int | None = None


@dataclass
class Intuition:
    workbench: int = 0
    pointer: int = 0  # the SimpleSprite
    arrow: int = 0  # its usual image
    gadget: int = 0  # held down, or taking text
    gadget_window: int = 0
    grip: tuple[int, int] = (0, 0)  # where the knob or title bar was taken hold of
    dragged: int = 0  # a window
    menu_layers: list[int] = field(default_factory=list)
    menu_path: list[int] = field(default_factory=list)  # the menu, item and sub-item pointed at
    owned: dict[int, list[int]] = field(default_factory=dict)  # vectors to free with an object
    questions: dict[int, Question] = field(default_factory=dict)  # by window
    preferences: bytes = b""


@dataclass
class Data:
    bases: dict[str, int] = field(default_factory=dict)  # of the built-in parts that exist
    suspended: dict[int, Suspended] = field(default_factory=dict)  # by stack pointer
    symbols: dict[str, int] = field(default_factory=dict)
    sections: list[int] = field(default_factory=list)  # where the last program's hunks are
    boot_memory: list[tuple[int, int]] = field(default_factory=list)
    alarms: list[Alarm] = field(default_factory=list)
    clock_offset: int = 0  # microseconds that the guest has put the clock on
    disk_changes: list[int] = field(default_factory=lambda: [0] * 4)  # as last reported
    change_interrupts: list[tuple[int, int]] = field(default_factory=list)  # unit, interrupt
    input: Input = field(default_factory=Input)
    game_ports: list[GamePort] = field(default_factory=lambda: [GamePort(), GamePort()])
    audio: Audio = field(default_factory=Audio)
    consoles: dict[int, Console] = field(default_factory=dict)  # by window
    dos: Dos = field(default_factory=Dos)
    intuition: Intuition = field(default_factory=Intuition)
