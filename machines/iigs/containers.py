"""What a user's file holds, as disks and volumes, and which program on them to start."""

import functools
import itertools
import re
from dataclasses import dataclass

from machines.core.errors import BadFile
from machines.core.files import File, Folder, Member
from machines.core.media import Disk, Shelf, Volume, join
from machines.core.programs import absent, likeliest, named, only
from machines.formats.apple import applesingle, binary2, folders, images, nufx, omf
from machines.formats.apple.files import BLOCK, Archived, Entry, FileSystem, FileType, Path
from machines.formats.apple.folders import FolderVolume
from machines.formats.apple.images import Blocks, Layout
from machines.formats.apple.prodos import ProdosVolume

APPLICATIONS = (FileType.S16, FileType.EXE)
PROGRAMS = (*APPLICATIONS, FileType.SYS, FileType.BIN)
LOADABLE = range(0x0200, 0xBF00)  # where ProDOS 8 has room for a file
# The system's own files, which the built-in one replaces.
_SYSTEM_FILES = re.compile(
    r"prodos|p8|p16|gs\.os|start\.gs\.os|finder|launcher|basic\.launcher|bitsy\.boot"
    r"|(basic|basis|quit|bye|.*clock|.*clk)\.system"
)
_RUNS_A_FILE = re.compile(rb'(?:BRUN ?|"-)([A-Za-z][A-Za-z0-9./]*)')
_LONGEST_GREETING = 400


@dataclass(frozen=True)
class Container:
    """One file of the user's."""

    format: str
    media: tuple[Disk | Volume, ...]
    name: str = ""  # for a Volume, which has none of its own
    program: Path | None = None  # where the file is itself one on that Volume

    def file_system(self, medium: Disk | Volume) -> FileSystem | None:
        return FolderVolume(medium, self.name) if isinstance(medium, Volume) else volume_on(medium)


def volume_on(disk: Disk) -> ProdosVolume | None:
    return ProdosVolume(Blocks(disk)) if ProdosVolume.is_on(Blocks(disk)) else None


def disk_layout(content: bytes) -> Layout | None:
    """Besides ProDOS volumes, an 800 KB disk whose first block is a boot block."""
    boots = len(content) == images.LARGE_DISK and content[0] == 1
    return images.layout_of(content) or (Layout("po", 0, len(content)) if boots else None)


@functools.lru_cache(2)
def archive_members(content: bytes) -> tuple[str, list[Archived]] | None:
    if nufx.start_of(content) is not None:
        return "nufx", nufx.members(content)
    return ("binary2", binary2.members(content)) if binary2.is_binary2(content) else None


def _disk(shelf: Shelf, file: File, layout: Layout) -> Disk:
    disk = shelf.disk(
        file, layout.image(file.content), functools.partial(layout.wrap, file.content)
    )
    disk.write_protected = layout.locked
    return disk


def data_file_of(file: File) -> Path | None:
    """Where the file is AppleDouble, the one that it belongs to."""
    host = join(file.folder, file.name.removeprefix(folders.SIDECAR))
    is_sidecar = file.content.startswith(applesingle.DOUBLE) and host != file.path
    is_there = is_sidecar and isinstance(file.root.find(host), Member)
    return tuple(map(folders.guest_name, host.split("/"))) if is_there else None


def open_container(shelf: Shelf, file: File) -> Container:
    name = folders.volume_name(file.name)
    if layout := disk_layout(file.content):
        return Container(layout.format, (_disk(shelf, file, layout),))
    if archive := archive_members(file.content):
        kind, members = archive
        media: list[Disk | Volume] = []
        if files := [member for member in members if not member.is_disk]:
            media.append(shelf.volume(file, folders.folder_of(files)))
        media += (shelf.add(Disk(m.path[-1], m.data.read())) for m in members if m.is_disk)
        return Container(kind, tuple(media), name)
    if len(file.content) in (images.SMALL_DISK, images.LARGE_DISK) and not omf.is_omf(file.content):
        return Container("po", (shelf.disk(file),))
    kind = "applesingle" if file.content.startswith(applesingle.SINGLE) else "program"
    found = file.root.find(file.path)
    if data_file := data_file_of(file):
        return Container(
            "appledouble", (shelf.volume(file),), folders.volume_name(data_file[-1]), data_file
        )
    if (
        isinstance(found, Member)
        and found.size == len(file.content)
        and not file.name.startswith(".")
    ):
        volume, host = shelf.volume(file), file.path
    else:  # it was compressed, or came as bytes
        host = file.name.lstrip(".") or name
        volume = shelf.volume(file, Folder.of({host: file.content}))
    return Container(kind, (volume,), name, tuple(map(folders.guest_name, host.split("/"))))


@dataclass(frozen=True)
class Start:
    """What runs at power-on. Without a path, the disk's own boot block."""

    medium: Disk | Volume
    path: Path | None
    reason: str


def is_program(entry: Entry) -> bool:
    if entry.info.file_type == FileType.BIN:
        return (
            entry.info.aux_type in LOADABLE
            and 0 < entry.size <= LOADABLE.stop - entry.info.aux_type
        )
    return entry.info.file_type in PROGRAMS and entry.size > 0


def choose(container: Container, file_name: str, program: str | None) -> Start:
    """Raises ChoiceNeeded where several programs are as likely."""
    if not container.media:
        raise BadFile(f"{file_name} is an empty archive")
    first = container.media[0]
    volume = container.file_system(first)
    if container.program:
        entry = volume.find(container.program) if volume else None
        # A bare file of no known type gets here only if the user has chosen this machine.
        is_bare = container.format == "program" and entry and entry.info.file_type == FileType.BIN
        if not entry or not (is_program(entry) or is_bare):
            raise NoProgram(f"{file_name} isn't a program; open it after one, as a further disk")
        return Start(first, container.program, "it is the file that was opened")
    if program:
        return _named(container, file_name, program)
    listing = dict(volume.walk()) if volume else {}
    if isinstance(first, Disk) and _boots_itself(first, volume, listing):
        return Start(first, None, "the disk has its own boot code")
    if volume is None:
        raise BadFile(f"{file_name} has neither a ProDOS volume nor a boot block")
    for reason, paths in _likely(volume, listing):
        if choices := {"/".join(path): path for path in paths}:
            likely = likeliest([*choices], volume.name, file_name)
            return Start(first, choices[only(file_name, likely, [*choices])], reason)
    if any(entry.info.file_type == FileType.BAS for entry in listing.values()):
        raise needs_basic(file_name)
    if len(container.media) > 1:
        return choose(Container(container.format, container.media[1:]), file_name, None)
    raise NoProgram(f"{file_name} holds no program; open it after one, as a further disk")


class NoProgram(BadFile):
    pass


def needs_basic(name: str) -> BadFile:
    return NoProgram(f"{name} needs Applesoft BASIC, which is in Apple's ROM; set firmware= to one")


def _named(container: Container, file_name: str, program: str) -> Start:
    """A file of any type can be asked for, with or without its volume's name."""
    listed = []
    for medium in container.media:
        if volume := container.file_system(medium):
            files = {"/".join(path): entry for path, entry in volume.walk() if not entry.is_folder}
            programs = [path for path, entry in files.items() if is_program(entry)]
            inner = re.sub(rf"(?i)^[/:]?{re.escape(volume.name)}[/:]", "", program)
            for paths, wanted in itertools.product((programs, files), (program, inner)):
                if found := named(paths, wanted):
                    path = tuple(only(file_name, found).split("/"))
                    return Start(medium, path, "it was asked for")
            listed += programs
    raise absent(file_name, program, listed)


def _is_apples(content: bytes) -> bool:
    return b"apple computer" in bytes(byte & 0x7F for byte in content).lower()


def _boots_itself(disk: Disk, volume: FileSystem | None, listing: dict[Path, Entry]) -> bool:
    """Its boot block isn't ProDOS's, or the file which that loads isn't."""
    boot = disk.read(0, min(BLOCK, len(disk)))
    if not boot.startswith(b"\1"):
        return False
    types = {entry.info.file_type for entry in listing.values()}
    if volume is None or (b"PRODOS" not in boot and not types & {*APPLICATIONS, FileType.SYS}):
        return True
    return _has_own_loader(volume)


def _has_own_loader(volume: FileSystem) -> bool:
    has_gsos = any(volume.find(("System", name)) for name in ("Start.GS.OS", "P16"))
    loader = volume.find(("ProDOS",))
    if has_gsos or not loader or loader.is_folder:
        return False
    content = volume.read(("ProDOS",))
    return not _is_apples(content) and b"PRODOS 8" not in bytes(b & 0x7F for b in content).upper()


def _likely(volume: FileSystem, listing: dict[Path, Entry]) -> list[tuple[str, list[Path]]]:
    """Groups of programs, in the order in which a IIGS and then its user would try them."""
    programs = {
        path: entry.info.file_type
        for path, entry in listing.items()
        if is_program(entry) and not _SYSTEM_FILES.fullmatch(entry.name.lower())
    }
    start = [path for path in programs if [*map(str.lower, path)] == ["system", "start"]]
    others = {p: kind for p, kind in programs.items() if len(p) == 1 or p[0].lower() != "system"}
    in_root: list[Path] = [path for path in others if len(path) == 1]
    is_boot_disk = volume.find(("ProDOS",)) is not None
    first: list[Path] = [
        path for path in in_root if is_boot_disk and path[0].lower().endswith(".sys16")
    ]
    first += [path for path in in_root if is_boot_disk and path[0].lower().endswith(".system")]
    by_type = [[path for path, kind in others.items() if kind == wanted] for wanted in PROGRAMS]
    return [
        ("the disk starts it", [path for path in start if not _is_apples(volume.read(path))]),
        ("the disk starts it", first[:1]),
        ("the disk's greeting runs it", _run_by_greeting(volume, list(others))),
        ("it is the application", by_type[0]),
        ("the disk starts it", start),
        ("it is the program", by_type[1] + by_type[2]),
        ("it is the program", by_type[3]),
    ]


def _run_by_greeting(volume: FileSystem, programs: list[Path]) -> list[Path]:
    """A short STARTUP in BASIC that only runs machine code."""
    greeting = volume.find(("Startup",))
    if not greeting or greeting.info.file_type != FileType.BAS or greeting.size > _LONGEST_GREETING:
        return []
    content = volume.read(("Startup",))
    names = [name.decode().upper() for name in _RUNS_A_FILE.findall(content)]
    if b"BLOAD" in content or len(names) != 1:
        return []
    return [path for path in programs if "/".join(path).upper() == names[0]]
