"""How a sector image is laid out on cylinders and heads."""

from dataclasses import dataclass

from machines.formats.fat_layout import SECTOR, layout_of

MOST_CYLINDERS = 86
SPARE_BYTES = SECTOR  # some tools append a note to an image


@dataclass(frozen=True)
class Geometry:
    cylinders: int
    heads: int
    sectors: int  # on each track

    @property
    def cylinder_size(self) -> int:
        return self.heads * self.sectors * SECTOR

    @property
    def size(self) -> int:
        return self.cylinders * self.cylinder_size

    def offset(self, cylinder: int, head: int, sector: int) -> int | None:
        """None where there is no such sector. They are numbered from 1."""
        if cylinder >= self.cylinders or head >= self.heads or not 1 <= sector <= self.sectors:
            return None
        return ((cylinder * self.heads + head) * self.sectors + sector - 1) * SECTOR


STANDARD = (
    Geometry(40, 1, 8),
    Geometry(40, 1, 9),
    Geometry(40, 1, 10),
    Geometry(40, 2, 8),
    Geometry(40, 2, 9),
    Geometry(40, 2, 10),
    Geometry(80, 2, 8),
    Geometry(80, 2, 9),
    Geometry(80, 2, 10),
    Geometry(80, 2, 15),
    Geometry(80, 2, 18),
)
LARGEST = Geometry(MOST_CYLINDERS, 2, 21)


def by_size(size: int) -> Geometry | None:
    """A standard format, perhaps with a few cylinders more or one fewer."""
    for extra in (0, 1, 2, 3, -1):
        for standard in STANDARD:
            geometry = Geometry(standard.cylinders + extra, standard.heads, standard.sectors)
            if 0 <= size - geometry.size < SPARE_BYTES:
                return geometry if extra > 0 else standard
    return None


def geometry_of(image: bytes) -> Geometry | None:
    """None if it is too large for a floppy. An image that ends early is smaller than this."""
    size, layout = len(image), layout_of(image)
    if layout and layout.heads in (1, 2) and 0 < layout.sectors_per_track <= LARGEST.sectors:
        cylinder = Geometry(1, layout.heads, layout.sectors_per_track)
        cylinders = -(-max(layout.size, size - SPARE_BYTES + 1) // cylinder.size)
        is_plausible = size < layout.size * 1.1 or not by_size(size)
        if cylinders <= MOST_CYLINDERS and is_plausible:
            return Geometry(cylinders, cylinder.heads, cylinder.sectors)
    if size < STANDARD[0].size - STANDARD[0].cylinder_size:
        return STANDARD[-1]  # a boot sector and what it loads; their authors assume 1.44 MB
    return by_size(size) or next((g for g in STANDARD if g.size >= size), None)
