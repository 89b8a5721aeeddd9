"""The µPD765 and the 8237, through their ports."""

import pytest

from machines.pc.floppy.geometry import Geometry, geometry_of
from tests.machines.pc.bench import Bench, disk_with

BUFFER = 0x50000
TO_MEMORY, FROM_MEMORY = 0x46, 0x4A


@pytest.fixture
def pc(tmp_path):
    """Each sector is filled with its own number."""
    (tmp_path / "a.img").write_bytes(b"".join(bytes([n % 256]) * 512 for n in range(720)))
    bench = Bench(tmp_path, tmp_path / "a.img")
    bench.out((0x3F2, 0x1C))
    return bench


def command(pc, *values):
    pc.out((0x3F5, *values))
    pc.machine.run(seconds=0.01)
    result = []
    while pc.read_port(0x3F4) == 0xD0:
        result.append(pc.read_port(0x3F5))
    return result


def prepare_dma(pc, mode, length):
    count = (length - 1).to_bytes(2, "little")
    pc.out(
        (0x0C, 0),
        (0x0B, mode),
        (0x04, 0, 0),
        (0x81, BUFFER >> 16),
        (0x05, *count),
        (0x0A, 2),
    )


def test_a_reset_reports_all_four_drives(pc):
    pc.out((0x3F2, 0x08, 0x1C))
    assert [command(pc, 0x08) for _ in range(5)] == [
        *([0xC0 + n, 0] for n in range(4)),
        [0x80],
    ]


def test_a_read_crosses_to_the_second_side_and_interrupts(pc):
    assert command(pc, 0x0F, 0, 2) == []
    assert command(pc, 0x08) == [0x20, 2]
    pc.machine.memory["ram"][0x43E] = 0
    prepare_dma(pc, TO_MEMORY, 1024)
    assert command(pc, 0xE6, 0, 2, 0, 9, 2, 9, 0x2A, 0xFF) == [0x04, 0, 0, 2, 1, 2, 2]
    assert pc.machine.memory["ram"][BUFFER : BUFFER + 1025] == bytes([44] * 512 + [45] * 512 + [0])
    assert pc.machine.memory["ram"][0x43E] == 0x80
    assert pc.read_port(0x08) & 0x04


@pytest.mark.parametrize(("size_code", "data_length"), [(2, 0xFF), (0, 32)])
def test_terminal_count_ends_a_write_inside_its_sector(pc, size_code, data_length):
    pc.machine.memory["ram"][BUFFER : BUFFER + 64] = b"x" * 64
    prepare_dma(pc, FROM_MEMORY, 32)
    assert command(pc, 0x45, 0, 0, 0, 3, size_code, 9, 0x2A, data_length)[:3] == [
        0,
        0,
        0,
    ]
    assert pc.core.drives[0].disk.read(1024, 513) == b"x" * 32 + bytes(480) + b"\3"


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ((0, 0, 10), [0x40, 0x04, 0]),
        ((1, 0, 1), [0x40, 0x04, 0x10]),
        ((0, 0, 9), [0x40, 0x80, 0]),
    ],
)
def test_errors(pc, address, status):
    prepare_dma(pc, TO_MEMORY, 2048)
    assert command(pc, 0x66, 0, *address, 2, 9, 0x2A, 0xFF)[:3] == status


def test_format_and_read_id(pc):
    pc.machine.memory["ram"][BUFFER : BUFFER + 8] = bytes([0, 0, 1, 2, 0, 0, 2, 2])
    prepare_dma(pc, FROM_MEMORY, 8)
    assert command(pc, 0x4D, 0, 2, 2, 0x50, 0xF6)[:3] == [0, 0, 0]
    assert pc.core.drives[0].disk.read(0, 1025) == b"\xf6" * 1024 + b"\2"
    assert command(pc, 0x4A, 4) == [4, 0, 0, 0, 1, 1, 2]


@pytest.mark.parametrize(
    ("kilobytes", "shape"),
    [
        (160, (40, 1, 8)), (180, (40, 1, 9)), (320, (40, 2, 8)), (360, (40, 2, 9)),
        (720, (80, 2, 9)), (1200, (80, 2, 15)), (1440, (80, 2, 18)),
    ],
)  # fmt: skip
def test_geometry_with_and_without_a_parameter_block(kilobytes, shape):
    formatted = disk_with({}, kilobytes)
    for image in (
        formatted,
        formatted[:9000],
        formatted + b"\x1a",
        b"\x90" * len(formatted),
    ):
        assert geometry_of(image) == Geometry(*shape)
