"""Pictures and commands against openMSX's, which record_openmsx.py has recorded."""

import json
from pathlib import Path

import numpy as np
import pytest

from machines.msx.v9938.names import Port, Register, Status
from machines.msx.v9938.status import peek_status
from tests.machines.msx.v9938.bench import LINE, Bench
from tests.machines.msx.v9938.scenes import checksum, colour_codes, defined_bits, scenes

SCENES = {scene.name: scene for scene in scenes()}


def run_command(bench, command):
    bench.set(Register.SX, *command[:15])
    for value in command[15:]:
        bench.wait(360)
        bench.set(Register.CLR, value)
    bench.wait(107_400)
    flags = bench.status(Status.FLAGS)
    bench.set(Register.CMR, 0)
    engine = bench.vdp.command
    words = (engine.sx, engine.sy, engine.dx, engine.dy, engine.nx, engine.ny)
    status = (peek_status(bench.vdp, number) for number in range(Status.COLOUR, 10))
    return bytes([flags, *status]) + b"".join(word.to_bytes(2, "little") for word in words)


def result_of(scene):
    bench = Bench(tms9918=scene.tms9918)
    bench.set(0, *scene.registers)
    bench.out(Port.PALETTE, *scene.palette)
    bench.vdp.vram[: len(scene.vram)] = scene.vram
    bench.wait(LINE)
    if scene.commands:
        registers = b"".join(run_command(bench, command) for command in scene.commands)
        return defined_bits(scene, registers + bench.vdp.vram)
    pixels = bench.frame()
    pixels = pixels.repeat(560 // pixels.shape[1], axis=1)
    rgb = np.stack([pixels >> 16, pixels >> 8 & 255, pixels & 255], axis=-1)
    return colour_codes(rgb, scene.tms9918)


@pytest.mark.parametrize("name", SCENES)
def test_scene_is_as_in_openmsx(name):
    recorded = json.loads(Path(__file__).with_name("openmsx.json").read_text())
    assert checksum(result_of(SCENES[name])) == recorded[name]
