"""Reading and writing the host's files."""

import contextlib
import functools
import glob
import os
import stat
import time
from pathlib import Path

from machines.core.errors import BadFile
from machines.core.files import LARGEST_FILE, MIB, File, Folder, Member

ABANDONED_SECONDS = 60


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise BadFile(f"{path} is a folder; name a file")
        if status.st_size <= limit:
            with path.open("rb") as file:
                # A pipe or a device has no size, and may have no end.
                content = file.read() if status.st_size else file.read(limit + 1)
            if len(content) <= limit:
                return content
    except (FileNotFoundError, ValueError):  # the latter is for a name that no file can have
        raise BadFile(f"{path} doesn't exist; check the name") from None
    except OSError as error:
        raise BadFile(f"{path} can't be read: {error.strerror}") from None
    raise BadFile(f"{path} is larger than the limit of {limit // MIB} MiB; open a smaller file")


def read_text(path: Path) -> str:
    """Text that a person wrote, whichever byte order mark and line ends their editor uses."""
    content = read_bytes(path)
    is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    try:
        text = content.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def open_file(path: Path) -> File:
    content = read_bytes(path)
    if not content:
        raise BadFile(f"{path} is empty; download or copy it again")
    return File(path.name, content, open_folder(path.parent), host_path=path)


def open_folder(path: Path) -> Folder:
    root = path.resolve()
    return _folder(root, root)


def _folder(path: Path, root: Path) -> Folder:
    return Folder(functools.partial(_list, path, root), path)


def _list(path: Path, root: Path) -> dict[str, Member | Folder]:
    """Links to folders, and to anything outside `root`, are left out."""
    entries: dict[str, Member | Folder] = {}
    try:
        with os.scandir(path) as found:
            for entry in found:
                inner = path / entry.name
                if entry.is_dir(follow_symlinks=False):
                    entries[entry.name] = _folder(inner, root)
                elif _is_file_within(entry, root):
                    read = functools.cache(functools.partial(read_bytes, inner))
                    entries[entry.name] = Member(entry.stat().st_size, read)
    except OSError:
        pass  # a folder that can't be listed is an empty one
    return entries


def _is_file_within(entry: os.DirEntry[str], root: Path) -> bool:
    if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root):
        return False
    return os.path.isfile(entry)  # noqa: PTH113 - unlike Path's, this survives a loop of links


def write_atomically(path: Path, content: bytes) -> None:
    """Whatever happens meanwhile, the file holds either what it did or all of `content`."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe must not be replaced
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise BadFile(f"{path} can't be written: {error.strerror}") from None


def _remove_abandoned(folder: Path, pattern: str) -> None:
    """What a process that was killed in the middle of a write left."""
    with contextlib.suppress(OSError):
        for partial in folder.glob(pattern):
            if partial.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                partial.unlink()


def _replace(path: Path, content: bytes) -> None:
    prefix = f".{path.name[:50]}."  # which fits a file system's 255 bytes in any script
    _remove_abandoned(path.parent, f"{glob.escape(prefix)}{'[0-9a-f]' * 8}.partial")
    partial = path.with_name(f"{prefix}{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            partial.chmod(stat.S_IMODE(path.stat().st_mode))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def data_folder() -> Path:
    """Where saves, states and settings are kept."""
    if chosen := os.environ.get("EMU_DATA"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("retroemu")
