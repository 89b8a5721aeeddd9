"""The blitter. It takes or leaves each slot as the chip does, and works a word at a time."""

from machines.amiga.agnus.beam import is_ecs
from machines.amiga.agnus.state import Blitter, Channel, Stage
from machines.amiga.memory import dma_read, dma_write, with_half
from machines.amiga.paula import interrupts
from machines.amiga.registers import Bltcon0, Bltcon1, Dma, Interrupt, Register
from machines.amiga.state import Amiga
from machines.core.jit import compiled, inline
from machines.cpu.m68000.state import WORD, signed

# Patterns of slots: see `Blitter.pattern`.
EMPTY = 0b1
STARTING = 0b1_000
FINISHING, FINISHING_WITH_WRITE = 0b1_00, 0b1_10
LINE, LINE_WITHOUT_C = 0b1_1010, 0b1_0000
FILL = Bltcon1.IFE | Bltcon1.EFE
SHIFT = 12  # the place of the shift count in both control registers


@inline
def _word_pattern(blitter: Blitter) -> int:
    """A's slot passes whether it is used or not. The others come only as needed."""
    con0 = blitter.con0
    if blitter.con1 & Bltcon1.LINE:
        return LINE if con0 & Bltcon0.USEC else LINE_WITHOUT_C
    reads_c, writes = con0 & Bltcon0.USEC != 0, con0 & Bltcon0.USED != 0
    taken = (con0 & Bltcon0.USEB != 0) + reads_c + writes
    idles = not reads_c and (not writes or blitter.con1 & FILL != 0)
    return 2 << taken + idles | (2 << taken) - 2 | (con0 & Bltcon0.USEA != 0)


@inline
def _choose(chooser: int, if_set: int, if_clear: int) -> int:
    return if_clear ^ chooser & (if_set ^ if_clear)


@inline
def _by_c(terms: int, c: int) -> int:
    return _choose(c, -(terms >> 1 & 1), -(terms & 1))


@inline
def minterm(terms: int, a: int, b: int, c: int) -> int:
    with_a = _choose(b, _by_c(terms >> 6, c), _by_c(terms >> 4, c))
    return _choose(a, with_a, _choose(b, _by_c(terms >> 2, c), _by_c(terms, c))) & 0xFFFF


@inline
def _shifted(channel: Channel, word: int, control: int, descending: bool) -> int:
    previous, channel.previous, count = channel.previous, word, control >> SHIFT & 15
    if descending:
        return (word << 16 | previous) >> 16 - count & 0xFFFF
    return (previous << 16 | word) >> count & 0xFFFF


@inline
def _filled(blitter: Blitter, word: int) -> int:
    inside = word ^ word << 1  # each bit becomes the parity of itself and those to its right
    inside ^= inside << 2
    inside ^= inside << 4
    inside = (inside ^ inside << 8 ^ 0xFFFF * blitter.carry) & 0xFFFF
    blitter.carry = inside >> 15 != 0
    return inside if blitter.con1 & Bltcon1.EFE else inside | word


@inline
def _next_address(channel: Channel, direction: int, ends_row: bool) -> int:
    address = channel.pointer
    channel.pointer += direction * (2 + channel.modulo if ends_row else 2)
    return address


@inline
def _write_held(m: Amiga) -> None:
    if m.blitter.is_holding:
        m.blitter.is_holding = False
        dma_write(m, m.blitter.held_address, m.blitter.d.data)


@inline
def _copy_word(m: Amiga) -> None:
    blitter = m.blitter
    con0, con1 = blitter.con0, blitter.con1
    descending, ends_row = con1 & Bltcon1.DESC != 0, blitter.column >= blitter.width - 1
    direction, mask = -1 if descending else 1, blitter.last_mask if ends_row else 0xFFFF
    if blitter.column == 0:
        mask &= blitter.first_mask
        blitter.carry = con1 & Bltcon1.FCI != 0
    if con0 & Bltcon0.USEA:
        blitter.a.data = dma_read(m, _next_address(blitter.a, direction, ends_row))
    if con0 & Bltcon0.USEB:
        blitter.b.data = dma_read(m, _next_address(blitter.b, direction, ends_row))
        blitter.b_shifted = _shifted(blitter.b, blitter.b.data, con1, descending)
    if con0 & Bltcon0.USEC:
        blitter.c.data = dma_read(m, _next_address(blitter.c, direction, ends_row))
    _write_held(m)
    a = _shifted(blitter.a, blitter.a.data & mask, con0, descending)
    result = minterm(con0, a, blitter.b_shifted, blitter.c.data)
    blitter.d.data = result = _filled(blitter, result) if con1 & FILL else result
    blitter.nonzero |= result != 0
    if con0 & Bltcon0.USED:
        blitter.is_holding = True
        blitter.held_address = _next_address(blitter.d, direction, ends_row)
    blitter.column = 0 if ends_row else blitter.column + 1
    blitter.rows_left -= ends_row


@inline
def _move_pen(blitter: Blitter, vertically: bool, backwards: bool) -> None:
    direction = -1 if backwards else 1
    if vertically:
        blitter.c.pointer += direction * blitter.c.modulo
        blitter.carry = False
    else:
        place = (blitter.con0 >> SHIFT) + direction
        blitter.c.pointer += 2 * (place >> 4)
        blitter.con0 = (place & 15) << SHIFT | blitter.con0 & (1 << SHIFT) - 1


@compiled
def _draw_dot(m: Amiga) -> None:
    """A's pointer is the line's error term, B its texture, and C the picture drawn into."""
    blitter = m.blitter
    con0, con1 = blitter.con0, blitter.con1
    if con0 & Bltcon0.USEC:
        blitter.c.data = dma_read(m, blitter.c.pointer)
    pen = (blitter.a.data & blitter.first_mask) >> (con0 >> SHIFT & 15)
    texture = -(blitter.b.data >> (con1 >> SHIFT & 15) & 1)
    result = minterm(con0, pen, texture, blitter.c.data)
    if con0 & Bltcon0.USEC and not (con1 & Bltcon1.SING and blitter.carry):
        dma_write(m, blitter.d.pointer, result)
    blitter.nonzero |= result != 0
    blitter.carry = True
    if not con1 & Bltcon1.SIGN:
        _move_pen(blitter, con1 & Bltcon1.SUD != 0, con1 & Bltcon1.SUL != 0)
    _move_pen(blitter, con1 & Bltcon1.SUD == 0, con1 & Bltcon1.AUL != 0)
    if con0 & Bltcon0.USEA:
        blitter.a.pointer += blitter.b.modulo if con1 & Bltcon1.SIGN else blitter.a.modulo
    sign = Bltcon1.SIGN if blitter.a.pointer & 0x8000 else 0
    blitter.con1 = con1 - (1 << SHIFT) & 0xFFFF & ~Bltcon1.SIGN | sign
    blitter.d.pointer = blitter.c.pointer
    blitter.rows_left -= 1


@compiled
def end_pattern(m: Amiga, h: int) -> None:
    """The slots of one word have passed, with slot `h`."""
    blitter = m.blitter
    if blitter.stage == Stage.WORKING:
        if blitter.con1 & Bltcon1.LINE:
            _draw_dot(m)
        else:
            _copy_word(m)
        if blitter.rows_left > 0:
            blitter.pattern = blitter.word_pattern
        else:
            blitter.stage = Stage.FINISHING
            blitter.pattern = FINISHING_WITH_WRITE if blitter.is_holding else FINISHING
    elif blitter.stage == Stage.STARTING:
        blitter.stage, blitter.pattern = Stage.WORKING, blitter.word_pattern
    else:
        _write_held(m)
        blitter.stage, blitter.running = Stage.IDLE, False
        interrupts.request(m, Interrupt.BLIT, m.agnus.line_start + 2 * h)


@inline
def step(m: Amiga, h: int) -> bool:
    """Pass a slot that no other DMA has. Returns whether the blitter took it."""
    pattern = m.blitter.pattern
    m.blitter.pattern = pattern >> 1
    if pattern >> 1 <= EMPTY:
        end_pattern(m, h)
    return pattern & 1 != 0


@inline
def least_slots_left(blitter: Blitter) -> int:
    """A word takes at least two."""
    words = blitter.rows_left - 1
    if not blitter.con1 & Bltcon1.LINE:
        words = words * blitter.width + max(blitter.width - blitter.column - 1, 0)
    return 2 * max(words, 0)


@inline
def follow_dmacon(m: Amiga) -> None:
    m.blitter.running = m.blitter.stage != Stage.IDLE and m.agnus.channels & Dma.BLTEN != 0


@inline
def _start(m: Amiga, width: int) -> None:
    blitter = m.blitter
    _write_held(m)
    blitter.width, blitter.column, blitter.rows_left = width, 0, blitter.height
    blitter.a.previous = blitter.b.previous = 0
    blitter.nonzero = blitter.carry = False
    blitter.stage, blitter.pattern = Stage.STARTING, STARTING
    follow_dmacon(m)
    m.deadline = 0


@inline
def _channel(blitter: Blitter, number: int) -> Channel:
    if number & 2:
        return blitter.d if number & 1 else blitter.a
    return blitter.b if number & 1 else blitter.c


@inline
def _write_big_blit(m: Amiga, register: int, value: int) -> None:
    blitter = m.blitter
    if register == Register.BLTCON0L:
        blitter.con0 = blitter.con0 & ~Bltcon0.LF | value & Bltcon0.LF
    elif register == Register.BLTSIZV:
        blitter.height = value & 0x7FFF or 0x8000
    else:
        _start(m, value & 0x7FF or 0x800)


@compiled
def write(m: Amiga, register: int, value: int) -> None:
    blitter = m.blitter
    if register <= Register.BLTCON1:
        if register == Register.BLTCON0:
            blitter.con0 = value
        else:
            blitter.con1 = value
        blitter.word_pattern = _word_pattern(blitter)
        m.deadline = 0 if blitter.running else m.deadline
    elif register == Register.BLTAFWM:
        blitter.first_mask = value
    elif register == Register.BLTALWM:
        blitter.last_mask = value
    elif register <= Register.BLTDPTL:
        channel = _channel(blitter, register - Register.BLTCPTH >> 2)
        channel.pointer = with_half(channel.pointer, register, value)
    elif register == Register.BLTSIZE:
        blitter.height, blitter.word_pattern = value >> 6 or 1024, _word_pattern(blitter)
        _start(m, value & 63 or 64)
    elif register <= Register.BLTSIZH:
        if is_ecs(m):
            _write_big_blit(m, register, value)
    elif register <= Register.BLTDMOD:
        _channel(blitter, register >> 1).modulo = signed(value & 0xFFFE, WORD)
    elif Register.BLTCDAT <= register <= Register.BLTADAT:
        _channel(blitter, register >> 1).data = value
        if register == Register.BLTBDAT:  # B is shifted as it is loaded, not as it is used
            descending = blitter.con1 & Bltcon1.DESC != 0
            blitter.b_shifted = _shifted(blitter.b, value, blitter.con1, descending)
