"""DOS's error codes."""

from enum import IntEnum

from machines.formats.filesystem import Problem


class Code(IntEnum):
    INVALID_FUNCTION = 0x01
    FILE_NOT_FOUND = 0x02
    PATH_NOT_FOUND = 0x03
    TOO_MANY_OPEN_FILES = 0x04
    ACCESS_DENIED = 0x05
    INVALID_HANDLE = 0x06
    ARENA_DESTROYED = 0x07
    OUT_OF_MEMORY = 0x08
    INVALID_BLOCK = 0x09
    BAD_ENVIRONMENT = 0x0A
    BAD_FORMAT = 0x0B
    INVALID_ACCESS = 0x0C
    INVALID_DRIVE = 0x0F
    CURRENT_DIRECTORY = 0x10
    NOT_SAME_DEVICE = 0x11
    NO_MORE_FILES = 0x12
    FILE_EXISTS = 0x50


class DosError(Exception):
    def __init__(self, code: Code) -> None:
        super().__init__(code.name.lower().replace("_", " "))
        self.code = code


def code_of(problem: Problem) -> Code:
    return {
        Problem.NO_FILE: Code.FILE_NOT_FOUND,
        Problem.NO_FOLDER: Code.PATH_NOT_FOUND,
        Problem.BAD_NAME: Code.PATH_NOT_FOUND,
    }.get(problem, Code.ACCESS_DENIED)
