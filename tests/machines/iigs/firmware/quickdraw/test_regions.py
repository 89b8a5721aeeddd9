"""Regions against sets of pixels."""

import itertools
import operator
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from machines.iigs.firmware.toolbox.quickdraw import Point, Rect, Region, figures
from machines.iigs.firmware.toolbox.quickdraw.flooding import connected

quick = settings(max_examples=60, derandomize=True, deadline=None)
rect_lists = st.lists(st.builds(Rect, *[st.integers(-6, 6)] * 4), max_size=6)


def pixels(*rects):
    return {
        pixel
        for each in rects
        for pixel in itertools.product(range(each.left, each.right), range(each.top, each.bottom))
    }


def union(rects):
    region = Region()
    for each in rects:
        region |= each
    return region


@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.sub, operator.xor])
@quick
@given(first=rect_lists, second=rect_lists)
def test_operations_are_those_of_sets(operation, first, second):
    result, expected = (
        operation(union(first), union(second)),
        operation(pixels(*first), pixels(*second)),
    )
    assert pixels(*result.rects()) == expected
    assert result == union(Rect.at(x, y, 1, 1) for x, y in expected)
    assert Region.unpack(result.pack()) == result
    everywhere = pixels(Rect(-7, -7, 7, 7))
    assert {each for each in everywhere if result.contains(Point(*each))} == expected


@quick
@given(rect_lists, st.integers(0, 5), st.integers(0, 5))
def test_insetting_erodes_and_outsetting_dilates(rects, across, down):
    def around(x, y):
        return pixels(Rect.at(x, y, 1, 1).inset(-across, -down))

    inside = pixels(*rects)
    assert pixels(*union(rects).inset(across, down).rects()) == {
        each for each in inside if around(*each) <= inside
    }
    grown = set().union(*(around(*each) for each in inside))
    assert pixels(*union(rects).inset(-across, -down).rects()) == grown


def test_a_region_is_stored_as_its_inversion_points():
    end = 0x3FFF
    ell = union([Rect(0, 0, 4, 2), Rect(2, 0, 4, 5)])
    words = (36, 0, 0, 4, 5, 0, 0, 2, end, 2, 2, 5, end, 4, 0, 5, end, end)
    assert ell.pack() == struct.pack("<18h", *words)
    assert Region.of(Rect(1, 2, 3, 4)).pack() == struct.pack("<5h", 10, 1, 2, 3, 4)


@quick
@given(st.integers(3, 40), st.integers(3, 12))
def test_an_oval_holds_the_pixels_whose_centres_it_holds(width, height):
    box = Rect(0, 0, height, width)
    expected = {
        (x, y)
        for x, y in pixels(box)
        if ((2 * x + 1 - width) * height) ** 2 + ((2 * y + 1 - height) * width) ** 2
        <= (width * height) ** 2
    }
    assert pixels(*figures.round_rect(box, Point(width, height)).rects()) == expected


def test_arc_angles_go_clockwise_and_meet_the_corners():
    box = Rect(0, 0, 20, 80)
    assert figures.wedge(box, 0, 90) == Region.of(Rect(0, 40, 10, 80))
    assert figures.wedge(box, -90, -90) == Region.of(Rect(10, 0, 20, 40))
    eighth = figures.wedge(box, 0, 45)
    assert eighth.contains(Point(74, 0)) and not eighth.contains(Point(78, 2))


def test_a_flood_goes_round_corners_but_not_across_them():
    horseshoe = union([Rect(0, 0, 5, 1), Rect(4, 0, 5, 5), Rect(1, 4, 5, 5)])
    assert connected(horseshoe | Rect(0, 5, 1, 9), Region.of(Rect(0, 0, 1, 1))) == horseshoe
