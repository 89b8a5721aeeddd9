"""Page $C0: which device answers at each address."""

from machines.core.jit import compiled, inline, table
from machines.iigs import rtc, speed
from machines.iigs.disk import iwm
from machines.iigs.input import adb, game_port
from machines.iigs.interrupts import update_irq, watch_lines
from machines.iigs.mapping import remap, set_shadow, set_switches
from machines.iigs.sound import doc, glu, speaker
from machines.iigs.state import BANK, ROM_SIZE, Iigs
from machines.iigs.switches import Io, MegaInterrupt, Switch
from machines.iigs.timing import VERTICAL_BLANK_LINE, scan_line
from machines.iigs.video import vgc

# Each has an address that clears it and one that sets it, from $C000 and from $C050.
MEMORY_SWITCHES = table("I", [
    Switch.STORE80, Switch.RAMRD, Switch.RAMWRT, Switch.INTCXROM,
    Switch.ALTZP, Switch.SLOTC3ROM, Switch.VID80, Switch.ALTCHAR,
])  # fmt: skip
DISPLAY_SWITCHES = table("I", [
    Switch.TEXT, Switch.MIXED, Switch.PAGE2, Switch.HIRES,
    Switch.AN0, Switch.AN1, Switch.AN2, Switch.AN3,
])  # fmt: skip
# What bit 7 tells, from $C010. RDROM is read inverted.
STATUS_FLAGS = table("I", [
    0, Switch.LCBANK2, Switch.RDROM, Switch.RAMRD,
    Switch.RAMWRT, Switch.INTCXROM, Switch.ALTZP, Switch.SLOTC3ROM,
    Switch.STORE80, 0, Switch.TEXT, Switch.MIXED,
    Switch.PAGE2, Switch.HIRES, Switch.ALTCHAR, Switch.VID80,
])  # fmt: skip
TRANSMITTER_EMPTY = 0x04  # in the SCC's register 0


@inline
def _is_interrupt_rom(address: int) -> bool:
    return Io.PTRIG < address < Io.LANGUAGE_CARD


@inline
def is_fast_register(address: int) -> bool:
    """Those that the CPU reaches without the Mega II."""
    return Io.SHADOW <= address <= Io.DMAREG or _is_interrupt_rom(address)


@inline
def _status_flag(m: Iigs, address: int) -> bool:
    if address == Io.KBDSTRB:
        return m.adb.keys_down > 0
    if address == Io.RDVBLBAR:
        return scan_line(m.cycles) >= VERTICAL_BLANK_LINE
    return (m.switches ^ Switch.RDROM) & STATUS_FLAGS[address & 15] != 0


@compiled
def peek_io(m: Iigs, address: int) -> int:
    """What a read would return, without its effects."""
    if address < Io.KBDSTRB:
        return m.adb.key
    if address <= Io.RD80VID:
        return _status_flag(m, address) << 7 | m.adb.key & 0x7F
    if Io.MOUSEDATA <= address <= Io.KMSTATUS:
        return adb.peek(m.adb, address)
    if Io.SOUNDCTL <= address <= Io.SOUNDADRH:
        return glu.peek(m.glu, address)
    if Io.BUTN3 <= address <= Io.PADDL3:
        return game_port.peek(m.game_port, m.cycles, address)
    if _is_interrupt_rom(address):
        return m.rom[ROM_SIZE - BANK + address]
    match address:
        case Io.SLTROMSEL:
            return m.slot_cards
        case Io.DISKREG:
            return m.iwm.disk_register
        case Io.CLOCKDATA:
            return m.clock.data
        case Io.CLOCKCTL:
            return m.clock.control | m.video.border
        case Io.SHADOW:
            return m.shadow
        case Io.CYAREG:
            return m.speed
        case Io.DMAREG:
            return m.dma_bank
        case Io.SCCBREG | Io.SCCAREG:
            return 0 if m.serial_pointers[address & 1] else TRANSMITTER_EMPTY
        case Io.INTFLAG:
            return m.video.mega_flags | m.cpu.irq * MegaInterrupt.IRQ_LINE
        case Io.STATEREG:
            return m.switches & 0xFF
    return vgc.peek(m.video, m.cycles, address)


@inline
def _switched(switches: int, switch: int, on: int) -> int:
    return switches | switch if on else switches & ~switch


@inline
def _language_card(switches: int, address: int, writing: bool) -> int:
    """Writing to it takes two reads of an odd address."""
    odd = address & 1
    if not odd or (switches & Switch.LCPREWRITE and not writing):
        switches = _switched(switches, Switch.LCWRITE, odd)
    switches = _switched(switches, Switch.LCPREWRITE, 0 if writing else odd)
    switches = _switched(switches, Switch.RDROM, (address ^ address >> 1) & 1)
    return _switched(switches, Switch.LCBANK2, ~address & 8)


@compiled
def _touch(m: Iigs, address: int, writing: bool) -> None:
    """What happens on any access, whatever the data."""
    if address == Io.KBDSTRB or (writing and Io.KBDSTRB < address <= Io.RD80VID):
        adb.clear_strobe(m.adb)
    elif address == Io.SPKR:
        speaker.toggle(m.speaker, m.sound, m.cycles)
    elif address == Io.CLRVBLINT:
        m.video.mega_flags = 0
    elif Io.TXTCLR <= address <= Io.SETAN3:
        set_switches(m, _switched(m.switches, DISPLAY_SWITCHES[address >> 1 & 7], address & 1))
    elif address == Io.PTRIG:
        game_port.trigger(m.game_port, m.cycles)
    elif address & ~15 == Io.LANGUAGE_CARD:
        set_switches(m, _language_card(m.switches, address, writing))


@compiled
def read_io(m: Iigs, address: int) -> int:
    if address & ~15 == Io.IWM:
        return iwm.read(m.iwm, m, address)
    value = peek_io(m, address)
    if address < Io.KBDSTRB:
        m.adb.status &= ~adb.Status.KEY_FULL
    elif address == Io.MOUSEDATA or address == Io.DATAREG:
        adb.advance(m.adb, address)
    elif address == Io.VERTCNT or address == Io.HORIZCNT:
        vgc.acknowledge_scan(m.video)
    elif address == Io.SOUNDDATA:
        glu.read_data(m.glu, m.doc, m)
        m.sound_irq = doc.is_interrupting(m.doc)
    elif address == Io.SCCBREG or address == Io.SCCAREG:
        m.serial_pointers[address & 1] = 0
    else:
        _touch(m, address, False)
    update_irq(m)
    return value


@inline
def _write_register(m: Iigs, address: int, value: int) -> None:
    match address:
        case Io.DATAREG | Io.KMSTATUS:
            adb.write(m.adb, m, address, value)
        case Io.SLTROMSEL:
            m.slot_cards = value
            remap(m)
        case Io.DISKREG:
            iwm.write_disk_register(m.iwm, value)
        case Io.CLOCKDATA:
            m.clock.data = value
        case Io.CLOCKCTL:
            vgc.set_border(m.video, m, value & 15)
            rtc.write_control(m.clock, m.cycles, value)
        case Io.SHADOW:
            set_shadow(m, value)
        case Io.CYAREG:
            speed.set_speed(m, value)
        case Io.DMAREG:
            m.dma_bank = value
        case Io.SCCBREG | Io.SCCAREG:
            m.serial_pointers[address & 1] = 0 if m.serial_pointers[address & 1] else value & 15
        case Io.STATEREG:
            set_switches(m, m.switches & ~0xFF | value)
        case _:
            vgc.write(m.video, address, value)
            _touch(m, address, True)


@compiled
def write_io(m: Iigs, address: int, value: int) -> None:
    if address < Io.KBDSTRB:
        set_switches(m, _switched(m.switches, MEMORY_SWITCHES[address >> 1 & 7], address & 1))
    elif Io.SOUNDCTL <= address <= Io.SOUNDADRH:
        glu.write(m.glu, m.doc, m, address, value)
        if address == Io.SOUNDDATA and not m.glu.control & glu.ACCESS_RAM:
            m.sound_irq = doc.is_interrupting(m.doc)
    elif address & ~15 == Io.IWM:
        iwm.write(m.iwm, m, address, value)
    else:
        _write_register(m, address, value)
    watch_lines(m)
    update_irq(m)
