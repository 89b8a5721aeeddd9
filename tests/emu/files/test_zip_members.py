"""Members that zipfile packed, whole and with headers that lie."""

import io
import random
import struct
import tracemalloc
import zipfile

import pytest

import emu
from emu import bundles
from emu.files.search import search
from machines.core.files import MIB

METHODS = {
    "stored": zipfile.ZIP_STORED,
    "deflate": zipfile.ZIP_DEFLATED,
    "bzip2": zipfile.ZIP_BZIP2,
    "lzma": zipfile.ZIP_LZMA,
}
SIZE_IN_DIRECTORY, DICTIONARY_SIZE = 24, 36
# Its halves match from as far back as they can.
CONTENT = random.Random(1).randbytes(50_000) * 2


def zipped(method, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", METHODS[method]) as archive:
        archive.writestr("a", content)
    return bytearray(buffer.getvalue())


@pytest.fixture
def peak_of_memory():
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()


@pytest.fixture(scope="module", params=["deflate", "bzip2", "lzma"])
def understated(request):
    archive = zipped(request.param, bytes(24 * MIB))
    struct.pack_into("<I", archive, archive.rindex(b"PK\1\2") + SIZE_IN_DIRECTORY, 100_000)
    return bytes(archive)


@pytest.mark.parametrize("content", [b"a", CONTENT], ids=len)
@pytest.mark.parametrize("method", METHODS)
def test_each_method(tmp_path, method, content):
    (tmp_path / "x").write_bytes(zipped(method, content))
    assert search(tmp_path / "x").files[0].content == content


def test_a_member_stops_at_its_stated_size(tmp_path, understated, peak_of_memory):
    (tmp_path / "x").write_bytes(understated)
    assert "damaged" in str(search(tmp_path / "x").damage[0])
    assert peak_of_memory() < 8 * MIB


def test_a_part_of_a_state_stops_at_its_stated_size(understated, peak_of_memory):
    with pytest.raises(emu.BadFile, match="damaged"):
        bundles.unpack("state", 1, understated)
    assert peak_of_memory() < 8 * MIB


def test_a_dictionary_is_no_larger_than_its_member(tmp_path, peak_of_memory):
    archive = zipped("lzma", CONTENT)
    struct.pack_into("<I", archive, DICTIONARY_SIZE, 1 << 30)
    (tmp_path / "x").write_bytes(archive)
    tracemalloc.reset_peak()
    assert search(tmp_path / "x").files[0].content == CONTENT
    assert peak_of_memory() < 8 * MIB
