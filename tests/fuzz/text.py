"""What people and their tools write."""

import functools

import emu
from emu import replays, script, settings
from emu.debugger import symbol_files
from emu.launch import Launch
from emu.session import Session
from emu.testing import suites
from machines import registry
from tests.emu.debugger.test_symbol_files import LINES
from tests.emu.scenario import program
from tests.fuzz.damage import Target, damaging, garbled, garbling, ours, written

SETTINGS = """version = 1
scaling = "integer"
Scan-Lines = true
keyboard_joystick = "joy2"
[volume]
scc = 120
[gamepad]
a = "space"
"""
SUITE = (
    ours("docs/example/suite.toml").decode()
    + """
[[test]]
name = "plays"
machine = "msx"
file = ["${GAMES}/a.dsk", "b.dsk"]
options = { ram = 64, firmware = "roms" }
press = ["1:ctrl+c:0.5", "2:space"]
type = "3:dir"
click = "4:100,80"
insert = "5:a:c.dsk"
state = "start.state"
screen = { file = "a.png", tolerance = 2, ignore = [[0, 0, 8, 8]] }
registers = { a = 1 }
motion = true
"""
)
EXPRESSIONS = (
    "(pc + $10) * 0x20 / 3 % 0b11 << 2 >> 10h",
    "byte[sp] == 'a' && !word[pc - 1] || ~long[0] & *1234 ^ -cycles",
    "ds:si+2 >= 0040:006c | e1/2000 | vram[ 1 ]",
)
DRIVES = {"msx": "b", "pc": "b", "iigs": "s5d1", "amiga": "df0"}
SCRIPT = "press 0.01:shift+a:0.5\ntype 0:dir\\n\nclick .01:100,80\ninsert 0.01:0:"


@functools.cache
def _powered_on(name):
    machine = emu.open(program(name))
    return machine, machine.save_state()


@functools.cache
def _debugger(name):
    return emu.open(program(name)).debugger


def read_settings(content):
    settings.Settings(**settings.read(written(content)))


def read_suite(content):
    return [
        (test.launch, test.inputs, test.unset_variable) for test in suites.read(written(content))
    ]


def read_symbols(content):
    return symbol_files.read(written(content))


def read_expression(content):
    name = registry.NAMES[len(content) % len(registry.NAMES)]
    _debugger(name).execute("print " + content.decode("utf-8", "replace"))


def read_script(content):
    machine, state = _powered_on("amiga")
    machine.load_state(state)
    lines = (line.partition(" ") for line in content.decode("utf-8", "replace").split("\n"))
    script.schedule(machine._session, {k: [line] for k, _, line in lines if k in script.FORMS})
    machine.run(seconds=0.02)


def _replay(name):
    """Its events are due at once."""
    heading = ours(f"tests/emu/formats/1/{name}.replay").decode().split("\n")[:4]
    events = ["down a", "up a", "check 0123abcd", "reset", f"insert {DRIVES[name]}"]
    events += ["point 10 20", "move -1 2"] * (name in ("iigs", "amiga"))
    return "\n".join([*heading, "", *(f"{n}00 {event}" for n, event in enumerate(events)), ""])


def make_playback(choose):
    """Its heading is mostly spared, since any change to that is refused."""
    heading, events = choose.choice(REPLAYS).split("\n\n")
    if choose.random() < 0.2:
        return garbled(f"{heading}\n{events}", choose)
    lines = events.splitlines()
    return f"{heading}\n".encode() + garbled("\n".join(choose.sample(lines, 2)), choose)


def play_replay(content):
    name = replays.read(path := written(content)).machine
    launch = Launch((str(program(name if name in registry.NAMES else "msx")),), replay=path)
    launch.prepare(session := Session(launch.plan(), lambda notice: None))
    session.run(10_000)
    return session


def read_replay(content):
    replays.text_of(replays.read(written(content)))


REPLAYS = [_replay(name) for name in registry.NAMES]
MAPS = [ours(f"roms/scenario/{name}").decode()[:700] for name in ("pc.map", "iigs.sym")]
FORMATS = {
    "settings": Target(garbling(SETTINGS), read_settings),
    "suite": Target(garbling(SUITE), read_suite),
    "replay": Target(garbling(REPLAYS[0] + "args a b\nstate UEsF\nfirmware 00\n"), read_replay),
    "playback": Target(make_playback, play_replay),
    "script": Target(garbling(SCRIPT), read_script),
    "symbols": Target(garbling(*LINES.values(), " 0002:0004  _main", *MAPS), read_symbols),
    "elf": Target(damaging(ours("roms/scenario/amiga.elf")), read_symbols),
    "expression": Target(garbling(*EXPRESSIONS), read_expression),
}
