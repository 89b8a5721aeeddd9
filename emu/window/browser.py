"""A menu page that picks one of the host's files."""

import functools
from collections.abc import Callable
from pathlib import Path

from emu.window.menu import Item, Page


def browser(title: str, folder: Path, pick: Callable[[Path], None]) -> Page:
    def enter(path: Path) -> None:
        try:
            paths = [(not inner.is_dir(), inner) for inner in path.iterdir()]
        except OSError:
            paths = []
        items[:] = [Item("..", functools.partial(enter, path.parent), "up")]
        for is_file, inner in sorted(paths, key=lambda entry: (entry[0], entry[1].name.lower())):
            if not inner.name.startswith("."):
                action = functools.partial(pick if is_file else enter, inner)
                items.append(Item(inner.name, action, "" if is_file else "folder"))
        page.title, page.selected = f"{title}: {path.name or path}", 0

    items: list[Item] = []
    page = Page(title, lambda: items)
    enter(folder.resolve())
    return page
