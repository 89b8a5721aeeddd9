import json
import struct

import pytest

from emu.cli import main
from machines.formats.apple import applesingle, resources
from machines.formats.apple.files import Info
from machines.formats.apple.resources import Resource
from tests.machines.formats.apple import samples
from tests.machines.iigs.firmware.guest import application

EXITS = bytes.fromhex("a90000 6b")
APP = application(EXITS)
SYS = (0xFF, 0, bytes.fromhex("a900 42f1"))
FORK = resources.build([Resource(0x8006, 1, 0, b"\2hi")])


def dos33():
    image = bytearray(143360)
    image[0x11027], image[0x11035] = 122, 16
    return bytes(image)


def run(tmp_path, capsys, name, content, *command):
    (tmp_path / name).write_bytes(content)
    status = main([*(command or ["run"]), str(tmp_path / name)])
    return status, *capsys.readouterr()


RUNNABLE = {
    "a.po": samples.disk_image({"Folder/Game": APP, "Installer": application()}),
    "a.2mg": samples.two_img(
        samples.disk_image({"Game.System": SYS, "Basic.System": (0xFF, 0, b"\0")})
    ),
    "a.hdv": samples.disk_image({"System/Start": APP, "Other": application()}, blocks=4000),
    "a.shk": samples.nufx({"Dir:Game": APP}),
    "a.as": applesingle.pack(applesingle.Wrapped(Info(0xB3), FORK, APP[2])),
    "bare": APP[2],
    "GAME#062000": SYS[2],
}


@pytest.mark.parametrize("name", RUNNABLE)
def test_the_program_is_found_and_runs(tmp_path, capsys, name):
    assert run(tmp_path, capsys, name, RUNNABLE[name]) == (0, "", "")


@pytest.mark.parametrize("opened", ["Game", "._Game", "."])
def test_an_appledouble_pair_runs_from_either_file_or_its_folder(tmp_path, opened):
    (tmp_path / "Game").write_bytes(SYS[2])
    (tmp_path / "._Game").write_bytes(applesingle.pack(applesingle.Wrapped(Info(0xFF))))
    assert main(["run", str(tmp_path / opened)]) == 0


REFUSED = {
    "a WOZ flux image": b"WOZ2\xff\n\r\n" + bytes(2000),
    "DOS 3.3 disk": dos33(),
    "Apple IIGS ROM 01": bytes(0x20000 - 4) + b"\x62\xfa\x74\xc0",
    "needs Applesoft BASIC": samples.disk_image({"Startup": (0xFC, 0x801, b"\0\0")}),
    "several programs": samples.disk_image({"One": APP, "Two": APP}),
    "holds no program": samples.nufx({"Text": (4, 0, b"text")}),
    "ends early": samples.nufx({"Game": APP})[:-1],
    "checksum is wrong": samples.nufx({"Game": APP})[:-1] + b"!",
    "relocation outside": samples.segment(EXITS, samples.reloc(2, 0)),
    "points outside its fork": samples.nufx(
        {"Game": (*APP, FORK[:4] + struct.pack("<I", 9999) + FORK[8:])}
    ),
    "lacks some of": samples.two_img(bytes(819200))[:5000],
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_cant_run_is_named_in_one_line(tmp_path, capsys, words):
    status, _, message = run(tmp_path, capsys, "file", REFUSED[words])
    assert status == 2 and words in message and message.count("\n") == 1


def test_info_names_segments_resources_and_missing_calls(tmp_path, capsys):
    calls = b"".join(struct.pack("<BHI", 0xA2, n, 0xE1000022) for n in (0x0902, 0x3503, 0x0223))
    archive = samples.nufx({"Game": application(calls, resource=FORK)})
    program = json.loads(run(tmp_path, capsys, "a.shk", archive, "info", "--json")[1])["contents"][
        "program"
    ]
    assert program["segments"] == [{"number": 1, "name": "main", "kind": "code", "size": 21}]
    assert program["resources"] == [{"type": "$8006 (pascal string)", "count": 1, "size": 3}]
    assert program["tool_sets"] == ["Memory Manager", "Miscellaneous", "MIDI Synth"]
    assert program["tool_sets_not_built_in"] == ["MIDI Synth"]
    assert program["missing_calls"] == ["GetROMResource"]
