import random

import numpy as np
import pytest

import emu
from machines.core.board import Board
from machines.pc.cga import scan
from machines.pc.cga.state import VRAM_SIZE, Cga
from tests.machines.pc.bench import PROGRAMS, Bench

BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY = (
    (0, 0, 0), (0, 0, 170), (0, 170, 0), (0, 170, 170),
    (170, 0, 0), (170, 0, 170), (170, 85, 0), (170, 170, 170),
)  # fmt: skip
WHITE = (255, 255, 255)
MODE, COLOUR = 0x3D8, 0x3D9


def crtc(**registers):
    return [
        w for name, value in registers.items() for w in ((0x3D4, int(name[1:])), (0x3D5, value))
    ]


def colours(dots):
    return [tuple(dot) for dot in dots.tolist()]


@pytest.mark.parametrize(
    ("mode", "select", "expected"),
    [
        (0x0A, 0x01, [BLUE, GREEN, RED, BROWN]),
        (0x0A, 0x20, [BLACK, CYAN, MAGENTA, GREY]),
        (0x0E, 0x00, [BLACK, CYAN, RED, GREY]),
        (0x0A, 0x30, [BLACK, (85, 255, 255), (255, 85, 255), WHITE]),
    ],
)
def test_four_colour_palettes(pc, mode, select, expected):
    pc.call(0x10, ax=4)
    pc.out((MODE, mode), (COLOUR, select))
    pc.machine.memory["vram"][0x2000 + 80] = 0b00_01_10_11
    picture = pc.picture()
    assert picture.shape == (200, 640, 3)
    assert colours(picture[3, :8:2]) == expected


def test_the_start_address_wraps(pc):
    pc.call(0x10, ax=6)
    pc.out(*crtc(r12=0x0F, r13=0xFF))
    pc.machine.memory["vram"][0] = 0x80
    assert np.argwhere(pc.picture()[..., 0]).tolist() == [[0, 16]]


def test_the_160_by_100_mode(pc):
    pc.out((MODE, 0x09), *crtc(r4=127, r5=6, r6=100, r7=112, r9=1))
    pc.machine.memory["vram"][:16000] = bytes([0xDE, 0xF4]) * 8000
    picture = pc.picture()
    assert picture.shape == (200, 640, 3)
    assert colours(picture[199, 632::4]) == [WHITE, RED]
    assert pc.machine.text == ""


def test_text_and_cursor_blink_at_their_rates(pc):
    pc.machine.memory["vram"][160:162] = bytes([0xDB, 0x87])
    pc.picture()
    lit = []
    for _ in range(64):
        pc.machine.run(frames=1)
        lit.append((pc.machine.screen[7, 0, 0] > 0, pc.machine.screen[8, 0, 0] > 0))
    assert np.sum(lit, axis=0).tolist() == [32, 32]
    assert np.sum(np.roll(lit, 1, axis=0) != lit, axis=0).tolist() == [8, 4]


def test_the_overscan_is_shown_while_it_is_used(pc):
    pc.out((COLOUR, 1), *crtc(r6=27))
    picture = pc.picture()
    assert picture.shape == (240, 768, 3)
    assert colours(picture[100, 63:65]) == [BLUE, BLACK]
    pc.out(*crtc(r6=25))
    assert pc.picture().shape == (200, 640, 3)


def test_a_program_can_colour_each_line():
    machine = emu.open(PROGRAMS / "raster.com")
    machine.run(seconds=1)
    column = colours(machine.screen[:, 400])
    assert column[1:8] == [BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY]
    assert column[17:200] == column[1:184]


@pytest.mark.parametrize(
    ("nibble", "strongest", "weakest"), [(0b1100, 0, 2), (0b0011, 2, 0), (0b1001, 1, 2)]
)
def test_composite_turns_patterns_into_colours(tmp_path, nibble, strongest, weakest):
    """Orange, blue and green, as on the Apple II."""
    pc = Bench(tmp_path, monitor="composite")
    pc.call(0x10, ax=6)
    pc.machine.memory["vram"][:80] = bytes([nibble * 0x11]) * 80
    assert np.ptp(pc.picture()[0, 100]) == 0  # the BIOS leaves the colour burst off
    pc.out((MODE, 0x1A))
    line = pc.picture()[0, 100:200]
    assert len(set(colours(line))) == 1
    assert (line[0].argmax(), line[0].argmin()) == (strongest, weakest)


def test_video_memory_is_slower_than_ram(pc):
    def cycles(segment):
        before = pc.machine.cycles
        pc.execute(bytes.fromhex("fa f3aa fb"), es=segment, di=0, cx=16000)
        return (pc.machine.cycles - before) / 16000

    assert 10 < cycles(0x5000) < 11
    assert 15 < cycles(0xB800) < 18


def test_no_frame_ends_before_its_event_whatever_the_registers():
    chance, board, vram = random.Random(6845), Board(), memoryview(bytes(VRAM_SIZE))
    board.picture.enabled = False
    for _ in range(15):
        cga = Cga()
        cga.mode = chance.randrange(2)
        for _ in range(10):
            for number, most in enumerate((120, 90, 100, 15, 40, 31, 40, 40, 0, 15)):
                if chance.random() < 0.5:
                    cga.crtc.registers[number] = chance.randint(0, most)
            due, frames = scan.next_event(cga), board.frames
            scan.catch_up(cga, board, vram, due - 1)
            assert board.frames == frames
            scan.catch_up(cga, board, vram, due + chance.randrange(2000))
    assert board.frames > 15
