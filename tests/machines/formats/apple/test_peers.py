"""Both forks of every file, against nulib2 and a2til."""

import random
import shutil
import subprocess
import urllib.parse

import pytest

from machines.core.files import File
from machines.core.media import Shelf
from machines.formats.apple import folders
from machines.formats.apple.files import Fork
from machines.iigs import containers
from tests.machines.formats.apple import samples

needs_nulib2 = pytest.mark.skipif(not shutil.which("nulib2"), reason="nulib2 isn't installed")


def our_forks(content):
    container = containers.open_container(Shelf(), File("test", content))
    volume = container.file_system(container.media[0])
    return {
        ("/".join(path), fork): (entry.info.file_type, entry.info.aux_type, data)
        for path, entry in volume.walk()
        for fork in Fork
        if not entry.is_folder and (data := volume.read(path, fork))
    }


def nulib2s_forks(archive, folder):
    subprocess.run(["nulib2", "-xe", archive], cwd=folder, check=True, capture_output=True)
    found = {}
    for path in (path for path in folder.rglob("*#*") if path.stat().st_size):
        name, kind, aux, fork, _ = folders.SUFFIX.fullmatch(str(path.relative_to(folder))).groups()
        key = urllib.parse.unquote(name), Fork(bool(fork))
        found[key] = int(kind, 16), int(aux, 16), path.read_bytes()
    return found


def a2tils_forks(volume, folder="/"):
    found = {}
    for entry in volume.scandir(folder):
        if entry.is_dir():
            found |= a2tils_forks(volume, entry.path)
            continue
        for fork, name in ((Fork.DATA, "data"), (Fork.RESOURCE, "rsrc"))[: 1 + entry.is_extended()]:
            key = str(entry.path).split("/", 2)[2], fork
            try:
                if data := volume.read_file(entry.path, name):
                    found[key] = entry.type, entry.aux_type, data
            except ValueError:  # it can't read a file whose sparse end has no index block
                found[key] = None
    return found


def test_a2til_reads_and_approves_what_we_write():
    a2til = pytest.importorskip("a2til")
    files = {
        f"Dir/Sub/File{n}": (6, n, bytes([n]) * 7 ** (n % 8), b"fork" * n) for n in range(1, 16)
    }
    image = samples.disk_image(files, blocks=8000)
    theirs = a2til.open_image(image)
    assert not theirs.check() and not theirs.repairs_needed
    assert a2tils_forks(theirs) == our_forks(image) and len(our_forks(image)) == 30


def test_the_corpus_disks(corpus):
    a2til = pytest.importorskip("a2til")
    disks = [path for path in (corpus / "iigs").iterdir() if path.suffix in (".2mg", ".po", ".do")]
    assert len(disks) >= 11
    for disk in disks:
        content = disk.read_bytes()
        ours, theirs = our_forks(content), a2tils_forks(a2til.open_image(content))
        unread = {key for key, value in theirs.items() if value is None}
        assert ours.keys() == theirs.keys() and all(
            path.startswith("SPARSE/") for path, _ in unread
        )
        assert [key for key in ours.keys() - unread if ours[key] != theirs[key]] == []


@needs_nulib2
def test_what_nulib2_compresses(tmp_path):
    noise = random.Random(1)
    words = [noise.randbytes(noise.randrange(1, 9)) for _ in range(300)]
    data = b"".join(noise.choices(words, k=9000)) + noise.randbytes(9000) + b"\xdb" * 9000
    (tmp_path / "Mixed#062000").write_bytes(data)
    subprocess.run(
        ["nulib2", "-ae", "a.shk", "Mixed#062000"], cwd=tmp_path, check=True, capture_output=True
    )
    packed = (tmp_path / "a.shk").read_bytes()
    assert len(packed) < len(data) * 0.8
    assert our_forks(packed) == {("Mixed", Fork.DATA): (6, 0x2000, data)}


@needs_nulib2
def test_the_corpus_archives(corpus, tmp_path):
    archives = [
        path for path in (corpus / "iigs").iterdir() if path.suffix in (".shk", ".sea", ".bxy")
    ]
    assert len(archives) >= 7
    for archive in archives:
        (tmp_path / archive.name).mkdir()
        assert our_forks(archive.read_bytes()) == nulib2s_forks(archive, tmp_path / archive.name)
