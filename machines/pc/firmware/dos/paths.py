"""Drive letters and paths.

A to D are the floppy drives. The program's folder or archive is E, and any of the others while
that is empty, since a program may expect to be on A as well as on C.
"""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from machines.core.media import join
from machines.formats.filesystem import FileSystem, packed_name, split, unpacked_name, upper
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.state import DRIVE_COUNT
from machines.pc.programs import SHELL

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

CONSOLE = "CON"
DEVICES = (CONSOLE, "NUL", "AUX", "PRN", "COM1", "COM2", "LPT1", "LPT2", "LPT3", "CLOCK$")


@dataclass(frozen=True)
class Place:
    drive: int
    files: FileSystem
    path: str

    @property
    def device(self) -> str | None:
        """A device's name is one in every folder, and with any extension."""
        stem = split(self.path)[1].partition(".")[0]
        return stem if stem in DEVICES else None

    @property
    def is_missing_shell(self) -> bool:
        """The built-in one stands in for it. C libraries look for the file before they run it."""
        return self.path == SHELL and not self.files.find(SHELL)

    def at(self, path: str) -> "Place":
        return Place(self.drive, self.files, path)

    def __str__(self) -> str:
        return f"{letter(self.drive)}:/{self.path}".replace("/", "\\")


def letter(drive: int) -> str:
    return chr(ord("A") + drive)


def numbered(dos: "Dos", number: int) -> int:
    """The drive that a call or an FCB means by a number: 0 is the current one, and 1 is A."""
    return number - 1 if number else dos.state.drive


def files_on(dos: "Dos", drive: int) -> FileSystem:
    if not 0 <= drive < DRIVE_COUNT or (files := dos.file_system(drive)) is None:
        raise DosError(Code.INVALID_DRIVE)
    return files


def locate(dos: "Dos", text: str) -> Place:
    """Wildcards stay in the path, as question marks."""
    text, drive = upper(text).strip(" ").replace("\\", "/"), dos.state.drive
    if text.removesuffix(":") in DEVICES:
        text = text.removesuffix(":")
    elif text[1:2] == ":":
        text, drive = text[2:], ord(text[0]) - ord("A")
    if not 0 <= drive < DRIVE_COUNT or (files := dos.file_system(drive)) is None:
        raise DosError(Code.PATH_NOT_FOUND)
    path = "" if text.startswith("/") else dos.state.folders[drive]
    for part in re.findall("[^/]+", text):
        if part == "..":
            if not path:
                raise DosError(Code.PATH_NOT_FOUND)
            path = split(path)[0]
        elif part != ".":
            path = join(path, unpacked_name(packed_name(part)) or "?")
    return Place(drive, files, path)


def folder_index(dos: "Dos", folder: str) -> int:
    known = dos.state.known_folders
    if folder not in known:
        known.append(folder)
    return known.index(folder)


def known_folder(dos: "Dos", index: int) -> str:
    if index >= len(dos.state.known_folders):
        raise DosError(Code.NO_MORE_FILES)
    return dos.state.known_folders[index]
