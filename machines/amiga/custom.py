"""The register bus: each read and write goes to its chip, at Agnus's present slot."""

from machines.amiga import game_ports
from machines.amiga.agnus import beam, bitplanes, blitter, copper, sprites
from machines.amiga.agnus.beam import is_ecs, now
from machines.amiga.agnus.state import PLANES, Stage
from machines.amiga.denise import drawing, shifters
from machines.amiga.memory import with_half
from machines.amiga.paula import audio, disk, interrupts, serial
from machines.amiga.paula.interrupts import set_or_cleared
from machines.amiga.registers import Dma, Register
from machines.amiga.state import Amiga
from machines.core.jit import compiled, inline

FLOATING = 0xFFFF
CLXDAT_UNUSED = 0x8000
DMACON_WRITABLE = 0x07FF
AUDIO_CHANNELS = Dma.AUD0EN | Dma.AUD1EN | Dma.AUD2EN | Dma.AUD3EN
BEAMCON0_PAL = 0x20
COLOURS_END = Register.COLOR00 + 64
PLANE_DATA_END = Register.BPL1DAT + 2 * PLANES


@compiled
def peek(m: Amiga, register: int) -> int:
    match register:
        case Register.DMACONR:
            is_busy, is_zero = m.blitter.stage != Stage.IDLE, not m.blitter.nonzero
            return m.agnus.dmacon | Dma.BBUSY * is_busy | Dma.BZERO * is_zero
        case Register.VPOSR:
            return beam.read_vposr(m)
        case Register.VHPOSR:
            return beam.read_vhposr(m.agnus)
        case Register.JOY0DAT | Register.JOY1DAT:
            return game_ports.read_joydat(m.ports.ports[int(register == Register.JOY1DAT)])
        case Register.CLXDAT:
            return m.denise.clxdat | CLXDAT_UNUSED
        case Register.ADKCONR:
            return m.paula.adkcon
        case Register.POT0DAT | Register.POT1DAT:
            return 0
        case Register.POTGOR:
            return game_ports.read_potgor(m.ports)
        case Register.SERDATR:
            return serial.status(m, now(m.agnus))
        case Register.DSKBYTR:
            return disk.peek_dskbytr(m.paula.disk, m.agnus.channels & Dma.DSKEN != 0)
        case Register.INTENAR:
            return m.paula.intena
        case Register.INTREQR:
            return m.paula.intreq
    return FLOATING


@compiled
def read(m: Amiga, register: int) -> int:
    if register == Register.INTREQR:
        audio.catch_up(m, now(m.agnus))
    elif register == Register.DSKBYTR:
        return disk.read_dskbytr(m, now(m.agnus))
    elif register == Register.SERDATR:
        serial.catch_up(m, now(m.agnus))
    elif register == Register.COPJMP1 or register == Register.COPJMP2:
        write(m, register, FLOATING)  # a strobe doesn't know a read from a write
    value = peek(m, register)
    if register == Register.CLXDAT:
        m.denise.clxdat = 0
    return value


@compiled
def _write_dmacon(m: Amiga, value: int) -> None:
    agnus = m.agnus
    agnus.dmacon = set_or_cleared(agnus.dmacon, value) & DMACON_WRITABLE
    channels = agnus.dmacon if agnus.dmacon & Dma.DMAEN else 0
    changed = channels ^ agnus.channels
    if changed & Dma.DSKEN:
        disk.catch_up(m, now(agnus))
    agnus.channels = channels
    if changed & AUDIO_CHANNELS:
        audio.follow_dmacon(m, now(agnus))
    if changed & Dma.SPREN:
        sprites.fetch_until(m, agnus.h)
        sprites.plan(agnus)
    if changed & Dma.BPLEN:
        bitplanes.replan(m, bitplanes.SHORT_DELAY)
    if changed & Dma.COPEN:
        copper.schedule(m, agnus.h + 1)
    blitter.follow_dmacon(m)
    m.deadline = 0


@inline
def _write_display(m: Amiga, register: int, value: int) -> None:
    denise, h = m.denise, m.agnus.h
    if register >= Register.BPL1DAT:
        bitplanes.fetch_until(m, h)
        denise.plane_data[register >> 1 & 7] = value
        if register == Register.BPL1DAT:
            shifters.latch(denise, h)
    elif register == Register.BPLCON0:
        bitplanes.fetch_until(m, h)
        denise.shifter_mode = value
        drawing.note(denise, h, register, value)
        bitplanes.write_control(m, register, value)
    elif register == Register.BPLCON1:
        bitplanes.fetch_until(m, h)
        shifters.write_bplcon1(denise, h, value)
    elif register == Register.BPLCON2:
        drawing.note(denise, h, register, value)
    elif register < Register.BPLCON0 or Register.BPL1MOD <= register <= Register.BPL2MOD:
        bitplanes.write_address(m, register, value)


@inline
def _write_paula(m: Amiga, register: int, value: int) -> None:
    paula, cycles = m.paula, now(m.agnus)
    match register:
        case Register.INTENA:
            interrupts.write_intena(m, value, cycles)
        case Register.INTREQ:
            audio.catch_up(m, cycles)
            interrupts.write_intreq(m, value, cycles)
        case Register.ADKCON:
            audio.catch_up(m, cycles)
            paula.adkcon = set_or_cleared(paula.adkcon, value)
            audio.sound_all(m, cycles)
        case Register.DSKPTH | Register.DSKPTL:
            paula.disk.pointer = with_half(paula.disk.pointer, register, value)
        case Register.DSKLEN:
            disk.write_dsklen(m, value, cycles)
        case Register.DSKSYNC:
            paula.disk.sync = value
        case Register.SERDAT:
            serial.write(m, value, cycles)
        case Register.SERPER:
            paula.serial.period = value
        case Register.POTGO:
            m.ports.potgo = value


@inline
def _write_control(m: Amiga, register: int, value: int) -> None:
    match register:
        case Register.DMACON:
            _write_dmacon(m, value)
        case Register.DIWSTRT | Register.DIWSTOP:
            drawing.note(m.denise, m.agnus.h, register, value)
            bitplanes.write_control(m, register, value)
        case Register.DDFSTRT | Register.DDFSTOP | Register.DIWHIGH:
            bitplanes.write_control(m, register, value)
        case Register.CLXCON:
            m.denise.clxcon = value
        case Register.VPOSW:
            m.agnus.long_frame = value & beam.LOF != 0
        case Register.BEAMCON0:
            m.agnus.wants_pal = value & BEAMCON0_PAL != 0 if is_ecs(m) else not m.is_ntsc
        case Register.JOYTEST:
            game_ports.write_joytest(m.ports, value)
        case _:
            _write_paula(m, register, value)


@compiled
def write(m: Amiga, register: int, value: int) -> None:
    m.written[register >> 1 & 0xFF] = value
    if Register.COLOR00 <= register < COLOURS_END:
        drawing.note(m.denise, m.agnus.h, register, value)
    elif Register.BLTCON0 <= register <= Register.BLTADAT:
        blitter.write(m, register, value)
    elif Register.SPR0PTH <= register < Register.COLOR00:
        sprites.write(m, register, value)
    elif Register.BPL1PTH <= register < PLANE_DATA_END:
        _write_display(m, register, value)
    elif Register.AUD0LCH <= register < Register.BPL1PTH:
        audio.write(m, register, value, now(m.agnus))
    elif Register.COP1LCH <= register <= Register.COPJMP2 or register == Register.COPCON:
        copper.write(m, register, value)
    else:
        _write_control(m, register, value)
