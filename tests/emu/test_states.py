import json
import os
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import emu
from emu import bundles, saves, states, trial
from emu.inputs import Event
from machines.core import plain
from tests.emu.helpers import DEMO, ROOT, TABLE, emu_main
from tests.emu.scenario import every_machine, program

TROVE = ROOT / "roms/iigs/tests/trove.as"
NO_DRIVE = plain.encode(Event(0, "insert", "z"))
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="states are tried in a fork")


@pytest.fixture(scope="module")
def saved():
    machine = emu.open(DEMO)
    machine.hold("left")
    machine.run(seconds=0.5)
    return machine.save_state()


def edited(content, change):
    state = states.parse(content)
    change(state)
    return bundles.pack("state", states.VERSION, state.manifest, state.parts)


def progress_of(state):
    return state.manifest["kept"]["progress"]["fields"]


def test_held_keys_are_part_of_a_state(saved):
    held, released = emu.open(DEMO), emu.open(DEMO)
    for machine in (held, released):
        machine.load_state(saved)
    released.release("left")
    for machine in (held, released):
        machine.run(seconds=0.5)
    assert not np.array_equal(held.screen, released.screen)


def test_a_missing_field_takes_its_default(saved):
    machine = emu.open(DEMO)
    machine.load_state(edited(saved, lambda state: state.manifest["board"].pop("cpu.ix")))
    assert machine.registers["ix"] == 0 and machine.seconds > 0.49


def test_a_migration_runs_before_a_state_is_checked(saved, monkeypatch):
    def rename(old, new):
        return lambda state: state.manifest["board"].update({new: state.manifest["board"].pop(old)})

    old = edited(saved, rename("cpu.ix", "cpu.index"))
    monkeypatch.setitem(states.MIGRATIONS, 1, rename("cpu.index", "cpu.ix"))
    machine = emu.open(DEMO)
    machine.load_state(old)
    monkeypatch.undo()
    assert machine.save_state() == saved


def test_a_state_brings_the_firmware_that_it_ran_on(saved):
    name = next(name for name in states.parse(saved).parts if name.startswith("firmware/"))
    older = edited(saved, lambda state: state.parts.update({name: b"\x77" + state.parts[name][1:]}))
    machine = emu.open(DEMO)
    machine.load_state(older)
    assert machine.memory["cpu"][0] == 0x77


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda s: s.manifest.update(version=99), "newer"),
        (lambda s: s.manifest["board"].update({"cpu.turbo": 1}), "newer"),
        (lambda s: s.manifest["board"].update(cycles=-1), "damaged"),
        (lambda s: s.manifest["board"].update({"cpu.a": 1 << 70}), "damaged"),
        (lambda s: s.manifest["board"].update({"cpu.a": "text"}), "damaged"),
        (lambda s: s.parts.update({"board/vdp.vram": bytes(1 << 20)}), "too long"),
        (lambda s: s.manifest.update(picture=[9999, 1]), "damaged"),
        (lambda s: s.manifest["kept"].update(status=[]), "damaged"),
        (lambda s: s.manifest["options"].update(mapper="ascii8"), "mapper=ascii8"),
        (lambda s: s.manifest["options"].update(Write="through"), "sets write="),
        (lambda s: progress_of(s).update(overshoot=[-(1 << 62), 1]), "time is out of range"),
        (lambda s: progress_of(s)["inputs"]["fields"].update(pending=[NO_DRIVE]), "drive 'z'"),
        (lambda s: s.manifest.update(firmware=["0" * 64]), "other firmware"),
    ],
)
def test_a_refused_state_leaves_the_machine_alone(saved, change, told):
    machine = emu.open(DEMO)
    before = machine.save_state()
    with pytest.raises(emu.BadFile, match=told):
        machine.load_state(edited(saved, change))
    assert machine.save_state() == before


@needs_fork
@every_machine
def test_a_state_whose_chips_would_never_catch_up_is_refused(name, monkeypatch):
    monkeypatch.setattr(trial, "PATIENCE", 0.3)
    machine = emu.open(program(name))
    before = machine.save_state()
    with pytest.raises(emu.BadFile, match=r"can't run on|out of step"):
        machine.load_state(edited(before, lambda s: s.manifest["board"].update(cycles=1 << 55)))
    assert machine.save_state() == before


def board_with(field, value):
    return lambda state: state.manifest["board"].update({field: value})


def bank_of_nothing(state):
    """The guest finds it only as it looks through the slots."""
    state.parts["board/slots.cartridges[0].banks"] = 0x7F123456.to_bytes(8, "little") * 8


def cursor_off_the_screen(state):
    text = json.dumps(state.manifest["kept"])
    state.manifest["kept"] = json.loads(re.sub(r'("rows": \[\[)\d+', r"\g<1>1000000", text))


def ended_with_a_slow_clock(state):
    state.manifest["kept"]["status"]["fields"]["exit_code"] = 0
    state.manifest["board"]["rtc.second_began"] = -(1 << 62)


def text_for_a_steps_number(state):
    text = json.dumps(state.manifest["kept"])
    state.manifest["kept"] = json.loads(re.sub(r'("arguments": \[\d+), \d+', r'\1, ""', text))


@needs_fork
@pytest.mark.parametrize(
    ("path", "seconds", "change"),
    [
        (TROVE, 1.5, board_with("adb.waiting_count", -(1 << 62))),  # hangs at the next key
        (TROVE, 1.5, cursor_off_the_screen),  # breaks reading the screen's text
        (program("pc"), 1.5, board_with("cga.time", (1 << 63) - 1)),  # hangs only unwatched
        (program("msx"), 0, bank_of_nothing),  # breaks rewinding
        (TROVE, 1.5, text_for_a_steps_number),  # a step's arguments have no declared type
        (DEMO, 1.5, ended_with_a_slow_clock),  # hangs drawing the last picture
    ],
    ids=["keys", "text", "unwatched", "rewinding", "steps", "ended"],
)
def test_a_state_that_would_fail_later_is_refused(path, seconds, change, monkeypatch):
    monkeypatch.setattr(trial, "PATIENCE", 0.3)
    machine = emu.open(path)
    machine.run(seconds=seconds)
    with pytest.raises(emu.BadFile, match="can't run on"):
        machine.load_state(edited(machine.save_state(), change))


def test_a_beam_outside_its_frame_is_refused():
    """It outlasted the trial, and hung with the next command."""
    machine = emu.open(DEMO)
    machine.run(seconds=1.5)
    before = machine.save_state()
    with pytest.raises(emu.BadFile, match=r"can't run on|out of step"):
        machine.load_state(edited(before, board_with("vdp.beam.line_start", -(10**6))))
    assert machine.save_state() == before


def test_trying_a_state_leaves_no_trace(data_folder, capfd, monkeypatch):
    monkeypatch.setattr(saves, "LONGEST_WRITE_INTERVAL", 0)
    monkeypatch.setattr(saves, "WRITE_INTERVAL", 0)
    monkeypatch.setattr(states, "_known_to_run", set())
    machine = emu.open(program("pc"), write="overlay")
    machine.load_state((ROOT / "tests/emu/formats/1/pc.state").read_bytes())
    assert not list(data_folder.iterdir()) and capfd.readouterr().out == ""
    machine.run(frames=1)
    assert list(data_folder.iterdir())


def test_a_number_that_firmware_cannot_use_is_a_fault():
    def far_off(state):
        kept = state.manifest["kept"].values()
        dos = next(data["fields"] for data in kept if "clock_offset" in data["fields"])
        dos["clock_offset"] = 1 << 40

    machine = emu.open(program("msx"))
    machine.run(seconds=1.5)
    machine.load_state(edited(machine.save_state(), far_off))
    assert "state is invalid" in machine.run(seconds=1).fault


def test_a_state_for_another_file_is_refused(saved):
    with pytest.raises(emu.BadFile, match=r"demo\.rom"):
        emu.open(TABLE).load_state(saved)


@given(st.data())
def test_a_damaged_state_is_refused_or_loads_whole(saved, data):
    damaged = bytearray(saved)
    damaged[data.draw(st.integers(0, len(saved) - 1))] ^= data.draw(st.integers(1, 255))
    machine = emu.open(DEMO)
    try:
        machine.load_state(bytes(damaged))
    except emu.BadFile:
        return
    assert machine.save_state() == saved


def test_diff_names_the_fields(saved, tmp_path, capsys):
    machine = emu.open(DEMO)
    machine.load_state(saved)
    machine.registers["ix"] ^= 1
    machine.memory["vram"][0x1234] ^= 0xFF
    (tmp_path / "a").write_bytes(saved)
    (tmp_path / "b").write_bytes(machine.save_state())
    assert emu_main("diff", tmp_path / "a", tmp_path / "a") == 0
    assert emu_main("diff", tmp_path / "a", tmp_path / "b") == 1
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(":")[0] for line in lines] == ["cpu.ix", "vdp.vram"]
    assert "1 byte ($1234" in lines[1]
