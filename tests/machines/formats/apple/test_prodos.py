import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from machines.core.errors import BadFile
from machines.core.files import Folder
from machines.core.media import Disk, Volume
from machines.formats.apple import images
from machines.formats.apple.files import DirectoryFull, FileType, Fork, Info, VolumeFull
from machines.formats.apple.folders import FolderVolume
from machines.formats.apple.images import Blocks
from machines.formats.apple.prodos import ProdosVolume
from tests.machines.formats.apple import samples

# Around the sizes at which a seedling becomes a sapling, and a sapling a tree.
places = st.sampled_from([0, 512, 1024, 131072, 262144]).flatmap(
    lambda edge: st.integers(max(edge - 2, 0), edge + 2)
)
edits = st.lists(
    st.tuples(st.sampled_from(Fork), places, st.none() | st.integers(1, 1500)), max_size=6
)


def folder_volume(files=None):
    return FolderVolume(Volume("test", "key", Folder.of(files or {})), "Test")


@pytest.mark.parametrize("make", [samples.blank_volume, folder_volume])
@given(edits=edits)
def test_forks_behave_as_byte_arrays_and_leak_no_blocks(make, edits):
    volume, path = make(), ("Some.File",)
    free, model = volume.free_blocks, {fork: bytearray() for fork in Fork}
    volume.create(path, Info(FileType.BIN, 0x2000))
    volume.add_resource_fork(path)
    for count, (fork, place, length) in enumerate(edits, 1):
        content = model[fork] = model[fork].ljust(place, b"\0")
        if length is None:
            volume.resize(path, fork, place)
            del content[place:]
        else:
            volume.write(path, fork, place, bytes([count]) * length)
            content[place : place + length] = bytes([count]) * length
    assert {fork: volume.read(("SOME.FILE",), fork) for fork in Fork} == model
    assert volume.read(path, Fork.DATA, 511, 3) == model[Fork.DATA][511:514]
    volume.remove(path)
    assert (volume.free_blocks, volume.entries(())) == (free, [])


@pytest.mark.parametrize("make", [samples.blank_volume, folder_volume])
def test_folders_grow_and_move_with_their_files(make):
    volume = make()
    volume.create(("Old",), Info(FileType.DIR))
    volume.create(("Outer",), Info(FileType.DIR))
    for number in range(30):
        volume.create(("Old", f"File{number:02}"), Info(FileType.TXT, number))
    volume.rename(("Old",), ("Outer", "New"))
    assert [entry.info.aux_type for entry in volume.entries(("outer", "new"))] == list(range(30))
    assert [entry.name for entry in volume.entries(())] == ["Outer"]


def test_a_full_volume_or_directory_changes_nothing():
    volume = samples.blank_volume(blocks=280)
    for number in range(51):
        volume.create((f"F{number}",), Info())
    before = volume.blocks.disk.image()
    with pytest.raises(DirectoryFull):
        volume.create(("One.More",), Info())
    with pytest.raises(VolumeFull):
        volume.write(("F0",), Fork.DATA, 0, bytes(280 * 512))
    assert volume.blocks.disk.image() == before


def test_dos_order_is_undone():
    image = samples.disk_image({"A": (4, 0, bytes(range(256)) * 9)}, blocks=280)
    # From Beneath Apple ProDOS: the DOS 3.3 sectors of a track's blocks, in turn.
    order = [0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15]
    sectors = (track + order.index(n) for track in range(0, 560, 16) for n in range(16))
    shuffled = b"".join(image[sector * 256 :][:256] for sector in sectors)
    for content in (shuffled, samples.two_img(shuffled, order=0)):
        assert images.layout_of(content).image(content) == image


def read_everything(image):
    volume = ProdosVolume(Blocks(Disk("test", bytes(image))))
    return [volume.read(path, fork) for path, _ in volume.walk() for fork in Fork]


SMALL = samples.disk_image({"Dir/A": (6, 0, bytes(600), b"fork")}, blocks=24)


def test_directories_that_loop_are_refused():
    chained, nested = bytearray(SMALL), bytearray(SMALL)
    struct.pack_into("<H", chained, 5 * 512 + 2, 3)
    struct.pack_into("<H", nested, 2 * 512 + 4 + 39 + 0x11, 2)
    for image, words in ((chained, "form a loop"), (nested, "contains itself")):
        with pytest.raises(BadFile, match=words):
            read_everything(image)


@given(
    st.lists(st.tuples(st.integers(2, 14), st.integers(0, 90), st.integers(0, 255)), max_size=12)
)
def test_damage_is_reported_and_nothing_else_goes_wrong(changes):
    image = bytearray(SMALL)
    for block, offset, byte in changes:
        image[block * 512 + offset] = byte
    try:
        assert all(len(fork) < 1 << 24 for fork in read_everything(image))
    except BadFile as error:
        assert "test" in str(error) or "Test" in str(error)
