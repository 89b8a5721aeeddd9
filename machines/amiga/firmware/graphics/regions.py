"""Regions: sets of rectangles that don't overlap."""

from machines.amiga.firmware.calls import A0, A1, GRAPHICS
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics.structures import (
    Box,
    Rectangle,
    Region,
    RegionRectangle,
    intersect,
    subtract,
)
from machines.amiga.firmware.graphics.surfaces import SOLID, boxes_of, extent
from machines.amiga.firmware.system import System


def _assign(system: System, region: Region, boxes: list[Box]) -> bool:
    ClearRegion(system, region)
    bounds = extent([(SOLID, box) for box in boxes])
    region.bounds.assign(bounds)
    for box in filter(None, boxes):
        part = allocation.new(system, RegionRectangle).set(following=region.first, previous=region)
        part.bounds.assign(box.moved(-bounds.left, -bounds.top))
        if part.following:
            part.following.previous = part
        region.first = part
    return True


def _either(boxes: list[Box], others: list[Box]) -> list[Box]:
    return subtract(boxes, others) + others


def _just_one(boxes: list[Box], others: list[Box]) -> list[Box]:
    return subtract(boxes, others) + subtract(others, boxes)


@GRAPHICS.call(-516)
def NewRegion(system: System) -> int:
    return allocation.new(system, Region)


@GRAPHICS.call(-528)
def ClearRegion(system: System, region: A0[Region]) -> None:
    for part in chain(region.first, "following"):
        allocation.dispose(system, part)
    region.erase()


@GRAPHICS.call(-534)
def DisposeRegion(system: System, region: A0[Region]) -> None:
    if region:
        ClearRegion(system, region)
        allocation.dispose(system, region)


@GRAPHICS.call(-504)
def AndRectRegion(system: System, region: A0[Region], rectangle: A1[Rectangle]) -> None:
    _assign(system, region, intersect(boxes_of(region), [rectangle.box]))


@GRAPHICS.call(-510)
def OrRectRegion(system: System, region: A0[Region], rectangle: A1[Rectangle]) -> bool:
    return _assign(system, region, _either(boxes_of(region), [rectangle.box]))


@GRAPHICS.call(-522)
def ClearRectRegion(system: System, region: A0[Region], rectangle: A1[Rectangle]) -> bool:
    return _assign(system, region, subtract(boxes_of(region), [rectangle.box]))


@GRAPHICS.call(-558)
def XorRectRegion(system: System, region: A0[Region], rectangle: A1[Rectangle]) -> bool:
    return _assign(system, region, _just_one(boxes_of(region), [rectangle.box]))


@GRAPHICS.call(-612)
def OrRegionRegion(system: System, source: A0[Region], region: A1[Region]) -> bool:
    return _assign(system, region, _either(boxes_of(region), boxes_of(source)))


@GRAPHICS.call(-618)
def XorRegionRegion(system: System, source: A0[Region], region: A1[Region]) -> bool:
    return _assign(system, region, _just_one(boxes_of(region), boxes_of(source)))


@GRAPHICS.call(-624)
def AndRegionRegion(system: System, source: A0[Region], region: A1[Region]) -> bool:
    return _assign(system, region, intersect(boxes_of(region), boxes_of(source)))
