import random
import re

import pytest

import emu
from tests.emu.scenario import FOLDER, SYMBOLS, every_machine, program, started

SCENARIO = [
    ("break count", "Breakpoint 1"),
    ("continue", "<count>"),
    ("backtrace 2", "<after>"),
    ("finish", "<after>"),
    ("delete", ""),
    ("until main", "<main>"),
    ("next", "<after>"),
    ("set word[counter] = $1111", ""),
    ("watch word[counter]", "Watchpoint 2"),
    ("continue", "<store>"),
    ("print/x word[counter]", "$1112"),
    ("reverse-continue", "=> "),
    ("print pc == store && word[counter] == $1111", "1 ($1)"),
    ("delete", ""),
    ("step 2", "<after>"),
    ("who-wrote counter", "<store>"),
    ("reverse-step 2", "<store>"),
    ("disassemble main, 1", "count"),
    ("catch interrupt", "catchpoint 3"),
    ("continue 1", "vector"),
    ("delete", ""),
    ("catch line 50", "catchpoint 4"),
    ("continue 1", "Line catchpoint 4"),
    ("print line", "50 "),
    ("delete", ""),
    ("catch call *time*", "catchpoint 5"),
    ("continue 1", "has been served"),
    ("delete", ""),
    ("profile on", ""),
    ("continue 0.05", "Stopped"),
    ("profile", " count\n"),
    ("profile off", ""),
    ("info chips", ":\n  "),
    ("info registers", "sp="),
    ("press 2", ""),
    ("continue 2", "exited with code 1"),
    ("reverse-step", "=> "),
    ("continue 1", "exited with code 1"),
]
SUCCESSOR = {"msx": ("de", "hl"), "pc": ("bx", "ax"), "iigs": ("y", "x"), "amiga": ("d1", "d0")}


@every_machine
def test_the_same_scenario(name):
    debugger = started(name).debugger
    for command, expected in SCENARIO:
        assert expected in debugger.execute(command), command


@every_machine
@pytest.mark.parametrize("before", ["catch interrupt", "catch call *time*", "catch frame"])
def test_n_steps_forward_and_n_back_restore_the_state(name, before):
    machine, choose = started(name), random.Random(before)
    debugger = machine.debugger
    for _ in range(3):
        debugger.execute(before)
        assert debugger.resume(1).reason == "break"
        debugger.execute("delete")
        lead = choose.randint(1, 30)
        debugger.reverse_step(lead)
        state, count = machine.save_state(), lead + choose.choice([1, 40, 900, 50_000])
        debugger.step(count)
        assert machine.save_state() != state
        debugger.reverse_step(count)
        assert machine.save_state() == state
        debugger.step(count)


@every_machine
def test_debugging_changes_nothing(name):
    plain, debugged = started(name), started(name)
    for command in ("break count if 0", "watch counter if 0", "catch interrupt if 0", "profile on"):
        debugged.debugger.execute(command)
    for machine in (plain, debugged):
        machine.press("4")
        machine.run(seconds=0.3)
    assert debugged.debugger.who_wrote("counter") == debugged.debugger.symbols["store"]
    assert plain.save_state() == debugged.save_state()


@every_machine
def test_a_routine_can_be_called(name):
    machine, (argument, result) = started(name), SUCCESSOR[name]
    registers = dict(machine.registers)
    first, second = (machine.call("successor", **{argument: n}) for n in (41, 9))
    assert (first[result], second[result]) == (42, 10)
    assert 8 <= first.cycles < 100
    assert dict(machine.registers) == registers
    machine.press("1")
    assert machine.run(seconds=1).exit_code == 0


@every_machine
def test_what_a_search_finds_can_be_watched(name):
    debugger = started(name).debugger
    debugger.until("main")
    debugger.execute("set word[counter] = $7a5b")
    (place,) = [
        line.split()[0]
        for line in debugger.execute("find word $7a5b").splitlines()
        if line.endswith("<counter>")
    ]
    debugger.execute("scan start word")
    debugger.watch(f"${place}", 2)
    assert "<store>" in debugger.execute("continue 1")
    debugger.execute("scan changed")
    assert "<counter> = 31324" in debugger.execute("scan == $7a5c")


@pytest.mark.parametrize("name", ["msx", "pc", "iigs"])
def test_video_memory_can_be_watched(name):
    debugger = emu.open("wanderer", machine=name).debugger
    debugger.watch("vram:$100", 0x2000)
    assert debugger.resume(3).reason == "break"


@pytest.mark.parametrize(
    ("name", "call"),
    [("msx", "ENASLT"), ("pc", "int10_video"), ("amiga", "DoIO")],
)
def test_calls_into_the_rom_are_traced_and_caught_at_their_entry(name, call):
    machine = emu.open("wanderer", machine=name)
    debugger = machine.debugger
    debugger.catch(f"call {call}")
    assert machine.run(seconds=5).stop == "break"
    entered = machine.cycles
    assert machine.registers["pc"] == debugger.symbols[call]
    debugger.step(3)
    assert debugger.reverse_continue().reason == "break"
    assert machine.cycles == entered
    debugger.execute("delete")
    debugger.reverse_step()
    debugger.execute("trace calls")
    assert f"{call}(" in debugger.execute("continue 0.01")


@every_machine
def test_every_call_that_is_traced_can_be_caught(name):
    traced = set()
    for file in ("wanderer", program(name)):
        debugger = emu.open(file, machine=name).debugger
        debugger.execute("trace calls")
        calls = set(re.findall(r"([A-Za-z][\w. /]*)\(", debugger.execute("continue 3")))
        for call in calls:
            debugger.catch(f"call {call}")
        traced |= calls
    assert len(traced) > 3


def test_a_mistyped_call_is_answered_with_the_likely_one():
    with pytest.raises(emu.BadUsage, match="no call 'NewHandel'; try NewHandle"):
        emu.open("wanderer", machine="iigs").debugger.catch("call NewHandel")


def test_a_write_by_the_firmware_is_named():
    debugger = emu.open("wanderer", machine="iigs").debugger
    debugger.catch("call NewHandle")
    debugger.resume(3)
    debugger.reverse_step()
    debugger.execute("delete")
    debugger.watch("sp", 32)
    assert "written by the firmware's NewHandle" in debugger.execute("step")
    assert "by the firmware's NewHandle" in debugger.execute("who-wrote address")


def test_on_the_8088_a_pointer_register_has_its_segment():
    machine = started("pc")
    debugger = machine.debugger
    debugger.until("count")
    assert debugger.evaluate("cs:word[sp]") == debugger.symbols["after"]
    debugger.execute("set [sp-2] = 77")
    assert debugger.evaluate("[ss:sp-2]") == 77
    assert debugger.execute("x/1 sp").startswith("{ss:04x}:{sp:04x}".format_map(machine.registers))
    assert debugger.evaluate("sp") == machine.registers["sp"]


@every_machine
def test_symbols_can_be_used_before_the_program_is_loaded(name):
    debugger = emu.open(program(name)).debugger
    debugger.load_symbols(FOLDER / SYMBOLS[name])
    debugger.execute("watch word[counter] if word[counter] == 5 && pc > store && pc < store + 9")
    debugger.execute("tbreak count")
    assert "<count>" in debugger.execute("continue 5")
    assert "<store>" in debugger.execute("continue 1")


def test_a_disk_that_does_not_fit_is_refused_at_once_and_spoils_no_history():
    machine = started("amiga")
    before = machine.save_state()
    with pytest.raises(emu.BadFile, match="isn't an Amiga disk"):
        machine.debugger.execute(f"insert df1 {program('amiga')}")
    assert machine.save_state() == before
    machine.debugger.step(5)
    assert machine.debugger.reverse_step(3).reason == "step"


def test_a_backtrace_leads_from_a_tool_call_into_the_program():
    debugger = emu.open("wanderer", machine="iigs").debugger
    debugger.catch("call NewHandle")
    debugger.resume(3)
    # Read as a short return address, this leads into the blank part of the firmware's bank.
    debugger.execute("set [30/43a8] = $22, 0, 0, $e1")
    debugger.execute("set [sp + 1] = $ab, $43, $30")
    assert debugger.backtrace()[1] == 0x3043AC
