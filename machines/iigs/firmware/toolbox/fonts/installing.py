"""Finding the font that best fits a request, and making it the port's."""

import enum

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Record, long, word
from machines.iigs.firmware.toolbox import dispatcher, quickdraw
from machines.iigs.firmware.toolbox.calls import CallError, Handle, Long, System, Word, tool
from machines.iigs.firmware.toolbox.fonts import library
from machines.iigs.firmware.toolbox.fonts.library import Error, Font, FontId, Fonts, Stats
from machines.iigs.firmware.toolbox.quickdraw import text, typefaces
from machines.iigs.firmware.toolbox.sets import ToolSet

NO_FAMILY = 0xFFFF
SYSTEM_ALIASES = (0, 1)
NO_SCALING = 0x0001


class Specs(enum.IntEnum):
    IN_MEMORY_ONLY = 0x01
    UNSCALED_ONLY = 0x02
    ANY_FAMILY = 0x04
    ANY_STYLE = 0x08
    ANY_SIZE = 0x10


class FontStats(Record):
    font_id = long()
    stats = word()


@tool(0x021B, cycles=20_000)
def fm_start_up(system: System, owner: Word, direct_page: Word) -> None:
    if dispatcher.is_started(system, ToolSet.FONT_MANAGER):
        raise CallError(Error.ALREADY_STARTED)


@tool(0x031B)
def fm_shut_down(system: System) -> None:
    text.set_sys_font(system, 0)
    for number, font in system.data(Fonts).by_id.items():
        is_ours = number != library.BUILT_IN.number and not font.stats & Stats.PROGRAMS_FONT
        if is_ours and heap.is_handle(system, font.handle):
            heap.dispose(system, font.handle)
    system.forget(Fonts)


def _wanted(system: System, number: int) -> FontId:
    wanted, standard = FontId.of(number), FontId.of(system.data(Fonts).system_id)
    if wanted.family == NO_FAMILY:
        raise CallError(Error.BAD_FAMILY)
    family = standard.family if wanted.family in SYSTEM_ALIASES else wanted.family
    return FontId(family, wanted.style, wanted.size or standard.size)


def _distance(wanted: FontId, candidate: FontId) -> tuple[int, ...]:
    """Sizes in the order in which they scale best; then the more of the style, the better."""
    sizes = (wanted.size, 2 * wanted.size, wanted.size / 2)
    rank = sizes.index(candidate.size) if candidate.size in sizes else len(sizes)
    is_smaller, gap = candidate.size < wanted.size, abs(candidate.size - wanted.size)
    return rank, is_smaller, gap, -candidate.style.bit_count()


def _best_fit(system: System, wanted: FontId, may_scale: bool) -> FontId:
    fonts = library.known(system)
    real = [FontId.of(n) for n, font in fonts.by_id.items() if not font.stats & Stats.SCALED]
    family = [each for each in real if each.family == wanted.family]
    usable = [each for each in family if not each.style & ~wanted.style] or family
    best = min(usable or [FontId.of(fonts.system_id)], key=lambda each: _distance(wanted, each))
    if best.size == wanted.size or not may_scale:
        return best
    scaled, source = best._replace(size=wanted.size), fonts.by_id[best.number]
    font = fonts.by_id.setdefault(scaled.number, Font(Stats.SCALED | Stats.NOT_ON_DISK))
    if (source.path or source.stats & Stats.PROGRAMS_FONT) and not library.is_loaded(system, font):
        typeface = typefaces.typeface_in(system, library.load(system, best))
        font.handle = heap.store(system, library.resized(typeface, wanted.size).pack())
    return scaled


def _make_current(system: System, font_id: FontId, asked: FontId) -> None:
    port = quickdraw.port(system)
    port.font, port.font_id = library.load(system, font_id), asked.number
    port.text_size, port.text_face = asked.size, asked.style


def _install(system: System, number: int, scaling: int) -> FontId:
    wanted = _wanted(system, number)
    best = _best_fit(system, wanted, not scaling & NO_SCALING)
    _make_current(system, best, wanted)
    return best


@tool(0x0E1B, cycles=4000)
def install_font(system: System, font_id: Long, scaling: Word) -> None:
    _install(system, font_id, scaling)


@tool(0x1C1B, cycles=4000)
def install_with_stats(system: System, font_id: Long, scaling: Word, result: FontStats) -> None:
    _report(system, _install(system, font_id, scaling), result)


@tool(0x131B, cycles=1500)
def load_sys_font(system: System) -> None:
    font_id = FontId.of(system.data(Fonts).system_id)
    _make_current(system, font_id, font_id)


@tool(0x181B, cycles=4000)
def fm_set_sys_font(system: System, font_id: Long) -> None:
    best = _best_fit(system, _wanted(system, font_id), may_scale=True)
    text.set_sys_font(system, library.load(system, best))
    system.data(Fonts).system_id = best.number


@tool(0x191B)
def fm_get_sys_fid(system: System) -> Long:
    return system.data(Fonts).system_id


@tool(0x1A1B)
def fm_get_cur_fid(system: System) -> Long:
    return quickdraw.port(system).font_id


@tool(0x141B, cycles=3000)
def add_font_var(system: System, font: Handle, specs: Word) -> None:
    """The font's own header says which it is."""
    fonts, typeface = library.known(system), typefaces.typeface_in(system, font)
    if typeface.family not in fonts.families:
        raise CallError(Error.FAMILY_NOT_FOUND)
    stats = Stats.IN_MEMORY | Stats.PROGRAMS_FONT | Stats.NOT_ON_DISK
    fonts.by_id[typeface.font_id] = Font(stats, font)


@tool(0x0F1B, cycles=1500)
def set_purge_stat(system: System, font_id: Long, stats: Word) -> None:
    """Only noted: fonts are too small to be worth purging."""
    fonts, number = library.known(system), _wanted(system, font_id).number
    if number not in fonts.by_id:
        raise CallError(Error.FONT_NOT_FOUND)
    font = fonts.by_id[number]
    if not font.stats & Stats.IN_MEMORY:
        raise CallError(Error.NOT_IN_MEMORY)
    if number == fonts.system_id and stats & Stats.PURGEABLE:
        raise CallError(Error.SYSTEM_FONT)
    font.stats = font.stats & ~Stats.PURGEABLE | stats & Stats.PURGEABLE


def _matching(system: System, number: int, specs: int) -> list[FontId]:
    wanted = _wanted(system, number & ~0xFFFF if specs & Specs.ANY_FAMILY else number)

    def matches(font_id: FontId, font: Font) -> bool:
        style = font_id.style | wanted.style if specs & Specs.ANY_STYLE else font_id.style
        return bool(
            (specs & Specs.ANY_FAMILY or font_id.family == wanted.family)
            and (specs & Specs.ANY_SIZE or font_id.size == wanted.size)
            and style == wanted.style
            and (font.stats & Stats.IN_MEMORY or not specs & Specs.IN_MEMORY_ONLY)
            and not (font.stats & Stats.SCALED and specs & Specs.UNSCALED_ONLY)
        )

    fonts = library.known(system).by_id.items()
    return sorted(FontId.of(n) for n, font in fonts if matches(FontId.of(n), font))


def _report(system: System, font_id: FontId, result: FontStats) -> None:
    fonts = library.known(system)
    is_programs = font_id.family in fonts.programs_families
    result.font_id = font_id.number
    result.stats = fonts.by_id[font_id.number].stats | is_programs * Stats.PROGRAMS_FAMILY


@tool(0x101B, cycles=3000)
def count_fonts(system: System, font_id: Long, specs: Word) -> Word:
    return len(_matching(system, font_id, specs))


@tool(0x111B, cycles=3000)
def find_font_stats(
    system: System, font_id: Long, specs: Word, position: Word, result: FontStats
) -> None:
    found = _matching(system, font_id, specs)
    if 0 < position <= len(found):
        _report(system, found[position - 1], result)
    else:
        result.font_id, result.stats = 0, Stats.NOT_FOUND


@tool(0x121B, cycles=4000)
def load_font(
    system: System, font_id: Long, specs: Word, position: Word, result: FontStats
) -> None:
    find_font_stats(system, font_id, specs, position, result)
    if not result.stats & Stats.NOT_FOUND:
        found = FontId.of(result.font_id)
        _make_current(system, found, found)
        _report(system, found, result)
