"""Which files are the IIGS's, and what `emu info` says of them."""

import re
from collections import Counter
from typing import Any

from machines.core.errors import BadFile
from machines.core.files import File
from machines.core.media import Disk, Shelf
from machines.core.model import Confidence, Match
from machines.core.programs import firmware_instead
from machines.formats.apple import applesingle, folders, images, omf, resources
from machines.formats.apple.files import Entry, FileSystem, FileType, Fork, Path, type_name
from machines.iigs import containers
from machines.iigs.containers import APPLICATIONS, LOADABLE, NoProgram

ROM_SIZES = {128 << 10: "ROM 01", 256 << 10: "ROM 03"}
RESET_VECTOR = b"\x62\xfa"
NIBBLE_IMAGE = 35 * 6656
_NIBBLE_ADDRESS_FIELD = b"\xd5\xaa\x96"
SYSTEM_PROGRAM_START = 0x2000
# JSR $BF00, a call's number, and where its parameters are.
_PRODOS_8_CALL = re.compile(rb"\x20\x00\xbf[\x40\x41\x65\x80-\x82\xc0-\xd3](..)", re.DOTALL)
_ARCHIVE_NAMES = {"nufx": "ShrinkIt", "binary2": "Binary II"}


def _refuse_unsupported(name: str, image: bytes) -> None:
    if image.startswith((b"WOZ1\xff", b"WOZ2\xff")):
        problem = "is a WOZ flux image; convert it to blocks (.po or .2mg)"
    elif len(image) == NIBBLE_IMAGE and _NIBBLE_ADDRESS_FIELD in image:
        problem = "is a 5.25-inch nibble image; convert it to blocks (.po)"
    elif images.is_dos33(image):
        problem = (
            "is an Apple II DOS 3.3 disk; this IIGS runs ProDOS and self-booting 3.5-inch disks"
        )
    elif len(image) == images.SMALL_DISK and image[0] == 1 and not images.layout_of(image):
        problem = "is a 5.25-inch Apple II disk with its own boot code; this IIGS has no such drive"
    elif images.is_hfs(image) and len(image) >= images.LARGE_DISK:
        problem = "is a Macintosh HFS disk; copy its files to a folder or a ProDOS disk"
    elif len(image) in ROM_SIZES and RESET_VECTOR in (
        image[-4:-2],
        image[len(image) // 2 - 4 :][:2],
    ):
        raise firmware_instead(name, f"an Apple IIGS {ROM_SIZES[len(image)]}")
    else:
        return
    raise BadFile(f"{name} {problem}")


def recognise(file: File) -> Match | None:
    if layout := containers.disk_layout(file.content):
        image = layout.image(file.content)
        if containers.volume_on(Disk(file.name, image, key="unused")):
            return Match(
                layout.format, Confidence.CERTAIN, "It holds a ProDOS volume.", is_disk=True
            )
        _refuse_unsupported(file.name, image)
        if layout.format == "2mg":
            return Match("2mg", Confidence.CERTAIN, "It has a 2MG header.", is_disk=True)
        reason = "It is an 800 KB disk with an Apple II boot block."
        return (
            Match(layout.format, Confidence.LIKELY, reason, is_disk=True) if image[0] == 1 else None
        )
    if archive := containers.archive_members(file.content):
        kind, members = archive
        has_disk = any(member.is_disk for member in members)
        if members and members[0].is_disk:
            _refuse_unsupported(file.name, members[0].data.read())
        runs = any(member.info.file_type in (*APPLICATIONS, FileType.SYS) for member in members)
        confidence = Confidence.CERTAIN if runs or has_disk else Confidence.LIKELY
        return Match(kind, confidence, f"It is a {_ARCHIVE_NAMES[kind]} archive.", is_disk=has_disk)
    _refuse_unsupported(file.name, file.content)
    return _recognise_program(file)


def _recognise_untyped(file: File) -> Match | None:
    """A ProDOS 8 program has no header, but its calls point into it as it lies from $2000."""
    if file.name.lower().endswith(".system"):
        return Match("sys", Confidence.LIKELY, "Its name is a ProDOS 8 program's.")
    loaded = range(SYSTEM_PROGRAM_START, SYSTEM_PROGRAM_START + len(file.content))
    calls = _PRODOS_8_CALL.findall(file.content) if loaded.stop <= LOADABLE.stop else []
    if any(int.from_bytes(parameters, "little") in loaded for parameters in calls):
        return Match("sys", Confidence.POSSIBLE, "Its code calls ProDOS 8, and runs at $2000.")
    return None


def _recognise_program(file: File) -> Match | None:
    is_wrapped = file.content.startswith(applesingle.SINGLE) or containers.data_file_of(file)
    sidecars = (
        f"{root}/{file.folder}/{folders.SIDECAR}{file.name}"
        for root in ("", folders.MAC_ARCHIVE_FOLDER)
    )
    has_type = any(map(file.root.find, sidecars)) or folders.SUFFIX.fullmatch(file.name)
    if not (is_wrapped or has_type or omf.is_omf(file.content)):
        return _recognise_untyped(file)
    container = containers.open_container(Shelf(), file)
    volume = container.file_system(container.media[0])
    entry = volume.find(container.program) if volume and container.program else None
    if entry and entry.info.file_type == FileType.BAS:
        raise containers.needs_basic(file.name)
    if not entry or not containers.is_program(entry) or _is_a_fork(file.name):
        reason = "It has the header of an Apple file."
        return Match(container.format, Confidence.LIKELY, reason) if is_wrapped else None
    kind = type_name(entry.info.file_type)
    bare = "omf" if omf.is_omf(file.content) else kind.lower()
    confidence = Confidence.LIKELY if entry.info.file_type == FileType.BIN else Confidence.CERTAIN
    reason = f"It is an Apple II program of type {kind}."
    return Match(container.format if is_wrapped else bare, confidence, reason)


def _is_a_fork(name: str) -> bool:
    suffixed = folders.SUFFIX.fullmatch(name)
    return bool(suffixed and suffixed[4])


def open_disk(shelf: Shelf, file: File) -> Disk:
    _refuse_unsupported(file.name, file.content)
    media = containers.open_container(Shelf(), file).media
    disk = next((medium for medium in media if isinstance(medium, Disk)), None)
    if disk is None:
        raise BadFile(f"{file.name} isn't a disk image; use a .2mg, .po, .do, .hdv or .sdk file")
    return shelf.add(disk)


def programs_in(file: File) -> list[str]:
    container = containers.open_container(Shelf(), file)
    volumes = [] if container.program else map(container.file_system, container.media)
    listed = (pair for volume in volumes if volume for pair in volume.walk())
    return ["/".join(path) for path, entry in listed if containers.is_program(entry)]


def describe(file: File, program: str | None) -> dict[str, Any]:
    container = containers.open_container(Shelf(), file)
    volumes = [container.file_system(medium) for medium in container.media]
    facts: dict[str, Any] = {}
    if container.program is None:
        facts["volumes"] = [_describe_volume(volume) for volume in volumes if volume]
    try:
        start = containers.choose(container, file.name, program)
    except NoProgram as reason:
        return facts | {"starts": f"nothing: {reason}"}
    volume = volumes[container.media.index(start.medium)]
    if start.path is None or volume is None:
        return facts | {"starts": f"block 0, because {start.reason}"}
    facts["starts"] = f"{'/'.join(start.path)}, because {start.reason}"
    return facts | {"program": _describe_program(volume, start.path)}


def _describe_volume(volume: FileSystem) -> dict[str, Any]:
    files = []
    for path, entry in sorted(volume.walk(), key=lambda pair: [*map(str.lower, pair[0])]):
        if not entry.is_folder:
            for fork in Fork:
                volume.read(path, fork)  # so that damage is reported
            files.append({"name": "/".join(path)} | _describe_entry(entry))
    return {"name": volume.name, "files": files}


def _describe_entry(entry: Entry) -> dict[str, Any]:
    info = entry.info
    facts = {"type": type_name(info.file_type), "aux": f"${info.aux_type:04X}", "size": entry.size}
    return facts if entry.resource_size is None else facts | {"resource_fork": entry.resource_size}


def _describe_program(volume: FileSystem, path: Path) -> dict[str, Any]:
    from machines.iigs.firmware import survey

    entry = volume.find(path)
    if entry is None:
        raise BadFile(f"{path[-1]} can't be read")
    facts, code = _describe_entry(entry), [volume.read(path)]
    if entry.info.file_type in APPLICATIONS:
        segments = omf.segments(code[0])
        omf.check(segments)
        code = [s.content[0] for s in segments if not s.attributes & omf.Attribute.SKIP]
        facts["segments"] = [_describe_segment(segment) for segment in segments]
    fork = volume.read(path, Fork.RESOURCE)
    references = resources.references(fork) if resources.is_iigs_fork(fork) else []
    facts["resources"] = _describe_resources(references)
    return facts | survey.describe(code)


def _describe_segment(segment: omf.Segment) -> dict[str, Any]:
    kind = next(
        (k.name.lower().replace("_", " ") for k in omf.Kind if k == segment.kind), "unknown"
    )
    is_dynamic = segment.attributes & omf.Attribute.DYNAMIC
    return {
        "number": segment.number,
        "name": segment.name or "(none)",
        "kind": f"dynamic {kind}" if is_dynamic else kind,
        "size": segment.length,
    }


def _describe_resources(references: list[resources.Reference]) -> list[dict[str, Any]]:
    names = {
        int(kind): f" ({kind.name.lower().replace('_', ' ')})" for kind in resources.ResourceType
    }
    counts = Counter(reference.type for reference in references)
    return [
        {
            "type": f"${kind:04X}{names.get(kind, '')}",
            "count": count,
            "size": sum(reference.size for reference in references if reference.type == kind),
        }
        for kind, count in sorted(counts.items())
    ]
