import contextlib
import random
import shutil
import subprocess

import pytest

from machines.core.files import Folder
from machines.core.media import Disk, Volume
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import STANDARD_LAYOUTS, blank_image, layout_of
from machines.formats.filesystem import FileSystemError, Problem, name_matches, packed_name
from machines.formats.volume_files import VolumeFiles

needs_mtools = pytest.mark.skipif(not shutil.which("mcopy"), reason="needs Debian's mtools")


def fat(kilobytes=360):
    return Fat12(Disk("disk", blank_image(kilobytes)))


def volume(files=None):
    return VolumeFiles(Volume("folder", "key", Folder.of(files or {})))


def problem_of(call, *arguments):
    with pytest.raises(FileSystemError) as caught:
        call(*arguments)
    return caught.value.problem


@pytest.mark.parametrize("make", [fat, volume])
@pytest.mark.parametrize("seed", range(3))
def test_random_changes_agree_with_a_dictionary(make, seed):
    files, model, dice = make(), {}, random.Random(seed)
    files.make_folder("SUB")
    paths = [f"{folder}F{n}.DAT" for folder in ("", "SUB/") for n in range(25)]
    for _ in range(400):
        path, other, action = *dice.sample(paths, 2), dice.randrange(6)
        if path not in model:
            files.create(path)
            model[path] = b""
        elif action == 0:
            files.remove(path)
            del model[path]
        elif action == 1 and other not in model:
            files.rename(path, other)
            model[other] = model.pop(path)
        elif action == 2:
            files.resize(path, size := dice.randrange(3000))
            model[path] = model[path][:size].ljust(size, b"\0")
        else:
            at, data, old = dice.randrange(3000), dice.randbytes(dice.randint(1, 2000)), model[path]
            files.write(path, at, data)
            model[path] = old[:at].ljust(at, b"\0") + data + old[at + len(data) :]
    assert {path: files.read(path) for path, _ in files.walk()} == model
    for path in model:
        files.remove(path)
    files.remove("SUB")
    assert files.capacity() == make().capacity()


@pytest.mark.parametrize("make", [fat, volume])
def test_each_problem_is_named(make):
    files = make()
    files.make_folder("SUB")
    files.store("SUB/A", b"a")
    assert problem_of(files.read, "B") is Problem.NO_FILE
    assert problem_of(files.create, "NO/B") is Problem.NO_FOLDER
    assert problem_of(files.create, "SUB/A/B") is Problem.NO_FOLDER
    assert problem_of(files.create, "A*") is Problem.BAD_NAME
    assert problem_of(files.remove, "SUB/..") is Problem.BAD_NAME
    assert problem_of(files.create, "SUB") is Problem.IS_FOLDER
    assert problem_of(files.make_folder, "SUB") is Problem.EXISTS
    assert problem_of(files.remove, "SUB") is Problem.NOT_EMPTY
    assert problem_of(files.write, "SUB/A", 1 << 31, b"a") is Problem.DISK_FULL
    files.rename("SUB", "NEW")
    assert files.read("NEW/A") == b"a"


def test_long_names_get_aliases_that_outlast_removals():
    files = volume({"read me.text": b"1", "Read Me Too.text": b"2", "Game/a.exe": b"3"})
    before = {entry.name: entry.slot for entry in files.entries()}
    assert list(before) == ["GAME", "README~1.TEX", "README~2.TEX"]
    files.remove("README~1.TEX")
    assert files.read("README~2.TEX") == b"1"
    assert files.find("README~2.TEX").slot == before["README~2.TEX"]
    assert files.dos_path("Game/a.exe") == "GAME/A.EXE"


def test_wildcards():
    assert packed_name("ab*.c?") == b"AB??????C? "
    assert name_matches(packed_name("*.com"), packed_name("A.COM"))
    assert not name_matches(packed_name("*"), packed_name("A.COM"))


@pytest.mark.parametrize("layout", STANDARD_LAYOUTS)
def test_the_media_byte_stands_in_for_a_parameter_block(layout):
    image = blank_image(layout.size // 1024, layout.media)
    assert layout_of(bytes(512) + image[512:]) == layout


@needs_mtools
@pytest.mark.parametrize("kilobytes", [160, 180, 320, 360, 720, 1200, 1440])
def test_mtools_and_we_read_each_others_files(tmp_path, kilobytes):
    image, content = tmp_path / "disk.img", random.Random(1).randbytes(5000)

    def mtool(name, *arguments, stdin=None):
        command = [name, "-i", image, *arguments]
        return subprocess.run(command, input=stdin, check=True, capture_output=True).stdout

    mtool("mformat", "-C", "-f", str(kilobytes), "::")
    mtool("mmd", "::SUB")
    mtool("mcopy", "-", "::SUB/THEIRS.BIN", stdin=content)
    files = Fat12(Disk("disk", image.read_bytes()))
    assert files.layout == layout_of(blank_image(kilobytes))
    assert files.read("SUB/THEIRS.BIN") == content
    files.make_folder("SUB/DEEP")
    files.store("SUB/DEEP/OURS.BIN", content[::-1])
    image.write_bytes(files.disk.image())
    assert mtool("mcopy", "::SUB/DEEP/OURS.BIN", "-") == content[::-1]


@pytest.mark.parametrize("seed", range(60))
def test_a_damaged_disk_raises_only_its_own_error(seed):
    dice, files = random.Random(seed), fat(160)
    files.make_folder("SUB")
    for path in ("A", "SUB/B"):
        files.store(path, bytes(3000))
    image = bytearray(files.disk.image()[: dice.choice([160 * 1024, dice.randrange(20_000)])])
    for area in dice.choices([11, 512, 512, 1536, 1536, 3584], k=12):
        at = area + dice.randrange(17 if area < 1000 else 96)
        image[at : at + 1] = dice.randbytes(1)
    if files := Fat12.of(bytes(image)):
        for path, entry in list(files.walk())[:20]:
            with contextlib.suppress(FileSystemError):
                assert len(files.read(path)) == entry.size
            with contextlib.suppress(FileSystemError):
                files.write(path, 2000, bytes(3000))
                files.rename(path, "SUB/NEW")
                files.remove("SUB/NEW")
        assert 0 <= files.capacity().free_clusters <= files.capacity().clusters
