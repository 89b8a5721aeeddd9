"""Each machine's scenario program on that machine's usual floppy."""

import struct

from machines.core.media import Disk
from machines.formats import amigados
from machines.formats.apple import images, prodos
from machines.formats.apple.files import BLOCK, FileType, Fork, Info
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import blank_image
from tests.emu.scenario import program
from tests.machines.amiga.firmware import bench as amiga

EXTENSIONS = {"msx": "dsk", "pc": "img", "iigs": "po", "amiga": "adf"}


def prodos_disk(files, blocks=1600, name="GAME"):
    device = images.Blocks(Disk("new", bytes(blocks * BLOCK), key="new"))
    prodos.format_volume(device, name)
    volume = prodos.ProdosVolume(device)
    for path, content in files.items():
        volume.create((path,), Info(FileType.SYS if path.endswith(".SYSTEM") else FileType.TXT))
        volume.write((path,), Fork.DATA, 0, content)
    return device.disk.image()


def floppy(name, files=None):
    """With `files`, a data disk."""
    files = files or {f"GAME{program(name).suffix.upper()}": program(name).read_bytes()}
    if name == "iigs":
        return prodos_disk(files, name=next(iter(files)).split(".")[0])
    if name == "amiga":
        return amiga.disk(files)
    fat = Fat12.of(bytes(blank_image(720 if name == "msx" else 360)))
    for path, content in files.items():
        fat.store(path, content)
    return fat.disk.image()


def save_on(name, image):
    """The file SAVE, read from a plain image."""
    if name == "iigs":
        return prodos.ProdosVolume(images.Blocks(Disk("old", image))).read(("SAVE",))
    if name == "amiga":
        return amigados.FileSystem(amigados.Image(image)).read("SAVE")
    return Fat12.of(image).read("SAVE")


def two_img(image):
    fields = (b"2IMG", b"TEST", 64, 1, 1, 0, len(image) // BLOCK, 64, len(image))
    return struct.pack("<4s4sHHIIIII32x", *fields) + image
