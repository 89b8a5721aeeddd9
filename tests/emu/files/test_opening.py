import bz2
import gzip
import io
import os
import tarfile
import zipfile

import pytest

import emu
from emu.files import host
from emu.plan import make_plan
from tests.emu.helpers import DEMO, TABLE, refusal, zipped
from tests.emu.scenario import every_machine, program

ROM = TABLE.read_bytes()


def tarred(name, content):
    buffer, entry = io.BytesIO(), tarfile.TarInfo(name)
    entry.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def nested(depth):
    return zipped({"inner": nested(depth - 1)}) if depth else ROM


def expanding(members, size):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(members):
            archive.writestr(str(number), bytes(size))
    return buffer.getvalue()


WRAPPINGS = {
    "bare": lambda: ROM,
    "gzip": lambda: gzip.compress(ROM),
    "tar": lambda: tarred("game/x", ROM),
    "three deep": lambda: nested(3),
    "with clutter": lambda: zipped(
        {"README.TXT": "Have fun", "__MACOSX/._Game.ROM": ROM[:9000], "Game/Game.ROM": ROM}
    ),
    "escaping": lambda: zipped({"../../etc/game": ROM}),
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_content_decides(tmp_path, wrapping):
    path = tmp_path / "ゲーム 1.DSK"
    path.write_bytes(WRAPPINGS[wrapping]())
    plan = make_plan([path])
    assert (plan.model.name, plan.files[0].content) == ("msx", ROM)
    assert make_plan([tmp_path]).files[0].content == ROM or wrapping == "three deep"


REFUSED = {
    "is empty": lambda: b"",
    "a text file": lambda: b"Dear reader,\n" * 50,
    "NES": lambda: b"NES\x1a" + bytes(40_000),
    "WOZ": lambda: b"WOZ2\xff\n\r\n" + bytes(range(256)) * 900,
    "web page": lambda: b"<!DOCTYPE html><p>404",
    "failed download": lambda: b"\xef\xbb\xbf<?xml version='1.0'?><Error>Denied</Error>",
    "bzip2 archive; unpack": lambda: bz2.compress(ROM),
    "ImageDisk": lambda: b"IMD 1.18: 01/01/2000\r\n\x1a" + ROM,
    "g.ipf is an IPF": lambda: zipped({"a.jpg": b"\xff\xd8\xff", "g.ipf": b"CAPS\0\0\0\x0c"}),
    "g.adf: ": lambda: zipped({"g.adf": b"DOS\0" + bytes(400_000)}),
    "isn't recognised": lambda: b"A\x1a" + bytes(range(256)) * 9,
    "Java": lambda: zipped({"META-INF/MANIFEST.MF": "Main-Class: A", "A.class": b"\xca\xfe"}),
    "damaged": lambda: zipped({"game.rom": ROM})[:-30],
    "cut short": lambda: gzip.compress(ROM)[:-30],
    "several gzip files joined": lambda: gzip.compress(ROM[:99]) + gzip.compress(ROM[99:]),
    "holds no": lambda: zipped({"a.txt": "one", "b.txt": "two"}),
    "3 deep": lambda: nested(4),
    "10,000": lambda: expanding(10_001, 1),
}


@pytest.mark.parametrize("told", REFUSED)
def test_what_cannot_run_is_named(tmp_path, capsys, told):
    (tmp_path / "game.rom").write_bytes(REFUSED[told]())
    assert told in refusal(capsys, "info", tmp_path / "game.rom")


def test_a_missing_file(tmp_path, capsys):
    assert "doesn't exist" in refusal(capsys, tmp_path / "gone.rom")


def test_among_several_programs(tmp_path):
    members = {"table.rom": ROM, "more/demo.rom": DEMO.read_bytes()}
    for name in ("both.zip", "DEMO.zip"):
        (tmp_path / name).write_bytes(zipped(members))
    with pytest.raises(emu.ChoiceNeeded) as asked:
        make_plan([tmp_path / "both.zip"])
    assert asked.value.choices == ["more/demo.rom", "table.rom"]
    assert make_plan([tmp_path / "both.zip"], program="TABLE").files[0].name == "table.rom"
    assert make_plan([tmp_path / "DEMO.zip"]).files[0].name == "demo.rom"


@every_machine
def test_a_renamed_bare_program_starts(tmp_path, name):
    (tmp_path / "x").write_bytes(program(name).read_bytes())
    machine = emu.open(tmp_path / "x")
    assert (machine.machine, machine.run(seconds=5, until_text="READY").stop) == (name, "text")


def test_every_listed_choice_can_be_chosen(tmp_path):
    paths = ["game.rom", "old/game.rom", "old/GAME.ROM"]
    (tmp_path / "all.zip").write_bytes(zipped(dict.fromkeys(paths, ROM) | {"game": "A note"}))
    for path in paths:
        assert make_plan([tmp_path / "all.zip"], program=path).files[0].path == path
    assert make_plan([tmp_path / "all.zip"], program="Game").files[0].path == "game.rom"


def test_archives_in_an_archive_tell_their_members_apart(tmp_path):
    inner = {"A.zip": zipped({"game.rom": ROM}), "B.zip": zipped({"game.rom": DEMO.read_bytes()})}
    (tmp_path / "all.zip").write_bytes(zipped(inner))
    with pytest.raises(emu.ChoiceNeeded) as asked:
        make_plan([tmp_path / "all.zip"])
    assert asked.value.choices == ["A.zip/game.rom", "B.zip/game.rom"]
    plan = make_plan([tmp_path / "all.zip"], program="B.zip/game.rom")
    assert plan.files[0].content == DEMO.read_bytes()


def test_the_good_dump_starts_unless_another_is_asked_for(tmp_path):
    names = ["G (1985)[a].rom", "G (1985).rom", "G (1985) [b2].rom"]
    (tmp_path / "x").write_bytes(zipped(dict.fromkeys(names, ROM)))
    assert make_plan([tmp_path / "x"]).files[0].name == names[1]
    assert make_plan([tmp_path / "x"], program=names[0]).files[0].name == names[0]


def test_a_patch_comes_zipped_with_its_notes(tmp_path):
    members = {"readme.txt": "Apply me", "english.ips": b"PATCH\0\x3f\xff\0\1!EOF"}
    (tmp_path / "p").write_bytes(zipped(members))
    assert make_plan([TABLE, tmp_path / "p"]).files[0].content == ROM[:-1] + b"!"
    (tmp_path / "p").write_bytes(zipped(members | {"french.ips": b"PATCHEOF"}))
    with pytest.raises(emu.BadFile, match=r"english\.ips, french\.ips"):
        make_plan([TABLE, tmp_path / "p"])


def test_a_patch_in_the_games_own_archive_is_mentioned_until_it_is_named(tmp_path):
    patch = b"PATCH\0\x3f\xff\0\1!EOF"
    (tmp_path / "x").write_bytes(zipped({"game.rom": ROM, "extras/english.ips": patch}))
    (tmp_path / "p").write_bytes(patch)
    plain, patched = make_plan([tmp_path / "x"]), make_plan([tmp_path / "x", tmp_path / "p"])
    assert plain.files[0].content == ROM and "extras/english.ips" in plain.notices[0]
    assert patched.files[0].content == ROM[:-1] + b"!" and not patched.notices


@pytest.mark.parametrize("name", ["Game [a].dsk", "ゲ" * 80])
def test_a_write_clears_what_a_kill_left(tmp_path, name):
    old, recent = (tmp_path / f".{name[:50]}.0123abc{digit}.partial" for digit in "01")
    old.touch(), recent.touch(), os.utime(old, (0, 0))
    host.write_atomically(tmp_path / name, b"new")
    assert {*tmp_path.iterdir()} == {recent, tmp_path / name}


def test_an_ips_patch(tmp_path):
    place = ROM.index(b"done").to_bytes(3)
    repeat = b"\0\x3f\xfe" + b"\0\0" + b"\0\x04" + b"!"
    (tmp_path / "p").write_bytes(b"PATCH" + place + b"\0\x04over" + repeat + b"EOF")
    assert make_plan([TABLE, tmp_path / "p"]).files[0].content[-6:] == b"\xff\xff!!!!"
    machine = emu.open(TABLE, tmp_path / "p")
    machine.run()
    assert machine.output.endswith("over\n")


def test_links_do_not_lead_out_of_a_folder(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (tmp_path / "secret").write_text("secret")
    (folder / "own").write_text("own")
    for name, target in {"in": "own", "out": "../secret", "up": "..", "loop": "loop"}.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe")
    assert list(host.open_folder(folder).entries) == ["in", "own"]
