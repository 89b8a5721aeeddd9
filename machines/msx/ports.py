"""The I/O ports. Only the low eight bits of a port's address are decoded."""

from enum import IntEnum

from machines.core.board import request_trap
from machines.core.jit import compiled, inline
from machines.msx import debug_port, ppi, psg, rtc, slots, v9938
from machines.msx.state import CLOCK_RATE, FirstVoice, Msx

# Traps below this are the firmware's. This one carries the exit code in its low byte.
EXIT_TRAP = 0x100
GROUP = 0xFC  # the VDP and the RAM mapper have four ports each
JOYSTICK_SWITCHES = 0x3F
CASSETTE_INPUT = 0x80


class Port(IntEnum):
    EXIT = 0x2C
    TRAP = 0x2D
    DEBUG_MODE = 0x2E
    DEBUG_DATA = 0x2F
    VDP = 0x98
    PSG_ADDRESS = 0xA0
    PSG_WRITE = 0xA1
    PSG_READ = 0xA2
    PPI_SLOTS = 0xA8
    PPI_KEYS = 0xA9
    PPI_C = 0xAA
    PPI_CONTROL = 0xAB
    RTC_ADDRESS = 0xB4
    RTC_DATA = 0xB5
    RAM_MAPPER = 0xFC


class JoystickControl(IntEnum):
    """The PSG's port B."""

    FIRST_PIN_8 = 0x10
    SECOND_PORT = 0x40


@inline
def _joystick(msx: Msx) -> int:
    """A switch closes on pin 8, so it shows only while that is low."""
    control = msx.psg.registers[psg.Register.PORT_B]
    port = 1 if control & JoystickControl.SECOND_PORT else 0
    closed = 0 if control & JoystickControl.FIRST_PIN_8 << port else msx.joysticks[port]
    return CASSETTE_INPUT | ~closed & JOYSTICK_SWITCHES


@compiled
def peek(msx: Msx, port: int) -> int:
    match port:
        case Port.PSG_READ:
            register = msx.psg.address & 0x0F
            return (
                _joystick(msx) if register == psg.Register.PORT_A else msx.psg.registers[register]
            )
        case Port.PPI_SLOTS:
            return msx.slots.primary & 0xFF
        case Port.PPI_KEYS:
            return ppi.read_keys(msx.ppi)
        case Port.PPI_C:
            return msx.ppi.port_c & 0xFF
        case Port.PPI_CONTROL:
            return msx.ppi.mode & 0xFF
        case Port.RTC_DATA if msx.is_msx2:
            return rtc.peek(msx.rtc)
        case _ if port & GROUP == Port.RAM_MAPPER and msx.is_msx2:
            return (msx.slots.segments[port & 3] | ~msx.slots.segment_mask) & 0xFF
        case _ if port & GROUP == Port.VDP:
            return v9938.peek(msx.vdp, port)
    return 0xFF


@inline
def _follow_interrupt(msx: Msx) -> None:
    """The VDP ends the Z80's burst when it raises its interrupt, but not when it drops it."""
    msx.cpu.interrupt_line = msx.vdp.interrupt


@compiled
def read(msx: Msx, port: int) -> int:
    if port & GROUP == Port.VDP:
        value = v9938.read(msx.vdp, msx, port)
        _follow_interrupt(msx)
        return value
    if port == Port.RTC_DATA:
        rtc.catch_up(msx.rtc, CLOCK_RATE, msx.cycles)
    return peek(msx, port)


@inline
def _write_ppi(msx: Msx, port: int, value: int) -> None:
    ppi.catch_up(msx.ppi, msx.sound, FirstVoice.CLICK, msx.cycles)
    if port == Port.PPI_C:
        msx.ppi.port_c = value
    else:
        ppi.write_control(msx.ppi, value)


@compiled
def write(msx: Msx, port: int, value: int) -> None:
    match port:
        case _ if port & GROUP == Port.VDP:
            v9938.write(msx.vdp, msx, port, value)
            _follow_interrupt(msx)
        case Port.PSG_ADDRESS:
            msx.psg.address = value & 0x0F
        case Port.PSG_WRITE:
            psg.catch_up(msx.psg, msx.sound, FirstVoice.PSG, msx.cycles)
            psg.write(msx.psg, msx.psg.address, value)
        case Port.PPI_SLOTS:
            slots.select_primary(msx.slots, value)
        case Port.PPI_C | Port.PPI_CONTROL:
            _write_ppi(msx, port, value)
        case Port.RTC_ADDRESS:
            msx.rtc.address = value & 0x0F
        case Port.RTC_DATA:
            rtc.catch_up(msx.rtc, CLOCK_RATE, msx.cycles)
            rtc.write(msx.rtc, msx.cycles, value)
        case Port.DEBUG_MODE:
            msx.debug_mode = value
            debug_port.write_mode(msx, value)
        case Port.DEBUG_DATA:
            debug_port.write_data(msx, msx.debug_mode, value)
        case Port.EXIT:
            request_trap(msx, EXIT_TRAP | value)
        case Port.TRAP if msx.serves_traps:
            request_trap(msx, value)
        case _ if port & GROUP == Port.RAM_MAPPER and msx.is_msx2:
            slots.select_segment(msx.slots, port & 3, value)
