"""AmigaDOS's structures and constants. A BCPL pointer is an address divided by four."""

import enum

from machines.amiga.firmware.exec.structures import Library, Message, MsgPort, Task
from machines.core.structures import Inner, Number, Numbers, Pointer, Skip, Structure

BCPL = 2  # the shift of such a pointer
TRUE, FALSE = -1, 0


class Problem(enum.IntEnum):
    """What IoErr returns."""

    NO_FREE_STORE = 103
    BAD_NUMBER = 115
    REQUIRED_ARG_MISSING = 116
    TOO_MANY_ARGS = 118
    LINE_TOO_LONG = 120
    FILE_NOT_OBJECT = 121
    OBJECT_IN_USE = 202
    OBJECT_EXISTS = 203
    DIRECTORY_NOT_FOUND = 204
    OBJECT_NOT_FOUND = 205
    ACTION_NOT_KNOWN = 209
    INVALID_COMPONENT_NAME = 210
    INVALID_LOCK = 211
    OBJECT_WRONG_TYPE = 212
    DISK_WRITE_PROTECTED = 214
    RENAME_ACROSS_DEVICES = 215
    DIRECTORY_NOT_EMPTY = 216
    DEVICE_NOT_MOUNTED = 218
    SEEK_ERROR = 219
    DISK_FULL = 221
    NOT_A_DOS_DISK = 225
    NO_DISK = 226
    NO_MORE_ENTRIES = 232

    @property
    def text(self) -> str:
        return self.name.lower().replace("_", " ")


class DosError(Exception):
    def __init__(self, problem: Problem, wanted: str = "") -> None:
        self.problem = problem
        self.wanted = wanted  # the disk that the user could insert


class Mode(enum.IntEnum):
    READWRITE = 1004
    OLDFILE = 1005
    NEWFILE = 1006


class ReturnCode(enum.IntEnum):
    OK = 0
    WARN = 5
    ERROR = 10
    FAIL = 20


class Cli(Structure):
    result = Number("i")
    folder_name = Number("I")
    search_path = Number("I")
    return_code = Number("i")
    command_name = Number("I")
    fail_level = Number("i")
    prompt = Number("I")
    standard_input = Number("I")
    current_input = Number("I")
    command_file = Number("I")
    interactive = Number("i")
    background = Number("i")
    current_output = Number("I")
    stack_longs = Number("I")
    standard_output = Number("I")
    module = Number("I")


class Process(Task):
    port = Inner(MsgPort)
    segment_array = Number("I", at=128)
    stack_size = Number("I")
    global_vector = Number("I")
    number = Number("I")
    stack_base = Number("I")
    error = Number("i")
    folder = Number("I")
    input = Number("I")
    output = Number("I")
    console_port = Number("I")
    file_system_port = Number("I")
    cli = Pointer(lambda: Cli, BCPL)
    return_address = Number("I")
    window = Number("i", at=184)  # for requesters; -1 for none
    home = Number("I")
    arguments = Number("I", at=204)
    own_segments = Numbers("I", 5, at=228)  # what `segment_array` points to


class FileHandle(Structure):
    link = Number("I")
    interactive = Number("i")
    port = Number("I")
    buffer = Number("I")
    position = Number("i")
    end = Number("i")
    argument = Number("I", at=36)
    _1 = Skip(4)


class DosEnvec(Structure):
    """A disk's geometry. `table_size` counts the longs that follow it."""

    table_size = Number("I")
    longs_per_block = Number("I")
    surfaces = Number("I", at=12)
    sectors_per_block = Number("I")
    blocks_per_track = Number("I")
    reserved_blocks = Number("I")
    high_cylinder = Number("I", at=40)
    buffers = Number("I")


class FileSysStartupMsg(Structure):
    unit = Number("I")
    device = Number("I")
    environment = Pointer(lambda: DosEnvec, BCPL)
    flags = Number("I")


class DosList(Structure):
    DEVICE, ASSIGN, VOLUME = range(3)

    following: "Pointer[DosList]" = Pointer(lambda: DosList, BCPL)
    type = Number("I")
    port = Number("I")
    lock = Number("I")
    startup = Pointer(lambda: FileSysStartupMsg, BCPL, at=28)  # of a device
    disk_type = Number("I", at=32)
    name = Number("I", at=40)


class FileLock(Structure):
    link = Number("I")
    key = Number("I")
    access = Number("i")
    port = Number("I")
    volume = Pointer(lambda: DosList, BCPL)


class DateStamp(Structure):
    days = Number("I")
    minutes = Number("I")
    ticks = Number("I")


class FileInfoBlock(Structure):
    key = Number("I")
    kind = Number("i")
    name = Numbers("B", 108)
    protection = Number("I")
    entry_kind = Number("i")
    size = Number("I")
    blocks = Number("I")
    date = Inner(DateStamp)
    comment = Numbers("B", 80)
    _1 = Skip(36)


class InfoData(Structure):
    soft_errors = Number("I")
    unit = Number("I")
    state = Number("I")
    blocks = Number("I")
    blocks_used = Number("I")
    block_size = Number("I")
    disk_type = Number("I")
    volume = Number("I")
    in_use = Number("I")


class DosPacket(Structure):
    message = Pointer(lambda: Message)
    port = Pointer(lambda: MsgPort)
    action = Number("i")
    result = Number("i")
    error = Number("i")
    arguments = Numbers("I", 7)


class DosInfo(Structure):
    devices = Pointer(lambda: DosList, BCPL, at=4)
    _1 = Skip(12)


class RootNode(Structure):
    tasks = Number("I")
    time = Inner(DateStamp, at=8)
    info = Pointer(lambda: DosInfo, BCPL, at=24)
    _1 = Skip(28)


class DosLibrary(Library):
    root = Pointer(lambda: RootNode)
    global_vector = Number("I")
    _1 = Skip(28)
