"""A host's folder, or an archive, as an Apple II volume.

A file's type and resource fork come from an AppleDouble file ("._NAME", also under "__MACOSX"),
from a suffix ("NAME#b30000", and "NAME#b30000r" for the fork), from the file being AppleSingle,
or failing those from its name and content. What the guest changes goes into AppleDouble files.
"""

import functools
import re
from dataclasses import dataclass, replace

from machines.core.errors import BadFile
from machines.core.files import Folder, Member, member_of
from machines.core.media import Volume, join
from machines.formats.apple import applesingle, nufx, omf, prodos
from machines.formats.apple.applesingle import Wrapped
from machines.formats.apple.files import (
    BLOCK,
    LARGEST_FORK,
    Archived,
    Entry,
    FileSystem,
    FileType,
    Fork,
    Info,
    Path,
    VolumeFull,
)
from machines.formats.apple.prodos_storage import Extent, Storage, blocks_used

SUFFIX = re.compile(r"(.+)#([0-9a-f]{2})([0-9a-f]{4})(r?)(\.\w+)?", re.IGNORECASE | re.DOTALL)
SIDECAR = "._"
MAC_ARCHIVE_FOLDER = "__MACOSX"
NUFX_AUX_TYPE = 0x8002
_FREE_BLOCKS = 48_000
_GUESSES = {
    r"tool\d{3}": FileType.TOL,
    r".*\.system": FileType.SYS,
    r".*\.(txt|md|s|asm|c|h|pas|obj|cfg|ini|csv)": FileType.TXT,
}


def guest_name(host_name: str) -> str:
    suffixed = SUFFIX.fullmatch(host_name)
    name = suffixed[1] if suffixed else host_name.removesuffix(".as") or host_name
    return name.replace(":", "/")


def host_name(name: str) -> str:
    return name.replace("/", ":").replace("\0", "_")


def volume_name(name: str) -> str:
    """A valid ProDOS name like the given one."""
    stem = re.sub(r"[^A-Za-z0-9]+", ".", name.partition(".")[0].partition("#")[0])
    return stem.lstrip("0123456789.")[: prodos.LONGEST_NAME].rstrip(".") or "Files"


def guess_info(name: str, content: bytes) -> Info:
    if suffixed := SUFFIX.fullmatch(name):
        return Info(int(suffixed[2], 16), int(suffixed[3], 16))
    if nufx.start_of(content) == 0:
        return Info(FileType.LBR, NUFX_AUX_TYPE)
    guesses = (kind for pattern, kind in _GUESSES.items() if re.fullmatch(pattern, name.lower()))
    return Info(next(guesses, FileType.S16 if omf.is_omf(content) else FileType.BIN))


def folder_of(members: list[Archived]) -> Folder:
    """An archive's members as files with AppleDouble ones beside them."""
    files: dict[str, bytes | Member] = {}
    for member in members:
        *folders, name = map(host_name, member.path)
        if member.info.file_type == FileType.DIR:
            files["/".join([*folders, name, ""])] = b""
            continue
        files["/".join([*folders, name])] = member.data
        files["/".join([*folders, SIDECAR + name])] = _sidecar_of(member)
    return Folder.of(files)


def _sidecar_of(member: Archived) -> Member:
    fork = member.resource
    if fork is None:
        return member_of(applesingle.pack(Wrapped(member.info)))
    size = len(applesingle.pack(Wrapped(member.info, b""))) + fork.size
    return Member(size, lambda: applesingle.pack(Wrapped(member.info, fork.read())))


def _beside(host: str, name: str) -> str:
    return join(host.rpartition("/")[0], name)


def _sidecar(host: str) -> str:
    return _beside(host, SIDECAR + host.rpartition("/")[2])


def _suffixed_fork(host: str) -> str | None:
    suffixed = SUFFIX.fullmatch(host)
    return suffixed and f"{suffixed[1]}#{suffixed[2]}{suffixed[3]}r{suffixed[5] or ''}"


@dataclass(frozen=True)
class _Stored:
    """A file's parts. The data fork is here only if the host's file is AppleSingle."""

    info: Info
    resource: bytes | None
    single: Wrapped | None = None


class FolderVolume(FileSystem):
    def __init__(self, volume: Volume, name: str) -> None:
        self.volume = volume
        self._name = name
        self._revision = volume.revision
        self._listing = functools.cache(self._list)
        self._stored = functools.cache(self._gather)
        self._content = functools.lru_cache(8)(volume.read)

    @property
    def name(self) -> str:
        return self._name

    @property
    def total_blocks(self) -> int:
        return prodos.MOST_BLOCKS

    @property
    def free_blocks(self) -> int:
        written = sum(len(content or b"") for content in self.volume.changes.values())
        return max(_FREE_BLOCKS - written // BLOCK, 0)

    def allows(self, name: str) -> bool:
        is_plain = guest_name(host_name(name)) == name and name != MAC_ARCHIVE_FOLDER
        return is_plain and bool(re.fullmatch(r"[^.\\\x00-\x1f][^\\\x00-\x1f]{0,31}", name))

    def _list(self, folder: str) -> dict[str, str]:
        """Host paths by lower-case guest name."""
        listing = {}
        for name in self.volume.names(folder):
            suffixed = SUFFIX.fullmatch(name)
            if not (
                name.startswith(".") or name == MAC_ARCHIVE_FOLDER or (suffixed and suffixed[4])
            ):
                listing[guest_name(name).lower()] = join(folder, name)
        return listing

    def _host(self, path: Path) -> str | None:
        if self._revision != self.volume.revision:
            self._revision = self.volume.revision
            for cached in (self._listing, self._stored, self._content):
                cached.cache_clear()
        host: str | None = ""
        for name in path:
            host = None if host is None else self._listing(host).get(name.lower())
        return host

    def _existing(self, path: Path) -> str:
        host = self._host(path)
        if host is None:
            raise BadFile(f"{'/'.join(path)} has vanished from {self.volume.name}")
        return host

    def _optional(self, host: str | None) -> bytes | None:
        return None if not host or self.volume.size(host) is None else self.volume.read(host)

    def _gather(self, host: str) -> _Stored:
        sidecar = self._optional(_sidecar(host))
        sidecar = sidecar or self._optional(join(MAC_ARCHIVE_FOLDER, _sidecar(host)))
        is_double = sidecar and sidecar.startswith(applesingle.DOUBLE)
        double = applesingle.unpack(sidecar) if sidecar and is_double else Wrapped()
        resource = double.resource
        if resource is None:
            resource = self._optional(_suffixed_fork(host))
        if double.info:
            return _Stored(double.info, resource)
        content = self._content(host) if (self.volume.size(host) or 0) <= LARGEST_FORK else b""
        if content.startswith(applesingle.SINGLE) and not SUFFIX.fullmatch(host):
            single = applesingle.unpack(content)
            info = single.info or guess_info(
                guest_name(host.rpartition("/")[2]), single.data or b""
            )
            return _Stored(info, single.resource, single)
        return _Stored(guess_info(host.rpartition("/")[2], content), resource or None)

    def _entry(self, host: str) -> Entry:
        name = guest_name(host.rpartition("/")[2]) or self.name
        if self.volume.is_folder(host):
            return Entry(name, Info(FileType.DIR), True, BLOCK, blocks=1)
        stored = self._stored(host)
        size = len(stored.single.data or b"") if stored.single else self.volume.size(host) or 0
        entry = Entry(name, stored.info, False, size, blocks=blocks_used(size))
        if stored.resource is None:
            return entry
        size = len(stored.resource)
        return replace(entry, resource_size=size, resource_blocks=blocks_used(size))

    def find(self, path: Path) -> Entry | None:
        host = self._host(path)
        return None if host is None else self._entry(host)

    def entries(self, folder: Path) -> list[Entry]:
        return [
            self._entry(host) for _, host in sorted(self._listing(self._existing(folder)).items())
        ]

    def read(self, path: Path, fork: int = Fork.DATA, start: int = 0, length: int = -1) -> bytes:
        host = self._existing(path)
        if self.volume.is_folder(host):
            content = self._as_directory(path)
        elif fork == Fork.RESOURCE:
            content = self._stored(host).resource or b""
        else:
            single = self._stored(host).single
            content = single.data or b"" if single else self._content(host)
        return content[start:] if length < 0 else content[start : start + length]

    def _as_directory(self, folder: Path) -> bytes:
        """ProDOS 8 programs list a folder by reading its blocks."""
        entries = [entry for entry in self.entries(folder) if prodos.is_valid_name(entry.name)]
        kind = Storage.SUBDIRECTORY_HEADER if folder else Storage.VOLUME_HEADER
        name = folder[-1][: prodos.LONGEST_NAME] if folder else self.name
        packed = [prodos.pack_header(name, kind, None, len(entries), 0, self.total_blocks)]
        for entry in entries:
            storage = Storage.SUBDIRECTORY if entry.is_folder else Storage.SAPLING
            extent = Extent(storage, 0, entry.blocks, min(entry.size, LARGEST_FORK))
            packed.append(prodos.pack_entry(entry.name, entry.info, extent, 0))
        each = prodos.ENTRIES_PER_BLOCK
        blocks = (bytes(4) + b"".join(packed[n : n + each]) for n in range(0, len(packed), each))
        return b"".join(block.ljust(BLOCK, b"\0") for block in blocks)

    def _store(self, host: str, stored: _Stored) -> None:
        if stored.single:
            single = replace(stored.single, info=stored.info, resource=stored.resource)
            self.volume.write(host, applesingle.pack(replace(single, data=single.data or b"")))
        else:
            self.volume.write(
                _sidecar(host), applesingle.pack(Wrapped(stored.info, stored.resource))
            )

    def _replace_fork(self, path: Path, fork: int, content: bytes) -> None:
        host = self._existing(path)
        stored = self._stored(host)
        if fork == Fork.RESOURCE:
            self._store(host, replace(stored, resource=content))
        elif stored.single:
            self._store(host, replace(stored, single=replace(stored.single, data=content)))
        else:
            self.volume.write(host, content)
            # No name and no type has changed, so what is known of them still holds.
            self._content.cache_clear()
            self._revision = self.volume.revision

    def _check_room(self, size: int, growth: int) -> None:
        if size > LARGEST_FORK or growth > self.free_blocks * BLOCK:
            raise VolumeFull

    def write(self, path: Path, fork: int, start: int, data: bytes) -> None:
        content, end = self.read(path, fork), start + len(data)
        self._check_room(end, end - len(content))
        self._replace_fork(path, fork, content[:start].ljust(start, b"\0") + data + content[end:])

    def resize(self, path: Path, fork: int, size: int) -> None:
        content = self.read(path, fork)
        self._check_room(size, size - len(content))
        self._replace_fork(path, fork, content[:size].ljust(size, b"\0"))

    def create(self, path: Path, info: Info) -> None:
        host = join(self._existing(path[:-1]), host_name(path[-1]))
        if info.file_type == FileType.DIR:
            self.volume.make_folder(host)
        else:
            self.volume.write(host, b"")
            self._store(host, _Stored(info, None))

    def add_resource_fork(self, path: Path) -> None:
        self._replace_fork(path, Fork.RESOURCE, b"")

    def set_info(self, path: Path, info: Info) -> None:
        host = self._existing(path)
        if not self.volume.is_folder(host) and self._stored(host).info != info:
            self._store(host, replace(self._stored(host), info=info))

    def remove(self, path: Path) -> None:
        host = self._existing(path)
        in_archive = join(MAC_ARCHIVE_FOLDER, _sidecar(host))
        for part in (_sidecar(host), in_archive, _suffixed_fork(host), host):
            if part and self.volume.exists(part):
                self.volume.remove(part)

    def rename(self, path: Path, to: Path) -> None:
        entry = self.find(path)
        if not path or entry is None or [*map(str.lower, path)] == [*map(str.lower, to)]:
            return  # a change of letter case alone would lose the file on some hosts
        # A file's AppleDouble header may claim a folder's type.
        self.create(to, entry.info if entry.is_folder else Info())
        self.set_info(to, entry.info)
        if entry.is_folder:
            for inner in self.entries(path):
                self.rename((*path, inner.name), (*to, inner.name))
        else:
            self._replace_fork(to, Fork.DATA, self.read(path))
            if entry.resource_size is not None:
                self._replace_fork(to, Fork.RESOURCE, self.read(path, Fork.RESOURCE))
        self.remove(path)
