"""Slips that people make at the command line."""

import pytest

from tests.emu.helpers import DEMO, TABLE, emu_main, refusal


@pytest.mark.parametrize(
    ("word", "meant"),
    [("nothing", None), ("rn", "run"), ("help", "--help"), ("tests", "test"), ("Run", "run")],
)
def test_a_mistyped_command_is_named(capsys, monkeypatch, tmp_path, word, meant):
    monkeypatch.chdir(tmp_path)
    told = refusal(capsys, word, TABLE)
    assert told.endswith(f"try emu {meant}" if meant else "doesn't exist; check the name")


def test_a_file_may_be_named_much_like_a_command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tests").write_text("no program")
    assert "no command" not in refusal(capsys, "tests")


def test_a_text_may_begin_with_a_dash(capsys, tmp_path):
    # Exits with the second character of its command line, which follows a space.
    (tmp_path / "a.com").write_bytes(bytes.fromhex("a08200 b44c cd21"))
    words = "run", tmp_path / "a.com", "--machine", "pc"
    assert emu_main(*words, "--args", "-v") == 1
    assert f"code {ord('-')}" in capsys.readouterr().err
    assert emu_main("run", DEMO, "--until-text", "--OK--", "--frames", 1) == 3


def test_outputs_overwrite_neither_each_other_nor_the_state(capsys, tmp_path):
    state, words = tmp_path / "a.state", ["run", DEMO, "--frames", 9]
    assert "overwrite" in refusal(capsys, *words, "--wav", state, "--save-state", state)
    assert emu_main(*words, "--save-state", state) == 0
    assert "overwrite" in refusal(capsys, *words, "--state", state, "--screenshot", state)
    assert emu_main(*words, "--state", state, "--save-state", state) == 0


def test_a_time_that_the_state_has_passed_is_pointed_out(capsys, tmp_path):
    state = tmp_path / "a.state"
    assert emu_main("run", DEMO, "--seconds", 1, "--save-state", state) == 0
    for seconds in (0.5, 1, 1.5):
        capsys.readouterr()
        assert emu_main("run", DEMO, "--state", state, "--seconds", seconds) == 0
        assert ("counts from power-on" in capsys.readouterr().err) == (seconds < 1)


def test_the_version(capsys):
    assert emu_main("--version") == 0
    assert capsys.readouterr().out.startswith("retroemu ")
