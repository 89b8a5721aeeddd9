import re

import pytest

import emu
from emu.debugger.commands import COMMANDS
from emu.debugger.console import completions
from tests.emu.helpers import DEMO, TABLE, emu_process


@pytest.fixture
def machine():
    machine = emu.open(TABLE)
    machine.debugger.load_symbols(TABLE.with_suffix(".sym"))
    machine.debugger.until("start")
    return machine


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("$ff + 0xff + ffh + 255 + 0b11111111", 5 * 255),
        ("1 + 2 * 3 << 1", 14),
        ("6 & 4 == 4", 1),
        ("-7 % 4 + ~0 + !5", 0),
        ("'A' == [$4000] && word[$4002] == START", 1),
        ("*$4001", 0x42),
        ("$pc - start + $bc", 0xBC),
        ("0 && 1 / 0", 0),
        ("slot + ports[$a8] / 256", 1),
    ],
)
def test_expressions(machine, expression, value):
    assert machine.debugger.evaluate(expression) == value


@pytest.mark.parametrize(
    "line",
    [
        *("frobnicate", "re", "print", "print 1 +", "print (1", "print 1 / 0", "print/q 1"),
        *("print __import__('os')", "print " + "(" * 500, "print 1 2", "print dram[0]"),
        *("break nowhere", "break $10000", "break start if", "break start if zork", "break vram:0"),
        *("watch", "watch rom:0", "watch 0, 0", "catch", "catch line", "delete 7", "ignore"),
        *("catch line 999", "catch line -99", "catch call CHPOT"),
        *("step 0", "step -1", "continue soon", "continue -1", "reverse-step x", "until zork"),
        *("set a", "set a = 256", "set zork = 1", "set total = 1", "set [total] = 1, 999"),
        *("set word[$ffff] = 1", "x/3q 0", "x $10000", "info", "info chips sid", "view nothing"),
        *("symbols missing.sym", f"symbols {TABLE}", "load-state README.md", "source missing"),
        *("scan up", "find", "profile", "trace calls maybe", "press", "press hyper", "dump 0"),
        *("insert a missing.dsk", "click 1", "help zork", "who-wrote rom:0", "trace run 1 no/f"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(machine, line):
    before = machine.save_state()
    with pytest.raises(emu.Error) as refusal:
        machine.debugger.execute(line)
    assert "\n" not in str(refusal.value)
    assert machine.save_state() == before
    assert machine.debugger.execute("info breakpoints") == "There are no stops\n"


def test_every_command_has_help_with_an_example(machine):
    listing = machine.debugger.execute("help")
    for name in COMMANDS:
        assert f"  {name} " in listing
        assert re.search(rf"\n\n    {name}\b", machine.debugger.execute(f"help {name}"))


def test_conditions_ignore_counts_and_temporary_stops(machine):
    run = machine.debugger.execute
    run("break multiply if a % 2 == 0")
    run("ignore 1 1")
    run("tbreak print_number")
    assert "Breakpoint 2" in run("continue")
    assert "Breakpoint 1" in run("continue") and machine.registers["a"] == 4
    assert run("info breakpoints").endswith("(hit 2 times)\n")
    run("disable 1")
    assert "exited with code 0" in run("continue")


def test_a_breakpoint_knows_its_slot(machine):
    machine.debugger.execute("break multiply slot 2")
    machine.debugger.execute("break 1/0:print_number")  # a plain ROM has no banks
    here = machine.debugger.break_at("print slot 1")
    assert machine.debugger.resume().stops == (here,)


def test_ports_and_video_memory_can_be_watched(machine):
    debugger = machine.debugger
    debugger.until("row")
    number = debugger.watch("vram:0", 960, "value == '7'")
    assert debugger.resume().stops == (number,)
    debugger.step(3)  # the VDP stores the byte in its next free slot
    assert machine.text.strip() == "1 x 7"
    debugger.delete(number)
    debugger.watch("port:$2f")
    debugger.resume()
    assert machine.output.endswith("63\nd")


def test_lines_and_frames_can_be_caught():
    debugger = emu.open(DEMO).debugger
    debugger.catch("frame 20")
    debugger.resume()
    assert debugger.evaluate("frame") == 20
    debugger.catch("line 77")
    debugger.resume()
    debugger.resume()
    assert debugger.evaluate("line") == 77 and debugger.evaluate("frame") in (21, 22)


def test_recorded_input_is_replayed_on_the_way():
    machine = emu.open(DEMO)
    debugger = machine.debugger
    machine.run(seconds=1)
    machine.press("left", 0.3)
    debugger.catch("frame 100")
    debugger.resume()
    first = machine.memory["ram"][:]
    debugger.execute("disable 1")
    assert debugger.reverse_continue().reason == "start" and machine.cycles == 0
    debugger.execute("enable 1")
    debugger.resume()
    assert machine.memory["ram"][:] == first


def test_an_edit_is_part_of_the_past(machine):
    debugger = machine.debugger
    debugger.until("row")
    debugger.execute("set word[total] = 1000")
    debugger.step(50)
    debugger.reverse_step(45)
    assert debugger.evaluate("word[total]") == 1000


def test_searching(machine):
    run = machine.debugger.execute
    assert run('find " x 7"') == f"{machine.debugger.symbols['times']:x} <times>\n1 found\n"
    run("break print_number")
    run("continue")
    run("scan start word")
    for total in (21, 42):
        run("continue")
        run("scan up")
        found = run(f"scan == {total}")
    assert found == "c000 <total> = 42\n1 left\n"


def test_profile_and_coverage_count_exactly(machine):
    run = machine.debugger.execute
    run("profile on")
    run("continue")
    # The data sheet's 8 and 13 cycles for DJNZ, and the MSX's wait state; then RET.
    assert re.search(rf" {9 * (7 * 14 + 9 + 11)}  skip\n", run("profile 99"))
    assert re.search(r"\n +72 .*<digit>", run("coverage multiply, print_number"))


def test_traces_and_pictures(machine, tmp_path):
    run = machine.debugger.execute
    run("until multiply")
    run(f"trace run 3 {tmp_path / 't.txt'}")
    lines = (tmp_path / "t.txt").read_text().splitlines()
    assert len(lines) == 3 and "ld b,$08" in lines[1] and "hl=0000" in lines[1]
    assert run("trace 1").endswith("add hl,hl\n")
    run(f"view tiles {tmp_path / 'tiles.png'}")
    assert (tmp_path / "tiles.png").read_bytes().startswith(b"\x89PNG")


def test_completion(machine):
    shell = machine.debugger._shell
    assert completions(shell, "reverse-s") == ("reverse-s", ["reverse-step"])
    assert completions(shell, "print word[tota") == ("tota", ["total"])
    assert completions(shell, "info re") == ("re", ["registers"])


def test_a_pipe_gets_plain_text_and_an_error_ends_it():
    done = emu_process(
        "debug", TABLE, input="\ufeffPRINT 1\r\n\r\n# note\r\nstep\r\nbad\r\nprint 2\r\n"
    )
    assert done.returncode == 2 and "line 5" in done.stderr
    assert done.stdout.startswith("1 ($1)\n=> ") and "\x1b" not in done.stdout
    assert "2 ($2)" not in done.stdout
