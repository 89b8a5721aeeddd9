"""Simple sprites."""

from machines.amiga.firmware.calls import A0, A1, A2, D0, D1, GRAPHICS, Short
from machines.amiga.firmware.graphics import copper, surfaces, views
from machines.amiga.firmware.graphics.structures import SPRITES, Box, SimpleSprite, ViewPort
from machines.amiga.firmware.system import System
from machines.amiga.registers import Register

NO_SPRITE = -1
ATTACHED = 0x80
WIDTH = 16


def show(system: System, number: int, data: int) -> None:
    address = surfaces.base_of(system).copper_start + views.SPRITES_START + 8 * number
    copper.store(system, address, copper.pointer(Register.SPR0PTH + 4 * number, data))


def control_words(x: int, y: int, height: int) -> tuple[int, int]:
    """For a sprite whose corner is at that position of the beam."""
    x, y = max(x - 1, 0), max(y, 0)
    end = y + height
    high_bits = (y >> 8 & 1) << 2 | (end >> 8 & 1) << 1 | x & 1
    return (y & 0xFF) << 8 | x >> 1 & 0xFF, (end & 0xFF) << 8 | high_bits


@GRAPHICS.call(-408)
def GetSprite(system: System, sprite: A0[SimpleSprite], wanted: D0[Short]) -> int:
    base = surfaces.base_of(system)
    choices = [number for number in range(SPRITES) if wanted in (number, NO_SPRITE)]
    number = next((n for n in choices if not base.sprites_reserved >> n & 1), NO_SPRITE)
    sprite.number = number
    if number != NO_SPRITE:
        base.sprites_reserved |= 1 << number
        system.set_long(base.simple_sprites + 4 * number, sprite)
    return number


@GRAPHICS.call(-414)
def FreeSprite(system: System, number: D0[Short]) -> None:
    base = surfaces.base_of(system)
    if 0 <= number < SPRITES:
        base.sprites_reserved &= ~(1 << number)
        show(system, number, base.blank_sprite)


@GRAPHICS.call(-420, cycles=600)
def ChangeSprite(
    system: System, port: A0[ViewPort], sprite: A1[SimpleSprite], data: A2[int]
) -> None:
    sprite.data = data
    MoveSprite(system, port, sprite, sprite.x, sprite.y)


@GRAPHICS.call(-426, cycles=500)
def MoveSprite(
    system: System, port: A0[ViewPort], sprite: A1[SimpleSprite], x: D0[Short], y: D1[Short]
) -> None:
    sprite.x, sprite.y = x, y
    if sprite.data and sprite.number < SPRITES:
        place(system, port, sprite.number, sprite.data, Box.sized(x, y, WIDTH, sprite.height))


def place(system: System, port: ViewPort, number: int, data: int, box: Box) -> None:
    """In the ViewPort's coordinates, or with none the View's."""
    view, x, y = surfaces.base_of(system).active_view, box.left, box.top
    left, top = (view.left, view.top) if view else (copper.VIEW_LEFT, copper.VIEW_TOP)
    if port:
        (left, top), (across, down) = copper.corner(view, port), copper.scale(port)
        x, y = x // across, y // down
    position, control = control_words(left + x, top + y, box.height)
    system.set_words(data, (position, control | system.word(data + 2) & ATTACHED))
    show(system, number, data)
