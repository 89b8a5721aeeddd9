import random

import pytest

from tests.emu.scenario import every_machine, started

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
