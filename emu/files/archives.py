"""Zip, gzip, tar and LHA, unpacked within the limits."""

import functools
import io
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from machines.core.errors import BadFile
from machines.core.files import (
    LARGEST_ARCHIVE,
    LARGEST_FILE,
    MIB,
    MOST_MEMBERS,
    File,
    Folder,
    Member,
)

DEEPEST = 3
GZIP_SIGNATURE = b"\x1f\x8b\x08"
ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"PK00PK")
ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
LHA_METHOD = re.compile(rb"..-l[hz][0-9a-z]-", re.DOTALL)
TAR_SIGNATURE_AT = 257

Listing = list[tuple[str, int, Callable[[], bytes]]]


@dataclass
class Allowance:
    """What is left of the limits, for one opened file and everything nested in it."""

    size: int = LARGEST_ARCHIVE
    members: int = MOST_MEMBERS

    def spend(self, name: str, size: int, members: int) -> None:
        self.size -= size
        self.members -= members
        if self.size < 0 or self.members < 0:
            limits = f"{LARGEST_ARCHIVE // MIB} MiB in {MOST_MEMBERS:,} files"
            raise TooLarge(f"{name} holds more than the limit of {limits}; take out what you need")


class TooLarge(BadFile):
    """Ends the whole search, where damage only passes over one member."""


def kind_of(content: bytes) -> str | None:
    if content.startswith(GZIP_SIGNATURE):
        return "gzip"
    if content.startswith(ZIP_SIGNATURES):
        return "zip"
    if content.startswith(b"ustar", TAR_SIGNATURE_AT):
        return "tar"
    return "lha" if LHA_METHOD.match(content) else None


def gunzip(file: File, allowance: Allowance) -> File:
    inflater = zlib.decompressobj(16 + zlib.MAX_WBITS)
    try:
        content = inflater.decompress(file.content, LARGEST_FILE + 1)
    except zlib.error as error:
        raise _damaged(file.name, error) from None
    if len(content) > LARGEST_FILE:
        raise TooLarge(f"{file.name} unpacks to more than the limit of {LARGEST_FILE // MIB} MiB")
    if not inflater.eof:
        raise _damaged(file.name, "it is cut short")
    if inflater.unused_data.startswith(file.content[:3]):
        raise BadFile(f"{file.name} is several gzip files joined; unpack it with gunzip")
    allowance.spend(file.name, len(content), 1)
    name = re.sub(r"(?i)(?<=.)\.gz$", "", re.sub(r"(?i)\.adz$", ".adf", file.name))
    return replace(file, name=name, content=content, host_path=None)


def unpack(file: File, kind: str, allowance: Allowance) -> Folder:
    """Members are unpacked when they are first read."""
    listing = _guarded(file.name, lambda: _LISTERS[kind](file, allowance))
    allowance.spend(file.name, sum(size for _, size, _ in listing), len(listing))
    members = {}
    for path, size, read in listing:
        if size > LARGEST_FILE:
            limit = LARGEST_FILE // MIB
            raise TooLarge(f"{path} in {file.name} is larger than the limit of {limit} MiB")
        reader = functools.partial(_guarded, f"{path} in {file.name}", read)
        members[path.replace("\\", "/").replace("\0", "_")] = Member(size, functools.cache(reader))
    return _guarded(file.name, lambda: Folder.of(members))  # type: ignore[no-any-return]


def _damaged(name: str, cause: object) -> BadFile:
    return BadFile(f"{name} is damaged ({cause}); download it again")


def _guarded(name: str, action: Callable[[], Any]) -> Any:
    try:
        return action()
    except BadFile:
        raise
    except NotImplementedError:
        raise BadFile(f"{name} uses a rare compression method; unpack it first") from None
    except Exception as error:  # these libraries report damage through many kinds of error
        raise _damaged(name, error) from None


def _list_zip(file: File, allowance: Allowance) -> Listing:
    import zipfile

    from emu.files import zip_members

    # Parsing a directory of a million entries would take longer than refusing it.
    replace(allowance).spend(file.name, 0, file.content.count(ZIP_DIRECTORY_ENTRY))
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    if any(entry.flag_bits & 1 for entry in archive.infolist()):
        raise BadFile(f"{file.name} has a password; unpack it first")
    read = functools.partial(zip_members.read, file.content, archive)
    return [(e.filename, e.file_size, functools.partial(read, e)) for e in archive.infolist()]


def _list_tar(file: File, allowance: Allowance) -> Listing:
    import tarfile

    def read(entry: tarfile.TarInfo) -> bytes:
        member = archive.extractfile(entry)
        return member.read() if member else b""

    archive = tarfile.open(fileobj=io.BytesIO(file.content), mode="r:")
    listing: Listing = []
    for count, entry in enumerate(archive):
        replace(allowance).spend(file.name, 0, count)
        if entry.isfile():
            listing.append((entry.name, entry.size, functools.partial(read, entry)))
    return listing


def _list_lha(file: File, allowance: Allowance) -> Listing:
    import lhafile

    archive = lhafile.LhaFile(io.BytesIO(file.content))
    return [
        (entry.filename, entry.file_size, functools.partial(archive.read, entry.filename))
        for entry in archive.infolist()
    ]


_LISTERS = {"zip": _list_zip, "tar": _list_tar, "lha": _list_lha}
