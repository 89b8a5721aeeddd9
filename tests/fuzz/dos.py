"""FAT12 disks and DOS programs, for the PC and the MSX."""

import contextlib
import struct

from machines.core.files import Folder
from machines.core.media import Volume
from machines.formats import mz
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import blank_image
from machines.formats.filesystem import FileSystemError
from machines.formats.volume_files import VolumeFiles
from tests.fuzz.damage import Target, damaging, garbling, inspect

HEADER = (b"MZ", 96, 1, 2, 4, 1, 0xFFFF, 2, 16, 0, 0, 0, 28)
EXE = struct.pack("<2s13H4H", *HEADER, 0, 2, 0, 4, 1).ljust(64, b"\0") + b"\xcd\x20".ljust(
    32, b"\0"
)
BINARY = struct.pack("<BHHH", 0xFE, 0xC000, 0xC003, 0xC000) + b"\0\0\0\xc9"


def _disk(kilobytes, files):
    fat = Fat12.of(blank_image(kilobytes))
    fat.make_folder("SUB")
    fat.make_folder("SUB/DEEP")
    for path, content in (files | {"SUB/A": bytes(3000), "SUB/DEEP/B": b"b"}).items():
        fat.store(path, content)
    return fat.disk.image()


def use(files):
    """Reads all that a drive holds, then changes some of it as a guest would."""
    for number, (path, _) in enumerate(list(files.walk())[:8]):
        with contextlib.suppress(FileSystemError):
            assert len(files.read(path)) == files.file(path).size
        with contextlib.suppress(FileSystemError):
            files.write(path, 700, b"w" * 600)
            files.read(path, 700, 600)
            files.resize(path, 10)
            files.update(path, 1)
            files.rename(path, f"SUB/{number}")
            files.remove(f"SUB/{number}")
    with contextlib.suppress(FileSystemError):
        files.make_folder("SUB/NEW")
        files.store("SUB/NEW/FILE", b"new")
    assert 0 <= files.capacity().free_clusters <= files.capacity().clusters


def _disk_reader(machine):
    def read(content):
        if files := Fat12.of(content):
            use(files)
        inspect(machine, "game.dsk", content)

    return read


def read_program(content):
    inspect("pc", "game.exe", content)
    mz.newer_format(content)
    mz.parse(content, "game.ovl", is_overlay=True)


def read_names(content):
    names = content.decode("utf-8", "replace").replace("\0", "").split("\n")
    use(VolumeFiles(Volume("folder", "key", Folder.of({name[:200]: b"x" for name in names}))))


PC_DISK = _disk(160, {"GAME.EXE": EXE, "AUTOEXEC.BAT": b"game\r\n"})
MSX_DISK = _disk(360, {"GAME.COM": b"\xcd\5\0", "GAME.BIN": BINARY, "A.BAS": b"\xff\7\x80\0\0\0\0"})
NAMES = "Read me.text\nread me too.text\nSub/game.exe\nSub/Deep/.hidden\nREADME~1.TEX"
FORMATS = {
    "fat-pc": Target(damaging(PC_DISK, bytes(512) + PC_DISK[512:]), _disk_reader("pc")),
    "fat-msx": Target(damaging(MSX_DISK, b"\xeb\xfe" + MSX_DISK[2:]), _disk_reader("msx")),
    "mz": Target(damaging(EXE, EXE[:60] + b"\x40\0\0\0NE" + EXE[66:]), read_program),
    "long-names": Target(garbling(NAMES), read_names),
}
