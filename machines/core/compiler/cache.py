"""The folder of compiled units. A damaged file counts as missing."""

import contextlib
import functools
import hashlib
import os
import time
from pathlib import Path

from machines.core.compiler.host import processor

CHECKSUM_SIZE = hashlib.sha256().digest_size
DAY = 24 * 60 * 60
KEPT_UNUSED = 30 * DAY


@functools.cache
def _compiler_key() -> str:
    """Object code holds for one processor and one version of the compiler's own source."""
    digest = hashlib.sha256(repr(processor()).encode())
    for name in ("backend", "calls", "frontend", "host", "pointers", "../records"):
        digest.update((Path(__file__).parent / f"{name}.py").read_bytes())
    return digest.hexdigest()[:12]


def usual_folder() -> Path:
    if chosen := os.environ.get("EMU_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("retroemu")


def is_writable(folder: Path) -> bool:
    import tempfile

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(b"space")
    except OSError:
        return False
    return True


def path_of(folder: Path, name: str) -> Path:
    return folder / f"{name}-{_compiler_key()}.unit"


def read(folder: Path, name: str) -> bytes | None:
    path = path_of(folder, name)
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, code = content[:CHECKSUM_SIZE], content[CHECKSUM_SIZE:]
    if hashlib.sha256(name.encode() + code).digest() != checksum:
        return None
    with contextlib.suppress(OSError):
        path.touch()  # for prune
    return code


def write(folder: Path, name: str, code: bytes) -> None:
    path = path_of(folder, name)
    partial = path.with_suffix(".unit-partial")  # the unit's lock makes this ours alone
    partial.write_bytes(hashlib.sha256(name.encode() + code).digest() + code)
    partial.replace(path)


def prune(folder: Path) -> None:
    for path in folder.glob("*.unit*"):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > KEPT_UNUSED:
                path.unlink()
