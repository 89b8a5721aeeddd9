"""`emu saves`: where a game's saves are, and its changed disk as an ordinary file."""

import argparse
import contextlib
import io
import zipfile
from pathlib import Path

from emu import messages, saves, settings
from emu.cli import opening
from emu.cli.status import Status
from emu.files import host
from emu.plan import Plan, make_plan
from machines.core.errors import BadUsage, ChoiceNeeded
from machines.core.media import Disk, Medium, Shelf
from machines.core.model import Setup


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    opening.declare_detection(parser)
    parser.add_argument(
        "--export",
        metavar="F",
        type=Path,
        help="write the changed disk or battery RAM; for a folder, a zip of the changed files",
    )


def _media(plan: Plan) -> list[Medium]:
    """Only the machine knows which media a file stands for, so one is built but never run."""
    shelf = Shelf(lambda medium: medium.replace_changes(saves.read_overlay(medium)))
    with contextlib.suppress(ChoiceNeeded):
        plan.model.build(Setup(plan.files, plan.options, shelf, plan.program, "", plan.firmware))
    # What was opened comes before battery RAM and the like, and so gets the export's own name.
    names = {file.name for file in plan.files}
    return sorted(shelf.media.values(), key=lambda medium: medium.name not in names)


def _exported(medium: Medium) -> bytes:
    if isinstance(medium, Disk):
        return medium.file()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in sorted(medium.changes.items()):
            if content is not None:
                archive.writestr(path, content)
    return buffer.getvalue()


def _export(media: list[Medium], path: Path) -> None:
    """Further media go beside the first, as NAME-2 and so on."""
    for number, medium in enumerate(media, 1):
        target = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        if number > 1 and target.exists():
            raise BadUsage(f"{target} exists; move it away, or export under another name")
        host.write_atomically(target, _exported(medium))
        print(messages.printable(f"{medium.name}: exported to {target}"))


def main(arguments: argparse.Namespace) -> Status:
    chosen = opening.chosen_options(arguments)
    try:
        plan = make_plan([arguments.file], arguments.machine, arguments.program, chosen=chosen)
    except ChoiceNeeded as choice:
        if choice.option != "program":
            raise
        plan = make_plan([arguments.file], arguments.machine, choice.choices[0], chosen=chosen)
    media = _media(plan)
    if arguments.export:
        changed = [medium for medium in media if medium.changes]
        if opening.is_same_file(arguments.export, arguments.file):
            raise BadUsage(f"--export would overwrite {arguments.file}; name another file")
        if not changed:
            raise BadUsage(f"{arguments.file} has saved nothing yet, so there is nothing to export")
        _export(changed, arguments.export)
        return Status.OK
    folder = settings.game_folder(plan)
    lines = [
        f"{m.name}: {saves.overlay_path(m)}" + " (nothing saved yet)" * (not m.changes)
        for m in media
    ]
    lines.append(f"states and settings: {folder}" + " (none yet)" * (not folder.is_dir()))
    print("\n".join(map(messages.printable, lines)))
    return Status.OK
