"""Batch files, and the command interpreter that programs start."""

import random
import struct

import pytest

import emu
from tests.emu.helpers import zipped
from tests.machines.contract import check_contract
from tests.machines.pc.bench import DATA, MORE_DATA, Bench, disk_with

# Writes its command tail to the standard output, and exits with the tail's length.
SAY = bytes.fromhex("b440 bb0100 8a0e8000 b500 ba8100 cd21 b44c cd21")
# Writes the first 44 bytes of its environment.
ENVIRONMENT = bytes.fromhex("8e1e2c00 b440 bb0100 b92c00 31d2 cd21 cd20")
FILES = {
    "say.com": SAY,
    "env.com": ENVIRONMENT,
    "sub/deep.com": SAY,
    "one.txt": b"one\x1ajunk",
    "two.txt": b"two",
    "other.bat": b"echo other %1\r\n",
}
SCRIPTS = {
    "say a b|say/x": " a b/x",
    "echo %0 %2%3 100%%|shift|echo %1": "GO.BAT y 100%\ny\n",
    "echo on|rem a > b|@echo.|echo off|if exist b echo made": "\nC>rem a > b\n\n\nC>echo off\n",
    "set Name=v|echo %NAME%%none%|set name=|echo [%name%]": "v\n[]\n",
    "say 12>nul|if errorlevel 4 echo 4|if not errorlevel 4 echo less": "less\n",
    'if "%1"=="x" echo a|if not %1 == X echo b|if %3==x echo c': "a\nb\nSyntax error\n",
    "if exist *.txt echo a|if exist sub\\nul echo b|if exist no\\nul echo c": "a\nb\n",
    "goto End|echo no|:end of it|echo yes|goto lost|echo no": "yes\nLabel not found\n",
    "call other 1|other 2|echo never": "other 1\nother 2\n",
    "command /c other 1|echo back": "\nC>echo other 1\nother 1\nback\n",
    "for %%f in (a *.txt) do call other %%f": "other a\nother ONE.TXT\nother TWO.TXT\n",
    "cd sub|cd|deep 1|say 2|cd..|cd|cd no": "C:\\SUB\n 1 2C:\\\nPath not found\n",
    "path c:\\sub|deep 1|a:|cd|q:": " 1A:\\\nInvalid drive\n",
    "echo a>f|say b>>f|if a==b echo c>f|type f|type one.txt": "a\n bone",
    "copy *.txt sub>nul|del t*.*|type sub\\two.txt|type two.txt": "twoFile not found\n",
    "copy one.txt + two.txt x.a>nul|ren *.a *.b|type x.b": "onetwo",
    "md d|copy two.txt d\\*.new>nul|type d\\two.new|del d|rd d|cd d": "twoPath not found\n",
    "call go": "Batch files call each other too deeply\n",
}


def batch(folder, script):
    text = "@echo off\r\n" + script.replace("|", "\r\n")
    (folder / "go.zip").write_bytes(zipped(FILES | {"go.bat": text.encode("latin-1")}))
    return emu.open(folder / "go.zip", args="x,y")


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script(tmp_path, script):
    machine = batch(tmp_path, script)
    assert machine.run(seconds=3).stop == "exit"
    assert machine.output == SCRIPTS[script]


def test_programs_get_the_variables_and_give_the_exit_code(tmp_path):
    machine = batch(tmp_path, "set path=|set video=cga|env>f|say 1234|cls|type f")
    assert machine.run(seconds=2).exit_code == 5
    assert machine.text.split()[:2] == ["COMSPEC=C:\\COMMAND.COM", "VIDEO=cga"]


def test_an_unknown_command_is_named_and_skipped(tmp_path):
    machine = batch(tmp_path, "mode co80|echo on we go")
    machine.run(seconds=2)
    assert machine.output == "Bad command or file name\non we go\n"
    assert machine._session.machine.status.unimplemented == ["The DOS command MODE"]


def test_a_missing_program_is_no_missing_feature(tmp_path, capsys):
    machine = batch(tmp_path, "intro /q|intro")
    machine.run(seconds=2)
    assert machine.output == "Bad command or file name\n" * 2
    assert capsys.readouterr().err.count("can't find INTRO") == 1
    assert machine._session.machine.status.unimplemented == []


def test_a_state_saved_in_a_pause_goes_on(tmp_path):
    script = "set a=kept|for %%n in (1 2) do pause>nul|echo %a% %1"
    machine = batch(tmp_path, script)
    assert machine.run(seconds=1).stop == "time"
    state = machine.save_state()
    machine = emu.open(tmp_path / "go.zip", args="x,y")
    machine.load_state(state)
    machine.type("ab")
    assert machine.run(seconds=1).stop == "exit"
    assert machine.text.strip() == "kept x"


def test_an_endless_loop_keeps_the_contract_and_ctrl_c_ends_it(tmp_path):
    check_contract(lambda: batch(tmp_path, ":top|say x|goto top"))
    machine = batch(tmp_path, ":top|goto top")
    assert machine.run(seconds=1).stop == "time"
    machine.press("ctrl+c")
    assert machine.run(seconds=1).stop == "exit"


@pytest.mark.parametrize(("tail", "typed"), [(b" /c echo hi>f", ""), (b"", "echo hi>f\nexit\n")])
def test_a_program_starts_the_shell(tmp_path, tail, typed):
    pc = Bench(tmp_path)
    pc.registers["sp"] = 0x4000
    pc.dos(0x4A00, bx=0x1000)
    free = pc.dos(0x4800, bx=0xFFFF)["bx"]
    assert [pc.error(ax, "c:\\command.com", cx=0) for ax in (0x3D00, 0x4300, 0x4E00)] == [None] * 3
    pc.put(0x80, bytes([len(tail)]) + tail + b"\r")
    pc.put(MORE_DATA, struct.pack("<7H", 0, 0x80, pc.psp, 0x5C, pc.psp, 0x6C, pc.psp))
    pc.machine.type(typed)
    assert pc.error(0x4B00, "c:\\command.com", bx=MORE_DATA) is None
    assert pc.dos(0x4800, bx=0xFFFF)["bx"] == free
    pc.dos(0x3F00, bx=pc.dos(0x3D00, "f")["ax"], cx=9, dx=DATA)
    assert pc.get(DATA, 4) == b"hi\r\n"


@pytest.mark.parametrize(
    ("autoexec", "program", "output"),
    [(b"@say 1\r\n@go\x1a", None, " 1 2"), (b"date", None, ""), (b"", "go", " 2")],
)
def test_on_a_disk(tmp_path, autoexec, program, output):
    files = {"SAY.COM": SAY, "GO.BAT": b"@say 2", "AUTOEXEC.BAT": autoexec}
    (tmp_path / "a.img").write_bytes(disk_with(files))
    machine = emu.open(tmp_path / "a.img", program=program)
    assert (machine.run(seconds=2).stop, machine.output) == ("exit", output)


def test_a_batch_file_is_the_pcs_only_among_its_programs(tmp_path):
    (tmp_path / "go.bat").write_bytes(b"@say 1")
    with pytest.raises(emu.BadFile, match="text file"):
        emu.open(tmp_path / "go.bat")
    (tmp_path / "say.com").write_bytes(SAY)
    assert emu.open(tmp_path / "go.bat").run(seconds=2).exit_code == 2


@pytest.mark.parametrize("seed", range(8))
def test_nonsense_does_no_harm(tmp_path, seed):
    dice = random.Random(seed)
    commands = "if for call set path cd md rd copy del ren type echo shift say z: \xff".split()
    words = [*"*.* .. \\ a: nul sub two.txt > >> % %1 == + ( \xff \0 exist /b ? .".split(), ""]
    lines = (
        " ".join([dice.choice(commands), *dice.choices(words, k=dice.randrange(4))])
        for _ in range(150)
    )
    assert batch(tmp_path, "|".join(lines)).run(seconds=30).stop == "exit"
