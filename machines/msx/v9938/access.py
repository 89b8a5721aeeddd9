"""The CPU's reads and writes of VRAM, which wait for a slot.

There is room for one request. A second that comes too soon replaces it, and a byte is lost.
"""

from enum import IntEnum

from machines.core.jit import inline
from machines.msx.v9938 import vram
from machines.msx.v9938.names import MXC, Mode, Register
from machines.msx.v9938.slots import next_slot
from machines.msx.v9938.state import V9938

BANK_BITS = 14
LAST_IN_BANK = (1 << BANK_BITS) - 1
NOTICE = 16  # a slot is given away this many ticks ahead
TMS_NOTICE = 28


class Request(IntEnum):
    NONE = 0
    READ = 1
    WRITE = 2


@inline
def request(vdp: V9938, kind: int) -> None:
    if vdp.cpu_request == Request.NONE:
        vdp.cpu_slot = next_slot(vdp, vdp.beam.now + (TMS_NOTICE if vdp.tms9918 else NOTICE))
    vdp.cpu_request = kind


@inline
def full_address(vdp: V9938) -> int:
    return vdp.registers[Register.VRAM_BANK] << BANK_BITS | vdp.address


@inline
def serve(vdp: V9938) -> None:
    address, absent = full_address(vdp), vdp.command.argument & MXC
    if vdp.cpu_request == Request.READ:
        vdp.data = vram.ABSENT if absent else vram.load(vdp, address)
    elif not absent:
        vram.store(vdp, address, vdp.data)
    vdp.cpu_request = Request.NONE
    vdp.address = (address + 1) & LAST_IN_BANK
    if vdp.address == 0 and vdp.mode >= Mode.GRAPHIC_3:  # the TMS9918's modes stay in their 16 KB
        vdp.registers[Register.VRAM_BANK] = (address + 1 & vram.LAST_ADDRESS) >> BANK_BITS
