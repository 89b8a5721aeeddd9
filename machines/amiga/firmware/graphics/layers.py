"""layers.library. Every layer keeps its hidden parts in a backing bitmap, so none is ever damaged.

A call runs whole or not at all, so the locks have nothing to guard.
"""

import contextlib
from collections.abc import Iterator

from machines.amiga.firmware.calls import (
    A0,
    A1,
    A2,
    D0,
    D1,
    D2,
    D3,
    D4,
    GRAPHICS,
    Interface,
    OutOfMemory,
    Short,
    UShort,
)
from machines.amiga.firmware.exec import allocation, tasks
from machines.amiga.firmware.exec.structures import Memf, chain
from machines.amiga.firmware.graphics import blits, drawing, surfaces
from machines.amiga.firmware.graphics.structures import (
    BitMap,
    Box,
    Layer,
    LayerFlag,
    LayerInfo,
    RastPort,
    Region,
    subtract,
)
from machines.amiga.firmware.graphics.surfaces import COPYING, Planes
from machines.amiga.firmware.system import System

LAYERS = Interface("layers.library")


def stack_of(info: LayerInfo) -> list[Layer]:
    """From the front."""
    return list(chain(info.front, "behind"))


def _restack(info: LayerInfo, layers: list[Layer]) -> None:
    layers = sorted(layers, key=lambda layer: layer.flags & LayerFlag.BACKDROP)
    info.front = layers[0] if layers else 0
    for ahead, layer, behind in zip([0, *layers], layers, [*layers[1:], 0], strict=False):
        layer.set(ahead=ahead, behind=behind)


def _backing(system: System, layer: Layer) -> Planes:
    """Placed where the layer is on the screen."""
    left, top, _, _ = layer.bounds.box
    x, y = (layer.scroll_x, layer.scroll_y) if layer.super_bitmap else (0, 0)
    return surfaces.planes_of(system, layer.backing).at(x - left, y - top)


def _new_backing(system: System, layer: Layer) -> BitMap:
    bitmap, bounds = allocation.new(system, BitMap), layer.bounds.box
    blits.InitBitMap(system, bitmap, layer.screen_bitmap.depth, bounds.width, bounds.height)
    try:
        blits.give_planes(system, bitmap, Memf.ANY)
    except OutOfMemory:
        allocation.dispose(system, bitmap)
        return BitMap(system, 0)
    return bitmap


def _drop_backing(system: System, layer: Layer) -> None:
    if layer.backing and not layer.super_bitmap:
        blits.free_planes(system, layer.backing)
        allocation.dispose(system, layer.backing)
        layer.backing = 0


def _save(system: System, layer: Layer) -> None:
    """Make its backing whole."""
    layer.backing = layer.backing or _new_backing(system, layer)
    if layer.backing:
        screen = surfaces.planes_of(system, layer.screen_bitmap)
        for box in surfaces.visible_parts(layer):
            surfaces.paint(system, surfaces.whole(_backing(system, layer)), box, COPYING, screen)


def _show(system: System, layer: Layer) -> None:
    screen = surfaces.whole(surfaces.planes_of(system, layer.screen_bitmap))
    parts = surfaces.visible_parts(layer)
    for box in parts if layer.backing else ():
        surfaces.paint(system, screen, box, surfaces.plain(0))
        backing = _backing(system, layer)
        surfaces.paint(system, screen, box & backing.box, COPYING, backing)
    if parts == [layer.bounds.box]:
        _drop_backing(system, layer)


@contextlib.contextmanager
def _rearranging(system: System, info: LayerInfo, bitmap: BitMap) -> Iterator[list[Layer]]:
    """Gives the layers from the front. Change them or the list, and the screen follows."""
    layers = stack_of(info)
    covered = [layer.bounds.box for layer in layers]
    for layer in layers:
        _save(system, layer)
    yield layers
    _restack(info, layers)
    screen = surfaces.whole(surfaces.planes_of(system, bitmap))
    for box in subtract(covered, [layer.bounds.box for layer in layers]):
        surfaces.paint(system, screen, box, surfaces.plain(0))
    for layer in layers:
        _show(system, layer)


def _place(layer: Layer, box: Box) -> None:
    layer.set(width=box.width, height=box.height).bounds.assign(box)


def create(
    system: System,
    info: LayerInfo,
    bitmap: BitMap,
    box: Box,
    flags: int,
    super_bitmap: int = 0,
    in_front: bool = True,
) -> Layer:
    layer, port = allocation.new(system, Layer), allocation.new(system, RastPort)
    drawing.InitRastPort(system, port)
    port.set(layer=layer, bitmap=bitmap)
    super_bitmap = super_bitmap if flags & LayerFlag.SUPER else 0
    layer.set(port=port, info=info, flags=flags, screen_bitmap=bitmap)
    layer.set(super_bitmap=super_bitmap, backing=super_bitmap)
    tasks.InitSemaphore(system, layer.lock)
    _place(layer, box)
    with _rearranging(system, info, bitmap) as layers:
        layer.backing = layer.backing or (_new_backing(system, layer) if layers else 0)
        layers.insert(0 if in_front else len(layers), layer)
    if not layer.backing:
        surfaces.fill(system, port, box.moved(-box.left, -box.top), 0)
    return layer


@LAYERS.call(-36, cycles=3000, blits=True)
def CreateUpfrontLayer(
    system: System, info: A0[LayerInfo], bitmap: A1[BitMap],
    left: D0[Short], top: D1[Short], right: D2[Short], bottom: D3[Short],
    flags: D4[UShort], super_bitmap: A2[int],
) -> int:  # fmt: skip
    return create(system, info, bitmap, Box(left, top, right + 1, bottom + 1), flags, super_bitmap)


@LAYERS.call(-42, cycles=3000, blits=True)
def CreateBehindLayer(
    system: System, info: A0[LayerInfo], bitmap: A1[BitMap],
    left: D0[Short], top: D1[Short], right: D2[Short], bottom: D3[Short],
    flags: D4[UShort], super_bitmap: A2[int],
) -> int:  # fmt: skip
    box = Box(left, top, right + 1, bottom + 1)
    return create(system, info, bitmap, box, flags, super_bitmap, in_front=False)


@LAYERS.call(-90, cycles=2000, blits=True)
def DeleteLayer(system: System, layer: A1[Layer]) -> bool:
    if layer not in stack_of(layer.info):
        return False
    with _rearranging(system, layer.info, layer.screen_bitmap) as layers:
        layers.remove(layer)
    _drop_backing(system, layer)
    allocation.dispose(system, layer.port)
    allocation.dispose(system, layer)
    return True


def _move_in_stack(system: System, layer: Layer, ahead_of: int) -> bool:
    if layer in stack_of(layer.info) and layer != ahead_of:
        with _rearranging(system, layer.info, layer.screen_bitmap) as layers:
            layers.remove(layer)
            behind = (index for index, other in enumerate(layers) if other == ahead_of)
            layers.insert(next(behind, len(layers)), layer)
    return True


@LAYERS.call(-48, blits=True)
def UpfrontLayer(system: System, layer: A1[Layer]) -> bool:
    return _move_in_stack(system, layer, layer.info.front)


@LAYERS.call(-54, blits=True)
def BehindLayer(system: System, layer: A1[Layer]) -> bool:
    return _move_in_stack(system, layer, 0)


@LAYERS.call(-168, blits=True)
def MoveLayerInFrontOf(system: System, layer: A0[Layer], other: A1[Layer]) -> bool:
    return _move_in_stack(system, layer, other)


@LAYERS.call(-60, blits=True)
def MoveLayer(system: System, layer: A1[Layer], right: D0[Short], down: D1[Short]) -> bool:
    with _rearranging(system, layer.info, layer.screen_bitmap):
        _place(layer, layer.bounds.box.moved(right, down))
    return True


@LAYERS.call(-66, blits=True)
def SizeLayer(system: System, layer: A1[Layer], wider: D0[Short], taller: D1[Short]) -> bool:
    box = layer.bounds.box
    if not (sized := Box.sized(box.left, box.top, box.width + wider, box.height + taller)):
        return False
    with _rearranging(system, layer.info, layer.screen_bitmap):
        _place(layer, sized)
        if layer.backing and not layer.super_bitmap:
            larger, old = _new_backing(system, layer), _backing(system, layer)
            target = surfaces.whole(surfaces.planes_of(system, larger).at(old.x, old.y))
            surfaces.paint(system, target if larger else [], box, COPYING, old)
            _drop_backing(system, layer)
            layer.backing = larger
    return True


@LAYERS.call(-72, blits=True)
def ScrollLayer(system: System, layer: A1[Layer], right: D0[Short], down: D1[Short]) -> None:
    with _rearranging(system, layer.info, layer.screen_bitmap):
        layer.set(scroll_x=layer.scroll_x + right, scroll_y=layer.scroll_y + down)


@GRAPHICS.call(-444, blits=True)
def SyncSBitMap(system: System, layer: A0[Layer]) -> None:
    if layer.super_bitmap:
        _save(system, layer)


@GRAPHICS.call(-450, blits=True)
def CopySBitMap(system: System, layer: A0[Layer]) -> None:
    if layer.super_bitmap:
        _show(system, layer)


@LAYERS.call(-132)
def WhichLayer(system: System, info: A0[LayerInfo], x: D0[Short], y: D1[Short]) -> int:
    return next((layer for layer in stack_of(info) if layer.bounds.box.holds(x, y)), 0)


@LAYERS.call(-174)
def InstallClipRegion(system: System, layer: A0[Layer], region: A1[Region]) -> int:
    old, layer.clip_region = layer.clip_region, region
    return old


@LAYERS.call(-144)
def NewLayerInfo(system: System) -> int:
    return allocation.new(system, LayerInfo)


@LAYERS.call(-150)
def DisposeLayerInfo(system: System, info: A0[LayerInfo]) -> None:
    allocation.dispose(system, info)


@LAYERS.call(-30)
def InitLayers(system: System, info: A0[LayerInfo]) -> None:
    info.erase()


def needless(system: System) -> bool:
    """Locks, updates of damage, and the two sizes of a LayerInfo: see this module's heading."""
    return True


_NEEDLESS = {
    LAYERS: {
        -78: "BeginUpdate", -84: "EndUpdate", -96: "LockLayer", -102: "UnlockLayer",
        -108: "LockLayers", -114: "UnlockLayers", -120: "LockLayerInfo", -138: "UnlockLayerInfo",
        -156: "FattenLayerInfo", -162: "ThinLayerInfo",
    },
    GRAPHICS: {-432: "LockLayerRom", -438: "UnlockLayerRom", -654: "AttemptLockLayerRom"},
}  # fmt: skip
for _library, _calls in _NEEDLESS.items():
    for _offset, _name in _calls.items():
        _library.call(_offset, name=_name)(needless)
