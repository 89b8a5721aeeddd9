"""Standard File's calls."""

from machines.formats.apple.prodos import LONGEST_NAME
from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.toolbox import resources
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Integer,
    Later,
    Long,
    PascalString,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.resources import Reference
from machines.iigs.firmware.toolbox.standard_file import browsing
from machines.iigs.firmware.toolbox.standard_file.session import (
    Preferences,
    Purpose,
    Session,
    begin,
)
from machines.iigs.firmware.toolbox.standard_file.templates import BAD_TEMPLATE

BAD_PROMPT, BAD_NAME = 0x1701, 0x1702
UNCHANGED = 0xFFFFFF
_ONLY_ASK = 2


def _prompt(system: System, how: int, reference: int) -> bytes:
    if how > Reference.RESOURCE:
        raise CallError(BAD_PROMPT)
    return system.pascal_string(
        resources.resolve(system, how, reference, ResourceType.PASCAL_STRING)
    )


@tool(0x0217)
def sf_start_up(system: System, user_id: Word, direct_page: Word) -> None:
    system.forget(Preferences)


@tool(0x0B17)
def sfp_get_file(
    system: System, x: Integer, y: Integer, prompt: PascalString, filter: Pointer, types: Pointer,
    template: Pointer, hook: Pointer, reply: Pointer,
) -> Later[None]:  # fmt: skip
    begin(system, Purpose.GET, reply, prompt, is_old=True, filter=filter, types=types, hook=hook)
    return browsing.run(system, x, y, template)


@tool(0x0917)
def sf_get_file(
    system: System, x: Integer, y: Integer, prompt: PascalString, filter: Pointer, types: Pointer,
    reply: Pointer,
) -> Later[None]:  # fmt: skip
    return sfp_get_file(system, x, y, prompt, filter, types, 0, 0, reply)


@tool(0x0C17)
def sfp_put_file(
    system: System, x: Integer, y: Integer, prompt: PascalString, name: PascalString, longest: Word,
    template: Pointer, hook: Pointer, reply: Pointer,
) -> Later[None]:  # fmt: skip
    longest = min(longest or LONGEST_NAME, LONGEST_NAME)
    begin(system, Purpose.PUT, reply, prompt, is_old=True, hook=hook, longest_name=longest)
    return browsing.run(system, x, y, template, name)


@tool(0x0A17)
def sf_put_file(
    system: System, x: Integer, y: Integer, prompt: PascalString, name: PascalString, longest: Word,
    reply: Pointer,
) -> Later[None]:  # fmt: skip
    return sfp_put_file(system, x, y, prompt, name, longest, 0, 0, reply)


@tool(0x1017)
def sfp_get_file2(
    system: System, x: Integer, y: Integer, draw: Pointer, how: Word, prompt: Long, filter: Pointer,
    types: Pointer, template: Pointer, hook: Pointer, reply: Pointer,
) -> Later[None]:  # fmt: skip
    text = _prompt(system, how, prompt)
    begin(system, Purpose.GET, reply, text, filter=filter, types=types, hook=hook, item_draw=draw)
    return browsing.run(system, x, y, template)


@tool(0x0E17)
def sf_get_file2(
    system: System, x: Integer, y: Integer, how: Word, prompt: Long, filter: Pointer,
    types: Pointer, reply: Pointer,
) -> Later[None]:  # fmt: skip
    return sfp_get_file2(system, x, y, 0, how, prompt, filter, types, 0, 0, reply)


@tool(0x1517)
def sfp_multi_get2(
    system: System, x: Integer, y: Integer, draw: Pointer, how: Word, prompt: Long, filter: Pointer,
    types: Pointer, template: Pointer, hook: Pointer, reply: Pointer,
) -> Later[None]:  # fmt: skip
    text, purpose = _prompt(system, how, prompt), Purpose.GET_SEVERAL
    begin(system, purpose, reply, text, filter=filter, types=types, hook=hook, item_draw=draw)
    return browsing.run(system, x, y, template)


@tool(0x1417)
def sf_multi_get2(
    system: System, x: Integer, y: Integer, how: Word, prompt: Long, filter: Pointer,
    types: Pointer, reply: Pointer,
) -> Later[None]:  # fmt: skip
    return sfp_multi_get2(system, x, y, 0, how, prompt, filter, types, 0, 0, reply)


@tool(0x1117)
def sfp_put_file2(
    system: System, x: Integer, y: Integer, draw: Pointer, how: Word, prompt: Long, name_how: Word,
    name: Long, template: Pointer, hook: Pointer, reply: Pointer,
) -> Later[None]:  # fmt: skip
    if name_how > Reference.RESOURCE:
        raise CallError(BAD_NAME)
    address = resources.resolve(system, name_how, name, ResourceType.C1_INPUT_STRING)
    session = begin(
        system, Purpose.PUT, reply, _prompt(system, how, prompt), hook=hook, item_draw=draw
    )
    return browsing.run(system, x, y, template, system.word_string(address)[: session.longest_name])


@tool(0x0F17)
def sf_put_file2(
    system: System, x: Integer, y: Integer, how: Word, prompt: Long, name_how: Word, name: Long,
    reply: Pointer,
) -> Later[None]:  # fmt: skip
    return sfp_put_file2(system, x, y, 0, how, prompt, name_how, name, 0, 0, reply)


@tool(0x0D17)
def sf_all_caps(system: System, in_capitals: bool) -> None:
    """Names are shown as the disk has them."""


@tool(0x1217)
def sf_show_invisible(system: System, shows: Word) -> Word:
    preferences = system.data(Preferences)
    old = preferences.shows_invisible
    preferences.shows_invisible = old if shows >= _ONLY_ASK else bool(shows)
    return int(old)


@tool(0x1317)
def sf_re_scan(system: System, filter: Pointer, types: Pointer) -> None:
    """From a hook. The list is made anew once that returns."""
    session = system.data(Session)
    if not session.dialog:
        raise CallError(BAD_TEMPLATE)
    session.filter = session.filter if filter == UNCHANGED else filter
    session.types = session.types if types == UNCHANGED else types
    session.needs_scan = True
