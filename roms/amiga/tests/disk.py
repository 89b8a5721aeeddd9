"""A program that begins with a boot block, on standard input, to an ADF on standard output."""

import struct
import sys

DISK, BOOT_BLOCK, ALL_ONES = 901_120, 1024, 0xFFFF_FFFF

image = bytearray(sys.stdin.buffer.read().ljust(DISK, b"\0"))
total = sum(struct.unpack(">256I", image[:BOOT_BLOCK])) % ALL_ONES
image[4:8] = (ALL_ONES - total).to_bytes(4)
sys.stdout.buffer.write(image)
