"""A program that begins with a boot block, on standard input, to an ADF on standard output."""

import sys

from machines.formats import adf

image = bytearray(sys.stdin.buffer.read().ljust(adf.SIZE, b"\0"))
image[4:8] = adf.boot_checksum(bytes(image[: adf.BOOT_BLOCK])).to_bytes(4)
sys.stdout.buffer.write(image)
