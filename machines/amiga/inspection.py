"""The Amiga's memories and registers, for the debugger and scripts."""

import enum
import functools
from collections.abc import Mapping

from machines.amiga import bus, cia, custom
from machines.amiga.agnus.state import PLANES, CopperState, Stage
from machines.amiga.cia import Cia, CiaRegister
from machines.amiga.floppies import NAMES as DRIVE_NAMES
from machines.amiga.memory import FAST_BASE, SLOW_BASE
from machines.amiga.paula.state import Phase, Transfer
from machines.amiga.registers import NAMES, Bplcon0, Dma, Interrupt, Register
from machines.amiga.state import MOST_CHIP, Amiga
from machines.core.machine import MemorySpace
from machines.cpu.m68000.state import ADDRESS_MASK

Registers = dict[str, int | str]


def spaces(m: Amiga) -> Mapping[str, MemorySpace]:
    sizes = {"chip": m.chip_size, "slow": m.slow_size, "fast": m.fast_size}
    bases = {"chip": 0, "slow": SLOW_BASE, "fast": FAST_BASE}
    ram = {name: getattr(m, name)[:size] for name, size in sizes.items() if size}
    peek, poke = functools.partial(bus.peek, m), functools.partial(bus.poke, m)
    return {
        "cpu": MemorySpace(ADDRESS_MASK + 1, peek, poke),
        **{name: MemorySpace.of(view, bases[name]) for name, view in ram.items()},
        "rom": MemorySpace.of(m.rom),
    }


def _named(bits: type[enum.IntEnum], value: int) -> str:
    return " ".join(bit.name for bit in reversed(bits) if bit & value and bit.bit_count() == 1)


def _state(states: type[enum.IntEnum], value: int) -> str:
    return states(value).name.lower().replace("_", " ")


def _written(m: Amiga, *names: str) -> Registers:
    return {name: m.written[Register[name] >> 1] for name in names}


def _pointer(address: int) -> int:
    return address & MOST_CHIP - 1


def _agnus(m: Amiga) -> Registers:
    agnus, dmacon = m.agnus, custom.peek(m, Register.DMACONR)
    return {
        "line": agnus.v,
        "slot": agnus.h,
        "DMACON": dmacon,
        "DMA": _named(Dma, dmacon),
        **_written(m, "DIWSTRT", "DIWSTOP", "DDFSTRT", "DDFSTOP", "BPL1MOD", "BPL2MOD"),
        **{f"BPL{n + 1}PT": _pointer(agnus.plane_pointers[n]) for n in range(PLANES)},
        **{f"SPR{n}PT": _pointer(sprite.pointer) for n, sprite in enumerate(agnus.sprites)},
    }


def _copper(m: Amiga) -> Registers:
    copper = m.copper
    return {
        "state": _state(CopperState, copper.state),
        "PC": _pointer(copper.pc),
        "COP1LC": copper.locations[0],
        "COP2LC": copper.locations[1],
        "CDANG": int(copper.danger),
    }


def _blitter(m: Amiga) -> Registers:
    blitter = m.blitter
    registers: Registers = {"state": _state(Stage, blitter.stage), "rows left": blitter.rows_left}
    registers |= {"BLTCON0": blitter.con0, "BLTCON1": blitter.con1}
    registers |= _written(m, "BLTSIZE", "BLTAFWM", "BLTALWM")
    for name, channel in zip("ABCD", (blitter.a, blitter.b, blitter.c, blitter.d), strict=True):
        registers[f"BLT{name}PT"] = _pointer(channel.pointer)
        registers[f"BLT{name}MOD"] = channel.modulo & 0xFFFF
        registers[f"BLT{name}DAT"] = channel.data
    return registers


def _denise(m: Amiga) -> Registers:
    mode = m.denise.shifter_mode
    colours = range(Register.COLOR00, custom.COLOURS_END, 2)
    return {
        "mode": f"{(mode & Bplcon0.BPU) >> 12} planes {_named(Bplcon0, mode)}".strip(),
        **_written(m, "BPLCON0", "BPLCON1", "BPLCON2", "CLXCON"),
        **{name: custom.peek(m, Register[name]) for name in ("CLXDAT", "JOY0DAT", "JOY1DAT")},
        **{NAMES[offset]: m.written[offset >> 1] for offset in colours},
        **{
            f"sprite {n}": f"x {shape.x - 1}, lines {channel.vstart}-{channel.vstop}"
            + ", attached" * shape.attached
            for n, (shape, channel) in enumerate(
                zip(m.denise.sprites, m.agnus.sprites, strict=True)
            )
        },
    }


def _paula(m: Amiga) -> Registers:
    paula = m.paula
    registers: Registers = {
        "INTENA": paula.intena,
        "enabled": _named(Interrupt, paula.intena),
        "INTREQ": paula.intreq,
        "requested": _named(Interrupt, paula.intreq),
        "ADKCON": paula.adkcon,
        "filter": "on" if paula.filter_on else "off",
        "disk": _state(Transfer, paula.disk.transfer),
        "DSKPT": _pointer(paula.disk.pointer),
        **_written(m, "DSKLEN", "DSKSYNC", "SERPER", "POTGO"),
    }
    for n, channel in enumerate(paula.channels):
        registers[f"AUD{n}"] = _state(Phase, channel.phase)
        registers |= {f"AUD{n}LC": channel.location, f"AUD{n}LEN": channel.length}
        registers |= {f"AUD{n}PER": channel.period, f"AUD{n}VOL": channel.volume}
    return registers


def _cia(chip: Cia) -> Registers:
    plain = ("PRA", "PRB", "DDRA", "DDRB", "SDR", "ICR", "CRA", "CRB")
    return {
        **{name: cia.peek(chip, CiaRegister[name]) for name in plain},
        "enabled": _named(cia.Source, chip.enabled),
        "TA": chip.a.count,
        "TA latch": chip.a.latch,
        "TB": chip.b.count,
        "TB latch": chip.b.latch,
        "TOD": chip.tod,
        "alarm": chip.alarm,
    }


def _drives(m: Amiga) -> Registers:
    return {
        name: f"cylinder {drive.cylinder}, motor {'on' if drive.motor else 'off'}"
        + (", protected" * drive.protected if drive.inserted else ", empty")
        for name, drive in zip(DRIVE_NAMES, m.drives, strict=True)
        if drive.connected
    }


def chips(m: Amiga) -> Mapping[str, Registers]:
    return {
        "agnus": _agnus(m),
        "copper": _copper(m),
        "blitter": _blitter(m),
        "denise": _denise(m),
        "paula": _paula(m),
        "cia-a": _cia(m.cia_a),
        "cia-b": _cia(m.cia_b),
        "drives": _drives(m),
    }
