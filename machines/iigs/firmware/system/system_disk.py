"""A volume with the folders that programs expect of the disk that started the computer.

It stands in for whatever the user's own disk lacks of them, and takes programs' preferences.
"""

import struct

from machines.core.files import Folder, Member
from machines.formats.apple.files import FileType

NAME = "System.Disk"
FOLDERS = (
    "Desk.Accs",
    "Drivers",
    "Fonts",
    "FSTs",
    "Preferences",
    "Sounds",
    "System.Setup",
    "Tools",
)
_ANY_AUX_TYPE = 0x8000
_HEADER, _INDEX = struct.Struct("<6H"), struct.Struct("<HIHH")
_DESCRIPTIONS = {
    FileType.NON: "Unknown",
    FileType.TXT: "Text",
    FileType.BIN: "Binary",
    FileType.DIR: "Folder",
    FileType.GWP: "Word processor document",
    FileType.SRC: "Source code",
    FileType.OBJ: "Object code",
    FileType.LIB: "Library",
    FileType.S16: "GS/OS application",
    FileType.EXE: "Shell program",
    FileType.NDA: "New desk accessory",
    FileType.CDA: "Classic desk accessory",
    FileType.TOL: "Tool set",
    FileType.DVR: "Driver",
    FileType.PNT: "Packed picture",
    FileType.PIC: "Picture",
    FileType.FON: "Font",
    FileType.FND: "Finder data",
    FileType.ICN: "Icons",
    FileType.MUS: "Music",
    FileType.INS: "Instrument",
    FileType.SND: "Sound",
    FileType.LBR: "Archive",
    FileType.BAS: "BASIC program",
    FileType.SYS: "ProDOS 8 application",
}


def _type_descriptors() -> bytes:
    """As File Type Note $42 has them: a header, an index, and Pascal strings."""
    count, index, strings = len(_DESCRIPTIONS), b"", b""
    for file_type, text in _DESCRIPTIONS.items():
        index += _INDEX.pack(
            file_type, 0, _ANY_AUX_TYPE, _HEADER.size + count * _INDEX.size + len(strings)
        )
        strings += bytes([len(text)]) + text.encode()
    return _HEADER.pack(0x0100, 0, count, 0, _INDEX.size, _HEADER.size) + index + strings


def contents() -> Folder:
    files: dict[str, bytes | Member] = {f"System/{name}/": b"" for name in FOLDERS}
    return Folder.of(files | {"Icons/FType.Apple#420000": _type_descriptors()})
