"""banks.py CODE COUNT ROM: puts code into the first of some 8 KB banks, and numbers them all."""

import sys
from pathlib import Path

BANK_SIZE = 0x2000
NUMBER_OFFSETS = (0x17FF, 0x1800)  # just below an SCC's registers, and under them

code, count = Path(sys.argv[1]).read_bytes(), int(sys.argv[2])
if len(code) > min(NUMBER_OFFSETS):
    sys.exit("the code runs into its bank's number")
image = bytearray(code.ljust(count * BANK_SIZE, b"\xff"))
for offset in NUMBER_OFFSETS:
    image[offset::BANK_SIZE] = range(count)
Path(sys.argv[3]).write_bytes(image)
