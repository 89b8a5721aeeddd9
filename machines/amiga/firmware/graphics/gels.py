"""Bobs and virtual sprites, and their collisions. Animation objects aren't implemented, and a
hardware sprite serves one virtual sprite a frame."""

import enum
import functools
import itertools
import operator

from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import A0, A1, A2, D0, GRAPHICS, UShort
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import Memf, chain
from machines.amiga.firmware.graphics import colours, sprites, surfaces
from machines.amiga.firmware.graphics.structures import (
    MOST_PLANES,
    SPRITES,
    Box,
    RastPort,
    ViewPort,
)
from machines.amiga.firmware.graphics.surfaces import COPYING, SOLID, Planes
from machines.amiga.firmware.system import System
from machines.core.steps import Outcome
from machines.core.structures import Number, Pointer, Structure

FAR = 0x7FFF
FIRST_SPRITE_COLOUR = 17
TOP_HIT, BOTTOM_HIT, LEFT_HIT, RIGHT_HIT = 1, 2, 4, 8


class Flag(enum.IntEnum):
    VSPRITE = 0x0001
    SAVEBACK = 0x0002
    OVERLAY = 0x0004
    BACKSAVED = 0x0100
    SAVEBOB = 0x0001  # these three are a Bob's
    BOBSAWAY = 0x0400
    BOBNIX = 0x0800


class Buffered(Structure):
    """Where a Bob was in the other of two bitmaps, and what lay under it."""

    y = Number("h")
    x = Number("h")
    is_saved = Number("I")
    background = Number("I")


class Bob(Structure):
    flags = Number("H")
    background = Number("I")
    shadow = Number("I")
    sprite: "Pointer[VSprite]" = Pointer(lambda: VSprite, at=18)
    buffered = Pointer(lambda: Buffered, at=26)


class VSprite(Structure):
    following: "Pointer[VSprite]" = Pointer(lambda: VSprite)
    previous: "Pointer[VSprite]" = Pointer(lambda: VSprite)
    hardware_image = Number("I")  # ours, in place of the drawing order
    drawn = Number("I")  # ours: when
    old_y = Number("h")
    old_x = Number("h")
    flags = Number("H")
    y = Number("h")
    x = Number("h")
    height = Number("h")
    words = Number("h")
    depth = Number("h")
    is_hit_as = Number("H")
    hits = Number("H")
    image = Number("I")
    border_line = Number("I")
    collision_mask = Number("I")
    colours = Number("I")
    bob = Pointer(lambda: Bob)
    plane_pick = Number("B")
    plane_on_off = Number("B")

    @property
    def row_words(self) -> int:
        return 1 if self.flags & Flag.VSPRITE else self.words

    def box_at(self, x: int, y: int) -> Box:
        return Box.sized(x, y, 16 * self.row_words, self.height)


class GelsInfo(Structure):
    sprites_allowed = Number("B")
    head = Pointer(lambda: VSprite, at=2)
    tail = Pointer(lambda: VSprite)
    handlers = Number("I", at=18)
    leftmost = Number("h")
    rightmost = Number("h")
    topmost = Number("h")
    bottommost = Number("h")


def _gels(system: System, port: RastPort) -> list[VSprite]:
    return list(chain(GelsInfo(system, port.gels).head, "following"))[1:-1]


def _relink(system: System, port: RastPort, gels: list[VSprite]) -> None:
    info = GelsInfo(system, port.gels)
    ordered = [info.head, *sorted(gels, key=lambda gel: (gel.y, gel.x)), info.tail]
    for gel, following in itertools.pairwise(ordered):
        gel.following, following.previous = following, gel


@GRAPHICS.call(-120)
def InitGels(system: System, head: A0[VSprite], tail: A1[VSprite], info: A2[GelsInfo]) -> None:
    info.head = head.set(following=tail, previous=0, x=-FAR, y=-FAR)
    info.tail = tail.set(following=0, previous=head, x=FAR, y=FAR)


@GRAPHICS.call(-102)
def AddVSprite(system: System, gel: A0[VSprite], port: A1[RastPort]) -> None:
    gel.set(flags=gel.flags & 0xFF, hardware_image=0, drawn=0)
    _relink(system, port, [*(other for other in _gels(system, port) if other != gel), gel])


@GRAPHICS.call(-96)
def AddBob(system: System, bob: A0[Bob], port: A1[RastPort]) -> None:
    bob.flags &= 0xFF
    if bob.buffered:
        bob.buffered.is_saved = False
    AddVSprite(system, bob.sprite, port)


@GRAPHICS.call(-138)
def RemVSprite(system: System, gel: A0[VSprite]) -> None:
    gel.previous.following, gel.following.previous = gel.following, gel.previous
    allocation.FreeVec(system, gel.hardware_image)
    gel.hardware_image = 0


@GRAPHICS.call(-132, cycles=2000, blits=True)
def RemIBob(system: System, bob: A0[Bob], port: A1[RastPort]) -> None:
    _restore(system, port, bob.sprite)
    RemVSprite(system, bob.sprite)
    bob.flags |= Flag.BOBNIX


@GRAPHICS.call(-150, cycles=1000)
def SortGList(system: System, port: A1[RastPort]) -> None:
    _relink(system, port, _gels(system, port))


def _background(gel: VSprite, port: RastPort, box: Box) -> Planes:
    size = 2 * gel.words * gel.height
    planes = range(min(port.bitmap.depth, MOST_PLANES))
    touched = itertools.islice(planes, gel.depth)  # its buffer has room for no more
    addresses = [gel.bob.background + plane * size for plane in touched]
    return Planes(addresses, 2 * gel.words, gel.height, -box.left, -box.top)


def _restore(system: System, port: RastPort, gel: VSprite) -> None:
    if gel.flags & Flag.BACKSAVED and not gel.bob.flags & Flag.SAVEBOB:
        box = gel.box_at(gel.old_x, gel.old_y)
        saved = _background(gel, port, box)
        functions = surfaces.minterm_functions(COPYING[0] << 4, depth=len(saved.addresses))
        surfaces.paint(system, surfaces.surface_of(system, port), box, functions, saved)
    gel.flags &= ~Flag.BACKSAVED


def _swap_buffers(gel: VSprite) -> None:
    if other := gel.bob.buffered:
        here = {"x": gel.old_x, "y": gel.old_y, "background": gel.bob.background}
        was_saved = gel.flags & Flag.BACKSAVED
        gel.set(old_x=other.x, old_y=other.y).bob.background = other.background
        gel.flags = gel.flags & ~Flag.BACKSAVED | Flag.BACKSAVED * bool(other.is_saved)
        other.set(is_saved=was_saved, **here)


def _draw_bob(system: System, port: RastPort, gel: VSprite) -> None:
    box, surface = gel.box_at(gel.x, gel.y), surfaces.surface_of(system, port)
    if gel.flags & Flag.SAVEBACK:
        for planes, clip in surface:
            saved = surfaces.whole(_background(gel, port, box))
            surfaces.paint(system, saved, box & clip, COPYING, planes)
        gel.set(flags=gel.flags | Flag.BACKSAVED, old_x=gel.x, old_y=gel.y)
    image = surfaces.picked(gel.image, 2 * gel.words, box, gel.plane_pick, gel.plane_on_off)
    mask = image._replace(addresses=[gel.bob.shadow]) if gel.flags & Flag.OVERLAY else SOLID
    surfaces.paint(system, surface, box, COPYING, image, mask)


def _show_sprite(system: System, view_port: ViewPort, gel: VSprite, number: int) -> None:
    size = 4 * gel.height
    allocation.FreeVec(system, gel.hardware_image)
    data = bytes(4) + system.read(gel.image, size) + bytes(4)
    gel.hardware_image = allocation.new_bytes(system, data, Memf.CHIP)
    sprites.place(
        system, view_port, number, gel.hardware_image, Box.sized(gel.x, gel.y, 16, gel.height)
    )
    for index in range(3 if gel.colours else 0):
        colour, pen = system.word(gel.colours + 2 * index), FIRST_SPRITE_COLOUR + number // 2 * 4
        colours.SetRGB4(system, view_port, pen + index, colour >> 8, colour >> 4, colour)


@GRAPHICS.call(-114, cycles=2000, blits=True)
def DrawGList(system: System, port: A1[RastPort], view_port: A0[ViewPort]) -> None:
    gels, base = _gels(system, port), surfaces.base_of(system)
    bobs = [gel for gel in gels if not gel.flags & Flag.VSPRITE]
    for gel in sorted(bobs, key=lambda gel: -gel.drawn):
        _swap_buffers(gel)
        _restore(system, port, gel)
    for order, gel in enumerate(bobs):
        if not gel.bob.flags & Flag.BOBSAWAY:
            _draw_bob(system, port, gel.set(drawn=order))
        elif not (gel.bob.buffered and gel.bob.buffered.is_saved):
            RemIBob(system, gel.bob, port)
    allowed = GelsInfo(system, port.gels).sprites_allowed & ~base.sprites_reserved
    virtual = [gel for gel in gels if gel.flags & Flag.VSPRITE]
    for number in (n for n in (*range(2, SPRITES, 2), *range(1, SPRITES, 2)) if allowed >> n & 1):
        if virtual:
            _show_sprite(system, view_port, virtual.pop(0), number)
        else:
            sprites.show(system, number, base.blank_sprite)
    if virtual:
        system.lacks("the reuse of hardware sprites by DrawGList")


@GRAPHICS.call(-126, cycles=2000)
def InitMasks(system: System, gel: A0[VSprite]) -> None:
    stride, rows = 2 * gel.row_words, range(max(gel.height, 0))
    if gel.flags & Flag.VSPRITE:
        mask = [system.word(gel.image + 4 * y) | system.word(gel.image + 4 * y + 2) for y in rows]
    else:
        mask = [0 for _ in rows]
        for plane, y in itertools.product(range(min(gel.depth, MOST_PLANES)), rows):
            mask[y] |= int.from_bytes(
                system.read(gel.image + (plane * gel.height + y) * stride, stride)
            )
    shadow = 0 if gel.flags & Flag.VSPRITE or not gel.bob else gel.bob.shadow
    for address in filter(None, (gel.collision_mask, shadow)):
        system.write(address, b"".join(row.to_bytes(stride) for row in mask))
    if gel.border_line:
        system.write(gel.border_line, functools.reduce(operator.or_, mask, 0).to_bytes(stride))


@GRAPHICS.call(-144)
def SetCollision(system: System, number: D0[UShort], routine: A0[int], info: A1[GelsInfo]) -> None:
    system.set_long(info.handlers + 4 * number, routine)


def _touch(system: System, one: VSprite, other: VSprite) -> bool:
    def row(gel: VSprite, y: int) -> int:
        stride = 2 * gel.row_words
        bits = int.from_bytes(system.read(gel.collision_mask + (y - gel.y) * stride, stride))
        return bits << right - gel.x - 8 * stride

    boxes = one.box_at(one.x, one.y), other.box_at(other.x, other.y)
    shared, right = boxes[0] & boxes[1], max(box.right for box in boxes)
    return bool(shared) and any(
        row(one, y) & row(other, y) for y in range(shared.top, shared.bottom)
    )


@GRAPHICS.call(-108, cycles=2000)
def DoCollision(system: System, port: A1[RastPort]) -> Outcome:
    """The handlers take two arguments on the stack, as C functions do."""
    info, gels, found = GelsInfo(system, port.gels), _gels(system, port), []
    for gel in (gel for gel in gels if gel.hits & 1):
        left, top, right, bottom = gel.box_at(gel.x, gel.y)
        sides = TOP_HIT * (top < info.topmost) | BOTTOM_HIT * (bottom - 1 > info.bottommost)
        sides |= LEFT_HIT * (left < info.leftmost) | RIGHT_HIT * (right - 1 > info.rightmost)
        found += [(0, gel, sides)] if sides else []
    for one, other in itertools.combinations(gels, 2):
        if (common := one.hits & other.is_hit_as & ~1) and _touch(system, one, other):
            found.append(((common & -common).bit_length() - 1, one, other))
    handlers = ((system.long(info.handlers + 4 * number), a, b) for number, a, b in found)
    caller = system.rom["call_with_two"]
    return [flow.call(caller, a0=routine, d0=a, d1=b) for routine, a, b in handlers if routine]
