"""Where things are on a FAT12 floppy: from its parameter block, or from its media byte alone."""

import struct
from dataclasses import astuple, dataclass

SECTOR = 512
ENTRY_SIZE = 32
FIRST_CLUSTER = 2
MOST_CLUSTERS = 4084  # more would make it FAT16
PARAMETERS_AT = 11
PARAMETERS = struct.Struct("<HBHBHHBHHH")
LOWEST_MEDIA = 0xF0


@dataclass(frozen=True)
class Layout:
    """The BIOS parameter block, in its own order."""

    sector_size: int
    sectors_per_cluster: int
    reserved_sectors: int
    fat_count: int
    root_entries: int
    sectors: int
    media: int
    sectors_per_fat: int
    sectors_per_track: int
    heads: int

    @property
    def root_sector(self) -> int:
        return self.reserved_sectors + self.fat_count * self.sectors_per_fat

    @property
    def data_sector(self) -> int:
        return self.root_sector + -(-self.root_entries * ENTRY_SIZE // SECTOR)

    @property
    def cluster_size(self) -> int:
        return self.sectors_per_cluster * SECTOR

    @property
    def clusters(self) -> int:
        in_fat = self.sectors_per_fat * SECTOR * 2 // 3 - FIRST_CLUSTER
        return min((self.sectors - self.data_sector) // self.sectors_per_cluster, in_fat)

    @property
    def size(self) -> int:
        return self.sectors * SECTOR

    @property
    def is_sound(self) -> bool:
        return (
            self.sector_size == SECTOR
            and self.sectors_per_cluster.bit_count() == 1
            and self.reserved_sectors > 0
            and self.fat_count in (1, 2)
            and self.root_entries > 0
            and self.media >= LOWEST_MEDIA
            and 0 < self.clusters <= MOST_CLUSTERS
        )


def _standard(
    kilobytes: int, media: int, cluster: int, root: int, fat: int, track: int, heads: int
) -> Layout:
    return Layout(SECTOR, cluster, 1, 2, root, kilobytes * 2, media, fat, track, heads)


# The PC's formats, then those of the MSX alone.
STANDARD_LAYOUTS = (
    _standard(160, 0xFE, cluster=1, root=64, fat=1, track=8, heads=1),
    _standard(180, 0xFC, cluster=1, root=64, fat=2, track=9, heads=1),
    _standard(320, 0xFF, cluster=2, root=112, fat=1, track=8, heads=2),
    _standard(360, 0xFD, cluster=2, root=112, fat=2, track=9, heads=2),
    _standard(720, 0xF9, cluster=2, root=112, fat=3, track=9, heads=2),
    _standard(1200, 0xF9, cluster=1, root=224, fat=7, track=15, heads=2),
    _standard(1440, 0xF0, cluster=1, root=224, fat=9, track=18, heads=2),
    _standard(320, 0xFA, cluster=2, root=112, fat=1, track=8, heads=1),
    _standard(360, 0xF8, cluster=2, root=112, fat=2, track=9, heads=1),
    _standard(640, 0xFB, cluster=2, root=112, fat=2, track=8, heads=2),
)


def parameter_block(image: bytes) -> Layout | None:
    """What the boot sector declares, if that makes sense."""
    if len(image) < SECTOR:
        return None
    layout = Layout(*PARAMETERS.unpack_from(image, PARAMETERS_AT))
    return layout if layout.is_sound else None


def layout_of(image: bytes, size: int | None = None) -> Layout | None:
    """None if there is no FAT12. The first two sectors will do, given the whole image's size."""
    if declared := parameter_block(image):
        return declared
    if image[SECTOR + 1 : SECTOR + 3] != b"\xff\xff":
        return None
    fitting = (layout for layout in STANDARD_LAYOUTS if layout.media == image[SECTOR])
    return min(fitting, key=lambda layout: abs(layout.size - (size or len(image))), default=None)


def blank_image(kilobytes: int, media: int | None = None) -> bytes:
    """A formatted disk with a parameter block and no boot code."""
    layout = next(
        layout
        for layout in STANDARD_LAYOUTS
        if layout.size == kilobytes * 1024 and media in (None, layout.media)
    )
    image = bytearray(layout.size)
    image[3:PARAMETERS_AT] = b"RETROEMU"
    PARAMETERS.pack_into(image, PARAMETERS_AT, *astuple(layout))
    for copy in range(layout.fat_count):
        start = (layout.reserved_sectors + copy * layout.sectors_per_fat) * SECTOR
        image[start : start + 3] = layout.media, 0xFF, 0xFF
    return bytes(image)
