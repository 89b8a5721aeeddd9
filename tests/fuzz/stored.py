"""States, overlays and battery RAM, damaged inside their checksums."""

import copy
import functools
import io
import json
import zipfile

import emu
from emu import bundles, saves, states
from machines import registry
from machines.core.files import Folder
from machines.core.media import Disk, Volume
from machines.formats.volume_files import VolumeFiles
from tests.emu.scenario import program
from tests.fuzz import dos
from tests.fuzz.damage import ROOT, Target, damaged

NUMBERS = [0, 1, -1, 2, 255, 256, 65535, 65536, 10**6, -(10**6), 2**31, -(2**31), 2**40, -(2**40)]
NUMBERS += [2**55, 2**62, -(2**62), 2**63 - 1, -(2**63)]
VALUES = [None, True, 0.5, float("nan"), 10**30, "", "x", "../x", "\0", "\ud800", [], [[]], {}]


def bundle(manifest, parts):
    """Not compressed, which is most of the work of packing."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {bundles.MANIFEST: json.dumps(manifest), **parts}.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _places(value):
    """Each container within a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def doctor(value, choose, wildness):
    """Mostly a number becomes another, since a value of the wrong kind is refused at once."""
    places = list(_places(value))
    numbers = [(holder, key) for holder, key in places if type(holder[key]) is int]
    if numbers and choose.random() > wildness:
        holder, key = choose.choice(numbers)
        holder[key] = choose.choice([*NUMBERS, holder[key] + 1, holder[key] * 2, -holder[key]])
    elif places:
        holder, key = choose.choice(places)
        holder[key] = copy.deepcopy(choose.choice(VALUES + NUMBERS[:3]))
        if choose.random() < 0.2:
            del holder[key]
        elif isinstance(holder, dict) and choose.random() < 0.3:
            holder[json.dumps(choose.choice(VALUES + NUMBERS)).strip('"')] = holder.pop(key)


@functools.cache
def _running(path):
    """A machine, and states of it as it starts and as it runs."""
    machine, saved = emu.open(path), []
    for seconds in (0.02, 1.5):
        machine.run(seconds=seconds)
        saved.append(states.parse(machine.save_state()))
    return machine, saved


def _state(path):
    def make(choose):
        state = choose.choice(_running(path)[1])
        manifest, parts = json.loads(json.dumps(state.manifest)), dict(state.parts)
        board, sound, kept = (manifest[name] for name in ("board", "sound", "kept"))
        arrays = [name for name, part in parts.items() if len(part) < 5000]
        for _ in range(choose.choice([1, 2, 4, 8])):
            kind = choose.random()
            if kind < 0.2:
                name = choose.choice(arrays)
                parts[name] = damaged(parts[name].ljust(8, b"\0"), choose, keep_length=True)
            elif kind < 0.23:
                doctor(manifest, choose, wildness=1)
            else:
                doctor(choose.choice([board] * 6 + [kept] * 3 + [sound]), choose, wildness=0.03)
        return bundle(manifest, parts)

    def read(content):
        machine = _running(path)[0]
        machine.load_state(content)
        machine.press("a", 0.01)
        machine.run(seconds=0.25)
        return machine.text, machine.screen, machine.seconds

    return Target(make, read)


STATES = {f"{name}-state": _state(program(name)) for name in registry.NAMES}
STATES |= {
    "cartridge-state": _state(ROOT / "games/demo/demo.rom"),
    "toolbox-state": _state(ROOT / "roms/iigs/tests/trove.as"),
    "game-disk-state": _state(ROOT / "games/wanderer/wanderer.adf"),
}


def _overlay(changes, read):
    lengths, content = bundles.pack_changes(changes)

    def make(choose):
        manifest = {"format": "retroemu overlay", "version": 1, "changes": dict(lengths)}
        if choose.random() < 0.2:
            return damaged(bundles.pack("overlay", 1, manifest, {"changes": content}), choose)
        doctor(choose.choice([manifest, manifest["changes"]]), choose, wildness=0.7)
        return bundle(manifest, {"changes": choose.choice([content, damaged(content, choose)])})

    return Target(make, read)


def _adopted(medium, content):
    path = saves.overlay_path(medium)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    medium.replace_changes(saves.read_overlay(medium))
    return medium


def read_disk_overlay(content):
    assert len(_adopted(Disk("disk", bytes(1300)), content).file()) == 1300


def read_folder_overlay(content):
    dos.use(VolumeFiles(_adopted(Volume("folder", "key", Folder.of({"old": b"x"})), content)))


@functools.cache
def _battery():
    media = emu.open(SRAM_CARTRIDGE)._session.machine.setup.shelf.media
    return next(medium for key, medium in media.items() if "sram" in key)


def read_battery(content):
    _adopted(_battery(), content)
    emu.open(SRAM_CARTRIDGE, write="overlay").save_state()


SRAM_CARTRIDGE = ROOT / "roms/msx/tests/ascii8-sram.rom"
OVERLAYS = {
    "disk-overlay": _overlay({"0": b"a" * 512, "2": b"b" * 276}, read_disk_overlay),
    "folder-overlay": _overlay({"SUB/": b"", "SUB/A": b"a", "old": None}, read_folder_overlay),
    "battery": _overlay({"0": b"a" * 512, "3": b"b" * 512}, read_battery),
}
