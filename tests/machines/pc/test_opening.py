"""Which files are the PC's, how they start, and how bad ones are refused."""

import random
import struct

import pytest

import emu
from machines.core.data import ROMS
from machines.core.files import File
from machines.formats import mz
from machines.pc.recognition import describe, recognise
from tests.emu.helpers import refusal, zipped
from tests.machines.contract import check_contract
from tests.machines.pc.bench import PROGRAMS, disk_with, exe


def exits(code):
    return bytes([0xB8, code, 0x4C, 0xCD, 0x21])


# mov ax,SEGMENT; mov bx,cs; sub ax,bx; mov ah,4Ch; int 21h
RELOCATED = bytes.fromhex("b80900 8ccb 29d8 b44c cd21")
BOOT_CODE = bytes.fromhex("fa 31c0 8ed8 b003 e6f4 cd13")
DATA_DISK_CODE = b"\xeb\x3c\x90".ljust(62) + b"\xfa\x33\xc0\xcd\x13Non-System disk IO      SYS"
Z80_PROGRAM = bytes.fromhex("0e09 110901 cd0500 c9") + b"hi$"
WINDOWS = exe(bytes(64))[:0x3C] + struct.pack("<I", 0x240) + exe(bytes(64))[0x40:] + b"PE\0\0"

STARTS = {
    "any.name": (exe(RELOCATED, [1]), 9),
    "overstated.exe": (exe(RELOCATED, [1], pages=2000), 9),
    "high.exe": (exe(RELOCATED, [1], least=0, most=0), 9),
    "ret.com": (bytes.fromhex("b402 b221 cd21 c3"), 0),
    "sector": (BOOT_CODE.ljust(510, b"\0") + b"\x55\xaa", 3),
    "unsigned-booter.dsk": (BOOT_CODE.ljust(160 * 1024, b"\0"), 3),
    "data.img": (disk_with({"GAME.COM": exits(5)}, boot=DATA_DISK_CODE), 5),
    "dos1.img": (bytes(512) + disk_with({"GAME.EXE": exe(exits(6))}, 160)[512:], 6),
    "auto.img": (
        disk_with({"A.COM": exits(1), "B.COM": exits(7), "AUTOEXEC.BAT": b"@b /x\r\n"}),
        7,
    ),
    "game.zip": (
        zipped({"Long Folder/the game.exe": exe(exits(8)), "read.me": b"hello"}),
        8,
    ),
}
REFUSED = {
    "short.exe": (b"MZ\x90\0", "cut short"),
    "empty.exe": (exe(b""), "no code"),
    "entry.exe": (exe(exits(0), ip=0x4000), "entry point"),
    "cut.exe": (exe(bytes(4000), [3000])[:1500], "cut short"),
    "greedy.exe": (exe(exits(0), least=0xF000), "640 KB"),
    "windows.exe": (WINDOWS, "Windows"),
    "bios.rom": ((ROMS / "pc" / "bios.rom").read_bytes(), "firmware="),
    "hard.img": (bytes(510) + b"\x55\xaa" + bytes(4 << 20), "hard disk"),
    "two.img": (
        disk_with({"A.COM": exits(1), "B.COM": exits(2)}),
        "--program: A.COM, B.COM",
    ),
    "noise.img": (random.Random(1).randbytes(360 * 1024), "isn't recognised"),
}


@pytest.mark.parametrize("name", STARTS)
def test_it_starts(tmp_path, name):
    content, code = STARTS[name]
    (tmp_path / name).write_bytes(content)
    machine = emu.open(tmp_path / name)
    assert (machine.machine, machine.run(seconds=2).exit_code) == ("pc", code)


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused(tmp_path, capsys, name):
    content, cause = REFUSED[name]
    (tmp_path / name).write_bytes(content)
    assert cause in refusal(capsys, "run", tmp_path / name, "--seconds", 1)


def test_a_program_is_chosen_by_name(tmp_path):
    (tmp_path / "two.img").write_bytes(REFUSED["two.img"][0])
    assert emu.open(tmp_path / "two.img", program="b").run(seconds=1).exit_code == 2


def test_the_msxs_files_are_left_to_it():
    assert recognise(File("a.com", Z80_PROGRAM)) is None
    assert recognise(File("a.dsk", disk_with({"A.COM": Z80_PROGRAM}, 720))) is None
    assert recognise(File("a.dsk", disk_with({}, 720, boot=b"\xeb\xfe\x90"))) is None


def test_the_contract():
    check_contract(lambda: emu.open(PROGRAMS / "raster.com"))


@pytest.mark.parametrize("seed", range(300))
def test_damaged_files_are_described_or_refused(seed):
    dice = random.Random(seed)
    name = dice.choice(["any.name", "auto.img", "dos1.img", "sector"])
    content = bytearray(STARTS[name][0])
    for _ in range(dice.randint(1, 6)):
        at = dice.choice([2, 11, 512, 1536, 2560]) + dice.randrange(28)
        content[at : at + 1] = dice.randbytes(1)
    file = File(name, bytes(content[: dice.choice([None, dice.randrange(3000)])]))
    try:
        if recognise(file):
            assert describe(file, None)["starts"]
        if mz.is_executable(file.content):
            assert mz.parse(file.content, name).image in file.content
    except emu.BadFile as error:
        assert name in str(error)
