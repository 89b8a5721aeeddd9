"""What scripts and the debugger see of the machine. Nothing here has side effects."""

from enum import IntEnum

from machines.core.machine import MemorySpace
from machines.iigs import rtc
from machines.iigs.disk.iwm import Line
from machines.iigs.input.adb import Modes, Modifier, Status
from machines.iigs.mapping import OFFSET, SLOW_BANK, Kind
from machines.iigs.memory import ADDRESS_MASK, Memory
from machines.iigs.sound import doc
from machines.iigs.state import BANK, Iigs
from machines.iigs.switches import (
    FAST_SPEED,
    Inhibit,
    MegaInterrupt,
    NewVideo,
    Switch,
    VgcInterrupt,
)
from machines.iigs.video import apple2, vgc

# MouseText as the nearest that Unicode has, then ASCII.
_GLYPHS = "●○➤⧗✓✓↵≡←…↓↑‾↲█⇤⇥⤓⤒─└→▒▒▭▭▕◆═╬▣▏" + bytes(range(0x20, 0x7F)).decode() + "▒"
_CHARACTERS = {
    alternate: [_GLYPHS[apple2.glyph_of(code, alternate)] for code in range(256)]
    for alternate in (False, True)
}


def text(m: Iigs) -> str:
    characters, lines = _CHARACTERS[bool(m.switches & Switch.ALTCHAR)], []
    page = apple2.TEXT_PAGE * (1 + apple2.shows_page_2(m.switches))
    banks = (BANK, 0) if m.switches & Switch.VID80 else (0,)
    for row in range(apple2.ROWS):
        if apple2.shows_text(m.switches, row * vgc.GLYPH_HEIGHT):
            start = page + apple2.row_offset(row)
            columns = zip(
                *(m.slow_ram[bank + start :][: apple2.COLUMNS] for bank in banks), strict=True
            )
            lines.append("".join(characters[code] for pair in columns for code in pair).rstrip())
    return "\n".join(lines)


def spaces(m: Iigs, memory: Memory) -> dict[str, MemorySpace]:
    return {
        "cpu": MemorySpace(ADDRESS_MASK + 1, memory.byte, memory.set_byte),
        "ram": MemorySpace.of(m.ram[: m.ram_banks * BANK], 0),
        "slow": MemorySpace.of(m.slow_ram, SLOW_BANK * BANK),
        "vram": MemorySpace.of(m.slow_ram[vgc.PIXELS :][:0x8000]),
        "doc": MemorySpace.of(m.doc.ram),
        "battery": MemorySpace.of(m.clock.battery_ram),
    }


def bank_at(m: Iigs, address: int) -> dict[str, int]:
    """The bank that a read reaches, and its language card's where that is switched in."""
    entry = m.read_pages[address >> 8 & 0xFFFF]
    kind, bank = entry & ~OFFSET, (entry & OFFSET) >> 16
    first_banks: dict[int, int] = {Kind.FAST: 0, Kind.SLOW: 0xE0, Kind.ROM: 0xFC}
    if kind not in first_banks:
        return {}
    is_card = kind != Kind.ROM and bank < 2 and 0xD000 <= address & 0xFFFF < 0xE000
    card = {"card": 2 if entry & 0x1000 else 1} if is_card else {}
    return {"bank": first_banks[kind] + bank, **card}


def _named(bits: type[IntEnum], value: int) -> str:
    return " ".join(bit.name for bit in bits if value & bit) or "none"


def _oscillator(oscillator: doc.Oscillator) -> str:
    control, size = oscillator.control, oscillator.size
    return (
        f"{'halted' if control & doc.Control.HALT else 'running'}"
        f" {doc.Mode(control & doc.Control.MODE).name.lower()} channel={control >> 4}"
        f" frequency={oscillator.frequency} volume={oscillator.volume}"
        f" table=${oscillator.pointer:02x}00+{256 << (size >> 3 & 7)} resolution={size & 7}"
        + " interrupt"
        * bool(control & doc.Control.INTERRUPT_ENABLE)
    )


def chips(m: Iigs) -> dict[str, dict[str, int | str]]:
    video, enabled = m.video, m.doc.oscillators[: m.doc.last + 1]
    return {
        "fpi": {
            "speed": "fast" if m.speed & FAST_SPEED else "slow",
            "shadow_inhibited": _named(Inhibit, m.shadow),
        },
        "mega2": {
            "switches": _named(Switch, m.switches),
            "sltromsel": m.slot_cards,
            "inten": _named(MegaInterrupt, video.mega_enables),
            "intflag": _named(MegaInterrupt, video.mega_flags),
        },
        "vgc": {
            "newvideo": _named(NewVideo, video.new_video),
            "vgcint": _named(VgcInterrupt, video.interrupts),
            "tbcolor": video.text_colours,
            "border": video.border,
        },
        "doc": {
            "soundctl": m.glu.control,
            "soundadr": m.glu.address,
            "interrupts": m.doc.interrupts,
            **{f"oscillator{n}": _oscillator(each) for n, each in enumerate(enabled)},
        },
        "adb": {
            "kbd": m.adb.key,
            "keymodreg": _named(Modifier, m.adb.modifiers),
            "kmstatus": _named(Status, m.adb.status),
            "modes": _named(Modes, m.adb.modes),
        },
        "iwm": {
            "lines": _named(Line, m.iwm.lines),
            "mode": m.iwm.mode,
            "diskreg": m.iwm.disk_register,
            **{f"cylinder{n}": drive.cylinder for n, drive in enumerate(m.iwm.drives, 1)},
        },
        "clock": {"seconds": rtc.seconds(m.clock, m.cycles)},
    }
