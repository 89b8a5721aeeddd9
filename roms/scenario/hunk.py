"""Wraps code that needs no relocation as an AmigaDOS program: from standard input to output."""

import struct
import sys

HEADER, CODE, END = 0x3F3, 0x3E9, 0x3F2

code = sys.stdin.buffer.read()
longs = len(code) // 4
start = struct.pack(">8I", HEADER, 0, 1, 0, 0, longs, CODE, longs)
sys.stdout.buffer.write(start + code + struct.pack(">I", END))
