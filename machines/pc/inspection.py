"""The PC for the debugger: its memories and its chips, without side effects."""

from machines.core.machine import MemorySpace
from machines.pc import game_port, pit, ppi
from machines.pc.cga import registers, views
from machines.pc.floppy import controller
from machines.pc.memory import Memory
from machines.pc.ports import ADDRESS_LINES, Port
from machines.pc.state import ADDRESS_SPACE, VRAM_START, Pc, ticks


def _peek_port(pc: Pc, port: int) -> int:
    """Those that can be read without changing anything; FFh for the rest."""
    match port & ADDRESS_LINES:
        case Port.PIC:
            return pc.pic.in_service if pc.pic.reads_in_service else pc.pic.requests
        case port if port == Port.PIC + 1:
            return pc.pic.mask
        case Port.PPI:
            return pc.keyboard.code
        case port if port == Port.PPI + ppi.PORT_B:
            return pc.port_b
        case port if port & ~7 == Port.GAME:
            return game_port.read(pc.game_port, ticks(pc))
        case port if port == Port.CGA + registers.Port.STATUS:
            return registers.status(pc.cga)
        case port if port == Port.FLOPPY + controller.MAIN_STATUS:
            return controller.main_status(pc.fdc)
    return 0xFF


def spaces(pc: Pc, memory: Memory) -> dict[str, MemorySpace]:
    return {
        "cpu": MemorySpace(ADDRESS_SPACE, memory.byte, memory.set_byte),
        "ram": MemorySpace.of(pc.ram, 0),
        "vram": MemorySpace.of(pc.vram, VRAM_START),
        "ports": MemorySpace(0x10000, lambda port: _peek_port(pc, port), lambda port, value: None),
    }


def _timer(pc: Pc) -> dict[str, int | str]:
    facts: dict[str, int | str] = {}
    for n, counter in enumerate(pc.counters):
        facts |= {f"mode{n}": pit.Mode(counter.mode).name.lower(), f"reload{n}": counter.register}
        facts |= {f"count{n}": pit.peek(counter), f"out{n}": int(counter.out)}
        facts[f"gate{n}"] = int(counter.gate)
    return facts


def chips(pc: Pc) -> dict[str, dict[str, int | str]]:
    pic, fdc = pc.pic, pc.fdc
    channels = {
        f"{name}{n}": getattr(channel, name)
        for n, channel in enumerate(pc.dma.channels)
        for name in ("page", "address", "count", "mode")
    }
    return {
        "cga": views.decoded_registers(pc.cga),
        "pic": {
            "irr": pic.requests,
            "isr": pic.in_service,
            "imr": pic.mask,
            "base": pic.first_vector,
        },
        "pit": _timer(pc),
        "ppi": {"port_a": pc.keyboard.code, "port_b": pc.port_b, "switches": ppi.SWITCHES},
        "dma": {"command": pc.dma.command, "masks": pc.dma.masks, **channels},
        "fdc": {
            "digital_output": fdc.output,
            "main_status": controller.main_status(fdc),
            "command": fdc.command.hex(" "),
            "result": fdc.result[: fdc.result_length].hex(" "),
            **{f"cylinder{n}": unit.cylinder for n, unit in enumerate(fdc.units)},
        },
    }
