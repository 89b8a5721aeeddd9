import copy

import pytest

from machines.core.structures import Inner, Number, Numbers, Pointer, Skip, Structure


class Ram(bytearray):
    def read(self, address, length):
        return bytes(self[address : address + length])

    def write(self, address, data):
        self[address : address + len(data)] = data


class Point(Structure):
    x = Number("h")
    y = Number("h")


class Shape(Point):
    following = Pointer(lambda: Shape)
    _1 = Skip(2)
    corner = Inner(Point)
    colours = Numbers("B", 2, at=16)


class Little(Structure, order="<"):
    value = Number("H")


def test_fields_lie_in_order_after_those_of_the_base():
    ram = Ram(64)
    shape = Shape(ram, 8).set(x=-2, following=40)
    shape.corner.y = 0x10102
    shape.colours[1] = 7
    assert ram[8:26].hex() == "fffe0000000000280000000001020000" + "0007"
    assert (Shape.SIZE, shape.x, shape.address_of("corner")) == (18, -2, 18)


def test_a_view_is_its_address():
    shape = Shape(Ram(64), 8).set(following=40)
    assert shape.following == 40
    assert not shape.following.following
    assert type(copy.deepcopy(shape)) is int


def test_byte_order():
    assert Little(Ram(b"\x01\x02"), 0).value == 0x0201


def test_a_misspelt_field_is_refused():
    with pytest.raises(AttributeError):
        Point(Ram(4), 0).set(z=1)
