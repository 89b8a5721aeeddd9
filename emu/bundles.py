"""The container of states and overlays: a zip of a JSON manifest and binary parts."""

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

from emu.files import zip_members
from machines.core.errors import BadFile
from machines.core.files import LARGEST_ARCHIVE
from machines.core.media import BLOCK, Changes, Disk, Medium, is_contained

MANIFEST = "manifest.json"


def pack(kind: str, version: int, manifest: Mapping[str, Any], parts: Mapping[str, bytes]) -> bytes:
    """Equal content gives equal bytes."""
    heading = {"format": f"retroemu {kind}", "version": version}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as bundle:
        for name, content in {
            MANIFEST: json.dumps(heading | dict(manifest)).encode(),
            **parts,
        }.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            bundle.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def unpack(kind: str, version: int, content: bytes) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The manifest and the parts of a bundle of this version or an earlier one."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as bundle:
            entries = bundle.infolist()
            if sum(entry.file_size for entry in entries) > LARGEST_ARCHIVE:
                raise ValueError("it is too large")
            parts = {entry.filename: zip_members.read(content, bundle, entry) for entry in entries}
        manifest = json.loads(parts.pop(MANIFEST))
        is_ours, is_newer = manifest["format"] == f"retroemu {kind}", manifest["version"] > version
    except Exception as error:  # zipfile reports damage through many kinds of error
        raise BadFile(f"this isn't a {kind} file, or it is damaged ({error})") from None
    if not is_ours:
        raise BadFile(f"this isn't a {kind} file")
    if is_newer:
        raise BadFile(f"this {kind} is from a newer retroemu; upgrade to load it")
    return manifest, parts


def pack_changes(changes: Changes) -> tuple[dict[str, int | None], bytes]:
    """Each change's length, and their bytes end to end."""
    ordered = sorted(changes.items())
    lengths = {name: None if content is None else len(content) for name, content in ordered}
    return lengths, b"".join(content or b"" for _, content in ordered)


def unpack_changes(medium: Medium, lengths: Mapping[str, Any], content: bytes) -> Changes:
    """Raises ValueError unless they fit the medium."""
    stream = io.BytesIO(content)
    changes: Changes = {}
    for name, length in lengths.items():
        if length is not None and not 0 <= length <= len(content):
            raise ValueError(f"the change {name!r} has an impossible length")
        change = changes[name] = None if length is None else stream.read(length)
        if isinstance(medium, Disk):
            fits = 0 <= int(name) and length == min(BLOCK, len(medium) - int(name) * BLOCK) > 0
        else:
            fits = is_contained(name)
        if not fits or len(change or b"") != (length or 0):
            raise ValueError(f"the change {name!r} doesn't fit {medium.name}")
    return changes
