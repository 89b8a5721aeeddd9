"""Floppies as people have them, on every machine: they start, and what they save comes back."""

import gzip
import os
import struct

import pytest

import emu
from emu.files import host, sets
from emu.plan import make_plan
from machines.core.media import Shelf
from machines.iigs.recognition import open_disk
from tests.emu.floppies import EXTENSIONS, floppy, prodos_disk, save_on, two_img
from tests.emu.helpers import emu_main, zipped
from tests.emu.scenario import every_machine, program

FLAWS = {
    "whole": lambda image: image,
    "padded by XMODEM": lambda image: image + b"\x1a" * 128,
    "with a note": lambda image: image + b"Downloaded from the BBS\r\n",
    "overdumped": lambda image: image + b"\xf6" * (len(image) // 40),
    "a byte short": lambda image: image[:-1],
    "a track short": lambda image: image[:-4608],
}
ODD_NAME = "-диск 'one' #1%.ROM"


def start(*files, **options):
    machine = emu.open(*files, **options)
    assert machine.run(seconds=20, until_text="READY").stop == "text", machine.text
    return machine


def save(*files, **options):
    with start(*files, **options) as machine:
        machine.press("4")
        assert machine.run(seconds=30, until_text="..").stop == "text", machine.output


def is_saved(name, image):
    return len(save_on(name, image)) == 1024


def exported(path):
    assert emu_main("saves", path, "--export", path.with_name("out")) == 0
    return path.with_name("out").read_bytes()


@every_machine
@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flawed_image_starts(tmp_path, name, flaw):
    (tmp_path / ODD_NAME).write_bytes(FLAWS[flaw](floppy(name)))
    start(tmp_path / ODD_NAME)


@every_machine
def test_programs_are_chosen_alike_on_every_disk(tmp_path, name):
    def disk(*titles):
        suffix, content = program(name).suffix.upper(), program(name).read_bytes()
        (tmp_path / "x").write_bytes(floppy(name, {title + suffix: content for title in titles}))
        return tmp_path / "x"

    start(disk("SETUP", "QUEST"))
    if name != "iigs":  # whose volume is named after its first file
        with pytest.raises(emu.ChoiceNeeded, match=r"ONE.*TWO"):
            emu.open(disk("ONE", "TWO"))
    start(disk("ONE", "TWO"), program="two")
    with pytest.raises(emu.BadUsage, match=r"no program 'three'; it has ONE\.\w+, TWO"):
        emu.open(tmp_path / "x", program="three")


@pytest.mark.parametrize("name", ["msx", "pc", "iigs"])
def test_an_image_cut_off_after_its_last_file_starts(tmp_path, name):
    (tmp_path / "game").write_bytes(floppy(name)[: 200 * 512])
    start(tmp_path / "game")


@every_machine
@pytest.mark.parametrize("flaw", ["with a note", "a track short"])
def test_writing_through(tmp_path, name, flaw):
    path, before = tmp_path / ODD_NAME, FLAWS[flaw](floppy(name))
    path.write_bytes(before)
    save(path, write="through")
    after, size = path.read_bytes(), len(floppy(name))
    assert len(after) >= size and is_saved(name, after[:size])
    assert after[size:] == before[size:]


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_what_is_read_only_gets_an_overlay(tmp_path, monkeypatch, capsys, locked):
    path = tmp_path / "game.dsk"
    path.write_bytes(floppy("msx"))
    closed = path if locked == "file" else tmp_path
    monkeypatch.setattr(
        os, "access", lambda asked, mode: asked != closed
    )  # root may write anywhere
    save(path, write="through")
    assert "read-only" in capsys.readouterr().err
    assert path.read_bytes() == floppy("msx") and is_saved("msx", exported(path))


@every_machine
def test_the_export_is_an_ordinary_image(tmp_path, name):
    inner = zipped({"x": gzip.compress(FLAWS["a track short"](floppy(name)))})
    (path := tmp_path / "game").write_bytes(before := zipped({"a.nfo": "Hello", "in.zip": inner}))
    save(path, write="overlay")
    assert path.read_bytes() == before
    assert len(image := exported(path)) == len(floppy(name)) and is_saved(name, image)


def test_a_cartridge_for_the_upper_page_may_have_a_note(tmp_path):
    rom = b"AB\x10\x80".ljust(16, b"\0") + b"\xaf\xd3\x2c"  # xor a; out (2Ch),a
    (tmp_path / "game").write_bytes(FLAWS["with a note"](rom.ljust(16384, b"\xff")))
    assert emu.open(tmp_path / "game").run(seconds=2).exit_code == 0


def dos_order(image):
    order = (0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15)
    places = (track + 256 * n for track in range(0, len(image), 4096) for n in order)
    return b"".join(image[place : place + 256] for place in places)


def disk_copy(image):
    checksum = 0
    for place in range(0, len(image), 2):
        bits = f"{checksum + int.from_bytes(image[place : place + 2]):033b}"[1:]
        checksum = int(bits[-1] + bits[:-1], 2)
    return struct.pack(">64sIIIIBBH", b"\1a", len(image), 0, checksum, 0, 1, 0x24, 0x100) + image


@pytest.mark.parametrize(
    ("packed", "flaw"),
    [(packed, flaw) for packed in (two_img, dos_order) for flaw in FLAWS]
    + [(disk_copy, "whole"), (disk_copy, "padded by XMODEM")],
)
def test_an_apple_image_is_written_in_its_own_format(tmp_path, packed, flaw):
    before, after = (prodos_disk({"SAVE": text}, 280) for text in (b"old", b"new"))
    (tmp_path / "game").write_bytes(FLAWS[flaw](packed(before)))
    disk = open_disk(Shelf(), host.open_file(tmp_path / "game"))
    assert disk.image() == before
    disk.write(0, after)
    assert disk.file().startswith(packed(after)) and disk.host_path


def test_the_disk_comes_before_battery_ram_in_an_export(tmp_path):
    (path := tmp_path / "game").write_bytes(zipped({"game.2mg": two_img(floppy("iigs"))}))
    with emu.open(path, write="overlay") as machine:
        machine._session.machine.board.clock.battery_ram[0x80] ^= 1
    save(path, write="overlay")
    assert (image := exported(path)).startswith(b"2IMG") and is_saved("iigs", image[64:])
    assert (tmp_path / "out-2").stat().st_size == 256


@pytest.mark.parametrize(
    ("first", "following", "unrelated"),
    [
        ("G (Disk 1 of 3)[cr].adf", ["G (Disk 2 of 3)[cr].adf", "G (Disk 3 of 3).adf"],
         ["G (Disk 2 of 3).adf", "G (Disk 3 of 3)[b].adf", "G II (Disk 2 of 2).adf"]),
        ("gamedisk1.dsk", ["GAMEDISK2.DSK", "gamedisk10.dsk"], ["gamedisk2.txt"]),
        ("Game Side A.po", ["Game Side B.po"], ["Game Sideways.po"]),
        ("game_d1.zip", ["game_d2.zip"], ["game_d2x.zip"]),
        ("game 1of2.img", ["game 2of2.img"], []),
        ("Game Disk 2.adf", [], ["Game Disk 1.adf", "Game Disk 3.adf"]),
        ("Turrican1.adf", [], ["Turrican2.adf"]),
        ("Disco.adf", [], ["Discs.adf"]),
    ],
)  # fmt: skip
def test_names_tell_a_set(first, following, unrelated):
    assert sets.further_disks(first, sorted([first, *following, *unrelated])) == following


def set_of(name, pattern):
    """The second disk has files, and the third has only data."""
    disks = floppy(name), floppy(name, {"LEVELS": b"1"}), b"\xe5" * len(floppy(name))
    return {f"{pattern.format(n)}.{EXTENSIONS[name]}": disk for n, disk in enumerate(disks, 1)}


def names_in(machine):
    return [medium.name for medium in machine._session.machine.setup.shelf.media.values()]


@every_machine
def test_a_zipped_set_is_one_game(tmp_path, name):
    disks = set_of(name, "game{}")
    (tmp_path / "set").write_bytes(zipped(dict(reversed(disks.items())) | {"game4.txt": "Hi"}))
    assert [found for found in names_in(start(tmp_path / "set")) if found in disks] == list(disks)


@every_machine
def test_the_first_disk_in_a_folder_brings_its_set(tmp_path, name):
    for file, disk in (disks := set_of(name, "Game (Disk {} of 3)")).items():
        (tmp_path / file).write_bytes(disk)
    machine = start(tmp_path / next(iter(disks)))
    assert [found for found in names_in(machine) if found in disks] == list(disks)


def test_disks_that_are_zipped_one_by_one_keep_their_order(tmp_path):
    first, second, _ = set_of("amiga", "{}").values()
    inner = {
        "G (Disk 1).zip": zipped({"z.adf": first}),
        "G (Disk 2).zip": zipped({"a.adf": second}),
    }
    (tmp_path / "set").write_bytes(zipped(inner))
    assert [file.name for file in make_plan([tmp_path / "set"]).files] == ["z.adf", "a.adf"]


def test_a_possible_sequel_is_only_mentioned(tmp_path):
    for file, disk in set_of("amiga", "Game{}").items():
        (tmp_path / file).write_bytes(disk)
    plan = make_plan([tmp_path / "Game1.adf"])
    assert len(plan.files) == 1 and "Game2.adf" in plan.notices[0]


def test_a_damaged_disk_of_a_set_is_named_and_left_out(tmp_path):
    (tmp_path / "Disk1.zip").write_bytes(zipped({"a.adf": floppy("amiga")}))
    (tmp_path / "Disk2.zip").write_bytes(zipped({"b.adf": floppy("amiga")})[:-30])
    plan = make_plan([tmp_path / "Disk1.zip"])
    assert len(plan.files) == 1 and "Disk2.zip is left out" in plan.notices[0]
