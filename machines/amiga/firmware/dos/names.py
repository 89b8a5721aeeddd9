"""From a name such as "LIBS:x" or "/data/y" to a place: devices, volumes and assigns."""

from machines.amiga.firmware.devices import timer, trackdisk
from machines.amiga.firmware.dos.errors import FAILURES, process_of
from machines.amiga.firmware.dos.structures import BCPL, DosError, DosLibrary, DosList, Problem
from machines.amiga.firmware.exec import allocation, ports
from machines.amiga.firmware.exec.structures import PortAction, chain
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.state import Place
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap
from machines.amiga.trees import Tree, VolumeTree
from machines.core.files import Folder
from machines.core.media import Disk, Volume, is_contained, join
from machines.formats import amigados
from machines.formats.amigados import Date, Entry

RAM, FOLDER = "RAM", "DH0"  # the keys of the volumes that aren't disks, and their devices
RAM_NAME = "Ram Disk"
DRIVES = ("DF0", "DF1", "DF2", "DF3")
DOS_DISK = int.from_bytes(b"DOS\0")


def today(system: System) -> Date:
    minutes, ticks = divmod(timer.now(system) * timer.TICKS // 1_000_000, 60 * timer.TICKS)
    return *divmod(minutes, 24 * 60), ticks


def new_counted_string(system: System, text: str) -> int:
    data = encoded(text)[:255]
    return allocation.new_bytes(system, bytes([len(data)]) + data + b"\0") >> BCPL


def handler_port(system: System, device: str) -> int:
    """Where programs send packets for that device."""
    known = system.data.dos.ports
    if device not in known:
        known[device] = int(ports.new_port(system, PortAction.CALL, system.rom.gate(Trap.PACKET)))
    return known[device]


def device_list(system: System) -> list[DosList]:
    info = DosLibrary(system, system.base("dos.library")).root.info
    return list(chain(info.devices, "following"))


def add_entry(system: System, name: str, kind: int, port: int, lock: int = 0) -> DosList:
    info = DosLibrary(system, system.base("dos.library")).root.info
    entry = allocation.new(system, DosList).set(type=kind, port=port, lock=lock)
    info.devices = entry.set(name=new_counted_string(system, name), following=info.devices)
    return entry


def assigned(system: System, name: str) -> DosList | None:
    assigns = (entry for entry in device_list(system) if entry.type == DosList.ASSIGN)
    wanted = name.lower()
    return next(
        (e for e in assigns if system.counted_string(e.name << BCPL).lower() == wanted), None
    )


def disks(system: System) -> list[Disk]:
    """Those in drives, then the user's others: they are found by name without being inserted."""
    drives = (trackdisk.disk_in(system, unit) for unit in range(len(DRIVES)))
    media = [*drives, *system.machine.setup.shelf.media.values()]
    return [disk for disk in dict.fromkeys(media) if isinstance(disk, Disk)]


def device_of(system: System, volume: str) -> str:
    if volume in (RAM, FOLDER):
        return volume
    held = [disk and disk.key for disk in system.machine.floppies.disks]
    return DRIVES[held.index(volume) if volume in held else 0]


def tree_of(system: System, volume: str) -> Tree:
    if volume == RAM:
        memory = Volume(RAM_NAME, RAM, Folder.of({}))
        memory.changes = system.data.dos.ram
        return VolumeTree(memory, RAM_NAME)
    if volume == FOLDER and system.plan.folder:
        return system.plan.folder
    disk = system.machine.setup.shelf.media.get(volume)
    if not isinstance(disk, Disk) or not amigados.has_file_system(disk):
        raise DosError(Problem.NOT_A_DOS_DISK)
    system.machine.floppies.note_activity()
    return amigados.FileSystem(disk)


def is_protected(system: System, volume: str) -> bool:
    device = device_of(system, volume)
    has_tab = device in DRIVES and trackdisk.is_protected(system, DRIVES.index(device))
    return has_tab or not tree_of(system, volume).is_writable


def writable_tree(system: System, place: Place) -> Tree:
    """For making or changing what is at that place."""
    tree, (folder, _, name) = tree_of(system, place.volume), place.path.rpartition("/")
    if is_protected(system, place.volume):
        raise DosError(Problem.DISK_WRITE_PROTECTED)
    if not is_contained(place.path) or ":" in name or len(name) > amigados.LONGEST_NAME:
        raise DosError(Problem.INVALID_COMPONENT_NAME)
    if not ((parent := tree.entry(folder)) and parent.is_folder):
        raise DosError(Problem.DIRECTORY_NOT_FOUND)
    return tree


def volume_node(system: System, volume: str) -> DosList:
    known = system.data.dos.volumes
    if volume not in known:
        port = handler_port(system, device_of(system, volume))
        node = add_entry(system, tree_of(system, volume).name, DosList.VOLUME, port)
        known[volume] = int(node.set(disk_type=DOS_DISK))
    return DosList(system, known[volume])


def boot_volume(system: System) -> str:
    return FOLDER if system.plan.folder else system.data.dos.boot_disk


def place_of(system: System, lock: int) -> Place:
    if not lock:
        return Place(boot_volume(system))
    if lock not in system.data.dos.locks:
        raise DosError(Problem.INVALID_LOCK)
    return system.data.dos.locks[lock]


def root_of(system: System, name: str) -> Place:
    """What stands before a colon."""
    upper, process = name.upper(), process_of(system)
    if entry := assigned(system, name):
        return place_of(system, entry.lock)
    if upper == "PROGDIR" and process:
        return place_of(system, process.home)
    if upper in (RAM, RAM_NAME.upper()):
        return Place(RAM)
    if upper in DRIVES and (disk := trackdisk.disk_in(system, DRIVES.index(upper))):
        return Place(disk.key)
    for disk in filter(amigados.has_file_system, disks(system)):
        if amigados.FileSystem(disk).name.upper() == upper:
            return Place(disk.key)
    if system.plan.folder and upper in (FOLDER, system.plan.folder.name.upper()):
        return Place(FOLDER)
    if upper in DRIVES:
        is_there = system.board.drives[DRIVES.index(upper)].connected
        raise DosError(Problem.NO_DISK if is_there else Problem.DEVICE_NOT_MOUNTED)
    raise DosError(Problem.DEVICE_NOT_MOUNTED, name)


def _walked(start: Place, path: str) -> Place:
    """A slash that follows no name means the parent."""
    parts = start.path.split("/") if start.path else []
    for part in path.removesuffix("/").split("/") if path.strip("/") else [""] * len(path):
        if part:
            parts.append(part)
        elif parts:
            parts.pop()
        else:
            raise DosError(Problem.OBJECT_NOT_FOUND)
    return Place(start.volume, "/".join(parts))


def folders_above(path: str) -> list[str]:
    """From the nearest to the root."""
    parts = path.split("/")
    return ["/".join(parts[:count]) for count in range(len(parts) - 1, -1, -1)]


def _stand_in(system: System, tree: Tree, name: str, path: str) -> Place:
    """A program copied off its floppy still names that disk, or an assign that its installer
    made. The folder of that name serves, or else the nearest one that has the file."""
    above = folders_above(system.plan.program or "")
    named = [join(folder, name) for folder in above if tree.entry(join(folder, name))]
    roots = [folder for folder in named if (entry := tree.entry(folder)) and entry.is_folder]
    parts = path.lstrip("/").split("/")
    tails = ["/".join(parts[start:]) for start in range(len(parts))]  # we may be inside its folders
    places = [_walked(Place(FOLDER, root), tail) for tail in tails for root in roots + above]
    holders = (place for place in places if tree.entry(place.path.rpartition("/")[0]))
    return next((place for place in places if tree.entry(place.path)), next(holders, places[0]))


def resolve(system: System, name: str, start: int | None = None) -> Place:
    """Whether or not anything is there. `start` is a lock; the current folder by default."""
    prefix, colon, path = name.partition(":")
    process = process_of(system)
    if colon and prefix:
        try:
            return _walked(root_of(system, prefix), path)
        except DosError as error:
            if system.plan.folder and (error.wanted or prefix.upper() == DRIVES[0]):
                return _stand_in(system, system.plan.folder, prefix, path)
            raise
    here = place_of(system, process and process.folder if start is None else start)
    return _walked(Place(here.volume), path) if colon else _walked(here, name)


def entry_at(system: System, place: Place) -> Entry:
    entry = tree_of(system, place.volume).entry(place.path)
    if entry is None:
        raise DosError(Problem.OBJECT_NOT_FOUND)
    return entry


def content_at(system: System, place: Place) -> bytes:
    if entry_at(system, place).is_folder:
        raise DosError(Problem.OBJECT_WRONG_TYPE)
    return tree_of(system, place.volume).read(place.path)


def content_of(system: System, name: str) -> bytes:
    return content_at(system, resolve(system, name))


def found(system: System, name: str) -> tuple[Place, Entry] | None:
    try:
        place = resolve(system, name)
        return place, entry_at(system, place)
    except DosError:
        return None


def names_in(system: System, folder: str) -> list[str]:
    try:
        place = resolve(system, folder)
        is_folder = entry_at(system, place).is_folder
        entries = tree_of(system, place.volume).entries(place.path) if is_folder else []
    except FAILURES:
        return []
    return [entry.name for entry in entries]


def full_name(system: System, place: Place) -> str:
    return f"{tree_of(system, place.volume).name}:{place.path}"
