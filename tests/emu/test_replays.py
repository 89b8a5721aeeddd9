import codecs
import json

import pytest

from tests.emu.helpers import DEMO, TABLE, emu_main, refusal


def summary(capsys, *words):
    capsys.readouterr()
    assert emu_main("run", DEMO, "--json", *words) == 0
    return json.loads(capsys.readouterr().out)


@pytest.fixture
def recorded(tmp_path, capsys):
    path = tmp_path / "a.replay"
    words = [
        "--seconds",
        3,
        "--press",
        "1.2:left:0.4",
        "--press",
        "2.8:space",
        "--set",
        "video=pal",
    ]
    return path, summary(capsys, *words, "--record", path)


def test_a_replay_ends_where_the_recording_did(recorded, capsys):
    path, original = recorded
    assert summary(capsys, "--replay", path) == original


def test_a_replay_reads_the_same_however_it_was_saved(recorded, capsys):
    path, original = recorded
    text = path.read_text().replace("down", "DOWN").replace("machine", "Machine")
    path.write_bytes(codecs.BOM_UTF8 + text.replace("\n", " \r\n\r\n").encode())
    assert summary(capsys, "--replay", path) == original


def test_a_replay_says_where_it_diverges(recorded, capsys):
    path, _ = recorded
    path.write_text(path.read_text().replace("left", "right"))
    assert emu_main("run", DEMO, "--replay", path) == 1
    assert "diverges between 1.0" in capsys.readouterr().err


def test_a_recording_from_a_state_carries_it(tmp_path, capsys):
    state, path = tmp_path / "a.state", tmp_path / "a.replay"
    summary(capsys, "--seconds", 1, "--press", "0.9:left:0.5", "--save-state", state)
    original = summary(capsys, "--state", state, "--seconds", 2, "--record", path)
    assert summary(capsys, "--replay", path) == original


def test_mistakes_are_named(recorded, capsys):
    path, _ = recorded
    assert "open the demo.rom" in refusal(capsys, "run", TABLE, "--replay", path)
    text = path.read_text()
    path.write_text(text + "12 jump\n")
    assert f"line {text.count(chr(10)) + 1}" in refusal(capsys, "run", DEMO, "--replay", path)
    path.write_text(text.replace("replay 1", "replay 2"))
    assert "newer" in refusal(capsys, "run", DEMO, "--replay", path)
