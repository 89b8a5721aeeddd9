"""audio.device: sharing out the four channels, and playing queued samples on them."""

from machines.amiga.firmware.calls import A1, trap
from machines.amiga.firmware.devices import requests
from machines.amiga.firmware.devices.requests import CLOSE, OK, OPEN, PENDING, Device
from machines.amiga.firmware.devices.structures import Command, IOAudio, IOError_
from machines.amiga.firmware.exec import interrupts, ports
from machines.amiga.firmware.exec.structures import Library, Source
from machines.amiga.firmware.state import AudioChannel
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap
from machines.amiga.registers import SET, Register
from machines.core.steps import Outcome

AUDIO = Device("audio.device")

FREE, SETPREC, FINISH, PERVOL, LOCK, WAITCYCLE, ALLOCATE = *range(9, 15), 32
WITH_PERVOL, SYNC_CYCLE, NO_WAIT, WRITE_MESSAGE = 0x10, 0x20, 0x40, 0x80
NO_ALLOCATION, ALLOCATION_FAILED = -10, -11
CHANNELS, ALL_CHANNELS = 4, 0xF
LOCATION_HIGH, LOCATION_LOW, LENGTH, PERIOD, VOLUME = range(0, 10, 2)
CHANNEL_REGISTERS = 0x10
MOST_CHOICES = 16
RESTART_CYCLES = 1400  # Paula needs a moment to see that a channel's DMA has stopped


@AUDIO.setup
def start(system: System, base: Library) -> None:
    for number in range(CHANNELS):
        if not system.exec.vector(Source.AUD0 + number).node:
            handler = interrupts.new_interrupt(
                system, system.rom.gate(Trap.AUDIO_INTERRUPT), number
            )
            interrupts.SetIntVector(system, Source.AUD0 + number, handler)


def _poke(system: System, number: int, register: int, value: int) -> None:
    address = Register.AUD0LCH + CHANNEL_REGISTERS * number + register
    system.machine.write_custom(address, value & 0xFFFF)


def _channels(system: System, mask: int) -> list[tuple[int, AudioChannel]]:
    return [(n, channel) for n, channel in enumerate(system.data.audio.channels) if mask >> n & 1]


def _owned(system: System, request: IOAudio) -> list[tuple[int, AudioChannel]]:
    """The request's channels that its key opens. Its unit is cut down to those."""
    asked = _channels(system, request.unit)
    owned = [(number, channel) for number, channel in asked if channel.key == request.key != 0]
    request.unit = sum(1 << number for number, _ in owned)
    request.error = OK if len(owned) == len(asked) else NO_ALLOCATION
    return owned


def _set_tone(system: System, number: int, request: IOAudio) -> None:
    _poke(system, number, PERIOD, request.period)
    _poke(system, number, VOLUME, request.volume)


def _point_at(system: System, number: int, request: IOAudio) -> None:
    _poke(system, number, LOCATION_HIGH, request.data >> 16)
    _poke(system, number, LOCATION_LOW, request.data)
    _poke(system, number, LENGTH, request.count >> 1)


def _silence(system: System, number: int, channel: AudioChannel) -> None:
    channel.is_playing = False
    system.machine.write_custom(Register.DMACON, 1 << number)
    for register in (Register.INTENA, Register.INTREQ):
        system.machine.write_custom(register, 1 << Source.AUD0 + number)


def _play(system: System, number: int, channel: AudioChannel) -> None:
    if channel.is_playing or channel.is_stopped or not channel.writes:
        return
    channel.is_playing, channel.cycles_begun = True, 0
    request = IOAudio(system, channel.writes[0])
    system.board.cycles += RESTART_CYCLES
    _point_at(system, number, request)
    if request.flags & WITH_PERVOL:
        _set_tone(system, number, request)
    system.machine.write_custom(Register.INTREQ, 1 << Source.AUD0 + number)
    system.machine.write_custom(Register.INTENA, SET | 1 << Source.AUD0 + number)
    system.machine.write_custom(Register.DMACON, SET | 1 << number)


@trap(Trap.AUDIO_INTERRUPT)
def cycle_begins(system: System, number: A1[int]) -> None:
    """Paula interrupts as it takes up a sample, so the next one can be set up meanwhile."""
    channel = system.data.audio.channels[number % CHANNELS]
    system.machine.write_custom(Register.INTREQ, 1 << Source.AUD0 + number % CHANNELS)
    while channel.cycle_waiters:
        requests.complete(system, channel.cycle_waiters.pop())
    if channel.writes and 0 < IOAudio(system, channel.writes[0]).cycles <= channel.cycles_begun:
        requests.complete(system, channel.writes.pop(0))
        channel.cycles_begun = 0
    if not channel.writes:
        _silence(system, number, channel)
        return
    request = IOAudio(system, channel.writes[0])
    if not channel.cycles_begun and request.flags & WITH_PERVOL:
        _set_tone(system, number, request)
    if not channel.cycles_begun and request.flags & WRITE_MESSAGE:
        ports.reply(system, request.write_message)
    channel.cycles_begun += 1
    _queue_next(system, number, channel)


def _queue_next(system: System, number: int, channel: AudioChannel) -> None:
    if channel.writes[1:] and IOAudio(system, channel.writes[0]).cycles == channel.cycles_begun > 0:
        _point_at(system, number, IOAudio(system, channel.writes[1]))


def _flush(system: System, number: int, channel: AudioChannel) -> None:
    if channel.is_playing:
        _silence(system, number, channel)
    for request in channel.writes + channel.cycle_waiters:
        requests.complete(system, request, IOError_.ABORTED)
    channel.writes, channel.cycle_waiters = [], []


def _try_allocation(system: System, request: IOAudio) -> bool:
    """Of the combinations that it lists, the one whose present users matter least."""
    audio = system.data.audio
    locked = sum(IOAudio(system, lock).unit for lock in audio.locks)
    choices = system.read(request.data, min(request.count, MOST_CHOICES)) or b"\0"

    def cost(mask: int) -> int:
        users = [channel.precedence for _, channel in _channels(system, mask) if channel.key]
        return 128 if mask & locked else max(users, default=-129)

    best = min(choices, key=cost)
    if cost(best) >= request.priority:
        return False
    if not request.key:
        request.key = audio.last_key = audio.last_key % 0x7FFF + 1
    request.unit = best & ALL_CHANNELS
    for number, channel in _channels(system, best):
        _flush(system, number, channel)
        channel.key, channel.precedence, channel.is_stopped = request.key, request.priority, False
    return True


def _serve_allocators(system: System) -> None:
    for request in list(system.data.audio.allocators):
        if _try_allocation(system, IOAudio(system, request)):
            system.data.audio.allocators.remove(request)
            requests.complete(system, request)


@AUDIO.call(OPEN)
def open_audio(system: System, request: A1[IOAudio]) -> None:
    request.set(key=0, unit=0)
    request.error = OK if _try_allocation(system, request) else ALLOCATION_FAILED


@AUDIO.call(CLOSE)
def close_audio(system: System, request: A1[IOAudio]) -> int:
    free(system, request)
    return 0


@AUDIO.command(ALLOCATE)
def allocate(system: System, request: IOAudio) -> Outcome:
    if _try_allocation(system, request):
        return OK
    request.unit = 0
    if request.flags & NO_WAIT:
        return ALLOCATION_FAILED
    system.data.audio.allocators.append(int(request))
    return PENDING


@AUDIO.command(FREE)
def free(system: System, request: IOAudio) -> int:
    for number, channel in _owned(system, request):
        _flush(system, number, channel)
        channel.key = 0
    for lock in [IOAudio(system, address) for address in system.data.audio.locks]:
        lock.unit &= ~request.unit
        if not lock.unit:
            system.data.audio.locks.remove(lock)
            requests.complete(system, lock)
    _serve_allocators(system)
    return request.error


@AUDIO.command(LOCK)
def lock(system: System, request: IOAudio) -> Outcome:
    if not _owned(system, request) or request.error:
        return request.error
    system.data.audio.locks.append(int(request))
    return PENDING


@AUDIO.command(SETPREC)
def set_precedence(system: System, request: IOAudio) -> int:
    for _, channel in _owned(system, request):
        channel.precedence = request.priority
    _serve_allocators(system)
    return request.error


@AUDIO.command(Command.WRITE)
def write(system: System, request: IOAudio) -> Outcome:
    for number, channel in _owned(system, request)[:1]:
        request.unit = 1 << number
        channel.writes.append(int(request))
        _play(system, number, channel)
        _queue_next(system, number, channel)
        return PENDING
    return NO_ALLOCATION


@AUDIO.command(Command.READ)
def ask_playing(system: System, request: IOAudio) -> int:
    playing = [write for _, channel in _owned(system, request)[:1] for write in channel.writes]
    request.data = playing[0] if playing else 0
    return request.error


@AUDIO.command(WAITCYCLE)
def wait_for_cycle(system: System, request: IOAudio) -> Outcome:
    for _, channel in _owned(system, request)[:1]:
        if channel.is_playing:
            channel.cycle_waiters.append(int(request))
            return PENDING
    return request.error


@AUDIO.command(PERVOL)
def set_period_and_volume(system: System, request: IOAudio) -> int:
    for number, _ in _owned(system, request):
        _set_tone(system, number, request)
    return request.error


@AUDIO.command(FINISH)
def finish(system: System, request: IOAudio) -> int:
    for number, channel in _owned(system, request):
        if channel.writes and channel.is_playing and request.flags & SYNC_CYCLE:
            IOAudio(system, channel.writes[0]).cycles = max(1, channel.cycles_begun)
            _queue_next(system, number, channel)
        elif channel.writes:
            _silence(system, number, channel)
            requests.complete(system, channel.writes.pop(0))
            _play(system, number, channel)
    return request.error


@AUDIO.command(Command.STOP, Command.START)
def stop_or_start(system: System, request: IOAudio) -> int:
    for number, channel in _owned(system, request):
        channel.is_stopped = request.command == Command.STOP
        if channel.is_stopped:
            _silence(system, number, channel)
        _play(system, number, channel)
    return request.error


@AUDIO.command(Command.FLUSH, Command.RESET)
def flush(system: System, request: IOAudio) -> int:
    for number, channel in _owned(system, request):
        _flush(system, number, channel)
        channel.is_stopped &= request.command != Command.RESET
    return request.error


@AUDIO.command(Command.CLEAR, Command.UPDATE)
def check_key(system: System, request: IOAudio) -> int:
    _owned(system, request)
    return request.error


@AUDIO.withdrawal
def withdraw(system: System, request: int) -> bool:
    audio = system.data.audio
    for number, channel in enumerate(audio.channels):
        if channel.writes[:1] == [request]:
            _silence(system, number, channel)
            channel.writes.pop(0)
            _play(system, number, channel)
            return True
    queues = [queue for c in audio.channels for queue in (c.writes, c.cycle_waiters)]
    return any(requests.taken_from(q, request) for q in (audio.allocators, audio.locks, *queues))
