"""IPS patches."""

import io
from dataclasses import replace

from machines.core.errors import BadFile
from machines.core.files import File

SIGNATURE = b"PATCH"
END = b"EOF"


def is_patch(file: File) -> bool:
    return file.content.startswith(SIGNATURE)


def patched(file: File, patch: File) -> File:
    records, content = io.BytesIO(patch.content[len(SIGNATURE) :]), bytearray(file.content)

    def take(length: int) -> bytes:
        if len(taken := records.read(length)) < length:
            raise BadFile(f"the patch {patch.name} is cut short; download it again")
        return taken

    while (place := take(3)) != END:
        offset, length = int.from_bytes(place), int.from_bytes(take(2))
        data = take(length) if length else int.from_bytes(take(2)) * take(1)
        content += bytes(max(0, offset - len(content)))
        content[offset : offset + len(data)] = data
    if len(final_size := records.read(4)) == 3:
        del content[int.from_bytes(final_size) :]
    return replace(file, content=bytes(content), host_path=None)
