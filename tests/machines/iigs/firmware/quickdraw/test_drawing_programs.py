"""Other people's programs that draw with QuickDraw alone."""

import itertools
import shutil

import numpy as np

import emu

CORNERS = "".join(f"v {x} {y} {z}\n" for x, y, z in itertools.product((-1, 1), repeat=3))
FACES = "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"
GREY, RED = (0xCC, 0xCC, 0xCC), (0xDD, 0, 0)


def faces_in(screen):
    """The sizes of the grey areas that the red edges enclose."""
    left = set(zip(*(screen[:, ::2] == GREY).all(2).nonzero(), strict=True))
    sizes = []
    while left:
        area = [left.pop()]
        for y, x in area:
            near = left & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
            area += near
            left -= near
        sizes.append(len(area))
    return sorted(size for size in sizes if size > 20)


def test_the_object_viewer_draws_and_turns_a_cube(corpus, tmp_path):
    program = shutil.copy(corpus / "iigs/gs3dp-obj-viewer", tmp_path)
    (tmp_path / "cube.obj").write_text(CORNERS + FACES)
    machine = emu.open(program)
    for prompt, answer in (
        ("filename", "cube.obj"),
        ("Horizontal angle", "45"),
        ("Vertical angle", "30"),
        ("rotation angle", ""),
        ("Distance (ENTER", ""),
    ):
        assert machine.run(seconds=10, until_text=prompt).stop == "text"
        machine.type(answer + "\n")
    machine.run(seconds=4)
    # Seen along a diagonal, the two sides are alike.
    _, one_side, other_side = faces_in(machine.screen)
    assert other_side < 1.1 * one_side
    assert np.any((machine.screen == RED).all(2))
    machine.press("left")
    machine.run(seconds=3)
    _, one_side, other_side = faces_in(machine.screen)
    assert other_side > 1.3 * one_side


ANUBIS_MOVES = [
    ("1", "sagging bookcase"), ("\n", "1-Examine"),
    ("3", "The map shows"), ("\n", "1-Examine"),
    ("4", "plastic spoon"), ("\n", "1-Examine"),
    ("5", "Second tome"), ("1", "Caesar"), ("0", "1-Examine"),
    ("2", "JZGGZIZ"), ("\n", "(Y/N)"), ("y", "decoded word"), ("QATTARA\n", "Bravo"),
    ("\n", "Look for a cat"), ("1", "old car"), ("\n", "Look for a cat"),
    ("2", "crocodile"),
]  # fmt: skip


def test_anubis_plays_from_the_office_to_cairo(corpus):
    machine = emu.open(corpus / "iigs/le-secret-d-anubis.po")
    for _ in range(6):
        machine.run(seconds=5)
        machine.press("space")
    assert machine.run(seconds=20, until_text="5-Search the bookcase").stop == "text"
    # The scene's picture is written straight over the text before it.
    assert machine.text.startswith("You are\nin your\nsmall\noffice...")
    for keys, text in ANUBIS_MOVES:
        machine.run(seconds=1)
        assert text not in machine.text
        machine.type(keys)
        machine.run(seconds=4)
        assert text in machine.text
