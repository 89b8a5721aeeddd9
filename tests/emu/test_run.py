import json
import pickle
import wave

import numpy as np
import pytest
from PIL import Image

import emu
from tests.emu.helpers import DEMO, TABLE, emu_main, refusal


def test_json_has_the_documented_fields(capsys):
    assert emu_main("run", TABLE, "--json") == 0
    summary = json.loads(capsys.readouterr().out)
    assert (
        list(summary)
        == (
            "machine stop exit_code seconds frames cycles text output screen_sha256 unimplemented"
        ).split()
    )
    assert (summary["stop"], summary["exit_code"]) == ("exit", 0)
    assert "9 x 7 = 63" in summary["text"]


def test_the_command_and_the_api_agree(tmp_path):
    shot, sound = tmp_path / "a.png", tmp_path / "a.wav"
    words = ["--seconds", 2, "--press", "1:left+space:0.5", "--screenshot", shot, "--wav", sound]
    assert emu_main("run", DEMO, *words) == 0
    machine, unpressed = emu.open(DEMO), emu.open(DEMO)
    first = machine.run(seconds=1, audio=True).audio
    machine.press("left+space", 0.5)
    samples = np.concatenate([first, machine.run(seconds=1, audio=True).audio])
    unpressed.run(seconds=2)
    assert np.array_equal(Image.open(shot), machine.screen)
    assert not np.array_equal(machine.screen, unpressed.screen)
    with wave.open(str(sound)) as file:
        assert (file.getframerate(), file.getnchannels(), file.getnframes()) == (48_000, 2, 96_000)
        assert file.readframes(96_000) == samples.tobytes() and samples.any()


def test_outputs_are_written_when_time_runs_out(tmp_path, capsys):
    words = ["--until-text", "never", "--seconds", 0.5, "--screenshot", tmp_path / "a.png"]
    assert emu_main("run", DEMO, *words, "--save-state", tmp_path / "a.state") == 3
    assert "'never' didn't appear" in capsys.readouterr().err
    assert {path.name for path in tmp_path.iterdir()} == {"a.png", "a.state"}


def test_the_picture_at_a_text_shows_that_text():
    early, late = emu.open(TABLE), emu.open(TABLE)
    assert early.run(until_text="done").stop == "text"
    late.run()
    assert np.array_equal(early.screen, late.screen)


def test_videos_last_as_long_as_the_run(tmp_path):
    av = pytest.importorskip("av")
    for name in ("a.gif", "a.mp4"):
        assert emu_main("run", DEMO, "--seconds", 1, "--video", tmp_path / name) == 0
    with Image.open(tmp_path / "a.gif") as gif:
        delays = [gif.seek(n) or gif.info["duration"] for n in range(gif.n_frames)]
    assert min(delays) >= 20 and sum(delays) == pytest.approx(1000, abs=40)
    with av.open(str(tmp_path / "a.mp4")) as video:
        assert {stream.type for stream in video.streams} == {"video", "audio"}
        assert video.duration / av.time_base == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--set colour=red", "use model, video"),
        ("--set mapper=sega", "konami-scc"),
        ("--set mapper", "KEY=VALUE"),
        ("--press space", "T:KEY"),
        ("--press 1:spcae", "use space"),
        ("--type 1:€", "can't type"),
        ("--click 1:5,5", "no mouse"),
        ("--seconds -1", "isn't a time"),
        ("--seconds nan", "isn't a time"),
        ("--frames x", "--frames"),
        ("--machine spectrum", "msx"),
        ("--video a.avi", ".gif or .mp4"),
        ("--screenshot no/such/a.png", "folder that exists"),
        (f"--wav {TABLE}", "would overwrite"),
        ("--state README.md", "isn't a state"),
        ("--replay README.md", "isn't a replay"),
        ("--set firmware=nowhere", "doesn't exist"),
    ],
)
def test_bad_usage_is_one_line(capsys, words, told):
    emu.open(TABLE)  # so that no notice of compiling comes first
    assert told in refusal(capsys, "run", TABLE, *words.split(" ", 1))


def test_info_and_bench_as_json(capsys):
    assert emu_main("info", DEMO, "--json") == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["machine"], facts["format"]) == ("msx", "cartridge")
    assert facts["options"]["mapper"] == "konami-scc"
    assert emu_main("bench", DEMO, "--seconds", 0.2, "--json") == 0
    (result,) = json.loads(capsys.readouterr().out)
    assert result["headless"] > 0 and result["picture_and_sound"] > 0


def test_memory_and_registers_refuse_what_does_not_fit():
    machine = emu.open(TABLE)
    machine.memory["vram"][2:4] = b"hi"
    machine.registers["HL"] = -2
    assert (machine.memory["vram"][3], machine.registers["h"]) == (ord("i"), 0xFF)
    for mistake in (
        lambda: machine.memory["dram"],
        lambda: machine.memory["cpu"][0x10000],
        lambda: machine.memory["cpu"].__setitem__(0, 256),
        lambda: machine.registers.__setitem__("a", 256),
        lambda: machine.registers["eax"],
    ):
        with pytest.raises(emu.Error):
            mistake()


def test_times_may_be_numpy_numbers():
    machine = emu.open(DEMO)
    machine.run(frames=np.int64(3))
    assert machine.frames == 3
    started = machine.seconds
    machine.run(seconds=np.float32(0.5))
    assert machine.seconds - started == pytest.approx(0.5, abs=1e-4)


def test_a_cartridge_takes_no_arguments():
    with pytest.raises(emu.BadUsage, match="leave out --program and --args"):
        emu.open(TABLE, args="-v")


def test_an_error_can_leave_a_worker_process():
    error = pickle.loads(pickle.dumps(emu.ChoiceNeeded("which", "program", ["a", "b"])))
    assert (str(error), error.choices) == ("which; choose with --program: a, b", ["a", "b"])
