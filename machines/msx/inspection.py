"""The board as the debugger sees it. Only writing to a port has a side effect."""

import functools

from machines.core.machine import MemorySpace
from machines.msx import ports, ppi, psg, rtc, scc, slots, v9938
from machines.msx.cartridges import mappers
from machines.msx.cartridges.kinds import RAM_SIZE, Mapper
from machines.msx.cartridges.mappers import NOTHING, WINDOW_SIZE, Cartridge
from machines.msx.slots import EXPANDED, PAGE_SIZE, Slot
from machines.msx.state import Msx

TMS9918_VRAM = 0x4000
SIXTEEN_KB_MAPPERS = (Mapper.ASCII16, Mapper.ASCII16X, Mapper.NEO16, Mapper.R_TYPE)


def _inserted(msx: Msx) -> dict[str, Cartridge]:
    """By the suffix of their names."""
    named = zip(("", "2"), msx.slots.cartridges, strict=True)
    return {suffix: cartridge for suffix, cartridge in named if cartridge.mapper != Mapper.NONE}


def spaces(msx: Msx) -> dict[str, MemorySpace]:
    found = {
        "cpu": MemorySpace(
            0x10000,
            functools.partial(slots.peek, msx.slots, msx),
            functools.partial(slots.poke, msx.slots),
        ),
        "ram": MemorySpace.of(msx.slots.ram[: (msx.slots.segment_mask + 1) * PAGE_SIZE]),
        "vram": MemorySpace.of(msx.vdp.vram if msx.is_msx2 else msx.vdp.vram[:TMS9918_VRAM]),
        "ports": MemorySpace(
            0x100, functools.partial(ports.peek, msx), functools.partial(ports.write, msx)
        ),
    }
    for suffix, cartridge in _inserted(msx).items():
        found[f"rom{suffix}"] = MemorySpace.of(cartridge.rom[: cartridge.rom_banks * WINDOW_SIZE])
        if size := RAM_SIZE if cartridge.mapper == Mapper.SCC_I else cartridge.sram_size:
            found[f"sram{suffix}"] = MemorySpace.of(cartridge.ram[:size])
    return found


def selected_ram(msx: Msx) -> MemorySpace:
    """The 64 KB that the RAM mapper has selected, whichever slots are."""
    ram = msx.slots.ram

    def place(address: int) -> int:
        return slots.segment_at(msx.slots, address) * PAGE_SIZE + address % PAGE_SIZE

    return MemorySpace(
        0x10000,
        lambda address: ram[place(address)],
        lambda address, value: ram.__setitem__(place(address), value),
    )


def _bank(cartridge: Cartridge, address: int) -> int | None:
    """As the program numbers it, within the size of the ROM."""
    bank = mappers.bank_at(cartridge, address)
    if bank == NOTHING or cartridge.mapper == Mapper.PLAIN:
        return None
    if cartridge.mapper != Mapper.SCC_I and not mappers.shows_sram(cartridge, address):
        bank %= cartridge.rom_banks
    return bank // 2 if cartridge.mapper in SIXTEEN_KB_MAPPERS else bank


def bank_at(msx: Msx, address: int) -> dict[str, int]:
    slot = slots.slot_at(msx.slots, address)
    place = {"slot": slot // 4}
    if slot // 4 == EXPANDED:
        place["subslot"] = slot % 4
    if slot == Slot.RAM:
        place["bank"] = slots.segment_at(msx.slots, address)
    elif slots.is_cartridge(slot):
        bank = _bank(slots.cartridge_in(msx.slots, slot), address)
        place |= {} if bank is None else {"bank": bank}
    return place


def _slot_registers(msx: Msx) -> dict[str, int | str]:
    decoded: dict[str, int | str] = {}
    for page in range(4):
        primary, secondary = divmod(slots.slot_at(msx.slots, page * PAGE_SIZE), 4)
        decoded[f"page {page}"] = f"{primary}-{secondary}" if primary == EXPANDED else str(primary)
        decoded[f"segment {page}"] = slots.segment_at(msx.slots, page * PAGE_SIZE)
    return decoded | {"primary": msx.slots.primary, "secondary": msx.slots.secondary}


def _mapper_registers(cartridge: Cartridge) -> dict[str, int | str]:
    decoded: dict[str, int | str] = {
        "type": Mapper(cartridge.mapper).name.lower().replace("_", "-")
    }
    step = PAGE_SIZE if cartridge.mapper in SIXTEEN_KB_MAPPERS else WINDOW_SIZE
    for address in range(0, 0x10000, step):
        if cartridge.banks[address // WINDOW_SIZE] != NOTHING:
            bank = _bank(cartridge, address)
            decoded |= {} if bank is None else {f"bank at {address:04x}": bank}
    return decoded | ({"mode": cartridge.mode} if cartridge.mapper == Mapper.SCC_I else {})


def chips(msx: Msx) -> dict[str, dict[str, int | str]]:
    found = {
        "vdp": v9938.registers(msx.vdp),
        "psg": psg.registers(msx.psg),
        "ppi": ppi.registers(msx.ppi),
        "slots": _slot_registers(msx),
    }
    if msx.is_msx2:
        found["rtc"] = rtc.registers(msx.rtc)
    for suffix, cartridge in _inserted(msx).items():
        found[f"mapper{suffix}"] = _mapper_registers(cartridge)
        if mappers.has_scc(cartridge):
            found["scc2" if "scc" in found else "scc"] = scc.registers(cartridge.scc)
    return found
