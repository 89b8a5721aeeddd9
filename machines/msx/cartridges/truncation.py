"""Tells an image that was cut short from one that its author left unpadded.

Both have an odd size, but only the first asks for parts of itself that aren't there.
"""

from machines.core.processor import Flow
from machines.cpu.z80.disassembler import disassemble
from machines.msx.cartridges.detection import switched_banks
from machines.msx.cartridges.header import PAGE_SIZE, Header
from machines.msx.cartridges.kinds import KIB

SMALLEST_CHIP = 8 * KIB
FIRST_RAM_ADDRESS = 0xC000
MOST_INSTRUCTIONS = 2000
USUAL_BANKS = range(4, 0x20)  # lower ones are set as a matter of course; higher ones aren't ROM


def _reached(image: bytes, start: int, entry: int) -> dict[int, bool]:
    """Where the code leads from `entry`, and whether it surely does.

    It may not after a HALT, nor after a call, whose arguments can follow it.
    """
    padded = bytes(start) + image + bytes(4)
    waiting, reached = [(entry, True)], dict[int, bool]()
    while waiting and len(reached) < MOST_INSTRUCTIONS:
        address, is_sure = waiting.pop()
        if address in reached:
            continue
        reached[address] = is_sure
        if not start <= address < start + len(image):
            continue
        instruction = disassemble(padded.__getitem__, address)
        text, flow, target = instruction.text, instruction.flow, instruction.target
        if flow in (Flow.JUMP, Flow.CALL) and target is not None:
            waiting.append((target, is_sure))
        if flow in (Flow.ONWARD, Flow.CALL) or "," in text or text.startswith(("ret ", "djnz")):
            may_be_data = flow is Flow.CALL or text == "halt"
            waiting.append((address + instruction.length, is_sure and not may_be_data))
    return reached


def what_is_missing(image: bytes, header: Header, mapper: str, start: int) -> str | None:
    """`start` is the address of the image's first byte at power-on."""
    if len(image) % SMALLEST_CHIP == 0:
        return None
    entry, end = header.entries[0], start + len(image)
    if mapper == "plain" and end <= entry < FIRST_RAM_ADDRESS:
        return f"it starts at {entry:04X}h"
    bank_size = PAGE_SIZE if mapper == "ascii16" else SMALLEST_CHIP
    for bank in sorted(switched_banks(image, mapper)):
        if bank in USUAL_BANKS and bank * bank_size >= len(image):
            return f"it switches to bank {bank}"
    reached = _reached(image[: 3 * PAGE_SIZE], start, header.init)
    page_end = min(end + -end % PAGE_SIZE, FIRST_RAM_ADDRESS)
    lost = [address for address in reached if end <= address < page_end]
    if len(lost) >= 2 or any(reached[address] for address in lost):
        return f"its code goes on at {max(lost):04X}h"
    return None
