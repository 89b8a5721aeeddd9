"""Retakes the library's pictures and the README's. Unlike the build, it needs the emulator."""

from PIL import Image
from sources import GAME

import emu

CAVES = {"msx": 1, "pc": 2, "iigs": 14, "amiga": 20}
CARD, PANEL = (400, 300), (560, 420)
GAP = 8
BACKGROUND = (32, 34, 44)


def _scaled(machine: emu.Machine, size: tuple[int, int]) -> Image.Image:
    sharp = Image.fromarray(machine.screen).resize((4 * size[0], 4 * size[1]), Image.NEAREST)
    return sharp.resize(size, Image.BOX)


def _in_cave(name: str) -> emu.Machine:
    machine = emu.open("wanderer", machine=name)
    machine.run(until_text="offered")
    for key in ["right"] * (CAVES[name] - 1) + ["space"]:
        machine.press(key, 0.05)
        machine.run(seconds=0.2)
    machine.run(seconds=2)
    return machine


def main() -> None:
    sheet = Image.new("RGB", (2 * PANEL[0] + GAP, 2 * PANEL[1] + GAP), BACKGROUND)
    for number, name in enumerate(CAVES):
        machine = _in_cave(name)
        if name == "msx":
            machine.press("esc")
            machine.run(seconds=2)
        _scaled(machine, CARD).save(GAME / f"{name}.png", optimize=True)
        corner = number % 2 * (PANEL[0] + GAP), number // 2 * (PANEL[1] + GAP)
        sheet.paste(_scaled(machine, PANEL), corner)
    sheet.save(GAME / "../../docs/wanderer.png", optimize=True)


if __name__ == "__main__":
    main()
