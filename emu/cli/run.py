"""`emu run`: headless, as fast as possible."""

import argparse
import contextlib
import hashlib
import json
import os
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from emu import messages, script
from emu.api import LONGEST_WAIT
from emu.cli import opening
from emu.cli.status import Status
from emu.files import host
from machines.core.board import NEVER
from machines.core.errors import BadUsage

if TYPE_CHECKING:
    from emu.linking import Lockstep
    from emu.plan import Plan
    from emu.session import Samples, Session, Stop

INPUT_HELP = {
    "press": "hold keys, as in 8:ctrl+c, for 0.15 s; 8:left:2 holds for 2 s",
    "type": r"type text; \n is Enter",
    "click": "click on a pixel of the screenshot",
    "insert": "change a disk; with no FILE, eject it",
}
OUTPUT_HELP = {
    "screenshot": "the last picture, as PNG",
    "wav": "the sound",
    "video": "a recording, as .gif or .mp4",
    "save-state": "the final state",
}


def declare(parser: argparse.ArgumentParser) -> None:
    opening.declare(parser)
    stops = parser.add_argument_group(
        "when to stop",
        "Times are emulated seconds since power-on. "
        f"With none: when the guest exits, or at {LONGEST_WAIT} s.",
    )
    stops.add_argument("--seconds", metavar="S", type=float)
    stops.add_argument("--frames", metavar="N", type=int)
    stops.add_argument("--until-text", metavar="TEXT", help="on screen or in the guest's output")
    group = parser.add_argument_group("input, each repeatable")
    for kind, text in INPUT_HELP.items():
        form = script.FORMS[kind][0]
        group.add_argument(
            f"--{kind}", metavar=form.split("[")[0], action="append", default=[], help=text
        )
    group = parser.add_argument_group("outputs, written on failure too")
    for name, text in OUTPUT_HELP.items():
        group.add_argument(f"--{name}", metavar="F", type=Path, help=text)
    group.add_argument(
        "--json", action="store_true", help="a summary in place of the guest's output"
    )


def _check(arguments: argparse.Namespace) -> None:
    """Find mistakes before anything is compiled or run."""
    if arguments.frames is not None and not 0 <= arguments.frames < 1 << 40:
        raise BadUsage("--frames takes a count from 0 up")
    for kind in INPUT_HELP:
        for line in getattr(arguments, kind):
            script.parse(kind, line)
    taken = {os.path.realpath(path) for path in (arguments.replay, arguments.record) if path}
    for name in OUTPUT_HELP:
        if not (path := getattr(arguments, name.replace("-", "_"))):
            continue
        if path.is_dir() or not path.parent.is_dir():
            raise BadUsage(f"--{name} can't write {path}; name a file in a folder that exists")
        # A state may be moved on in place.
        state = [arguments.state] if arguments.state and name != "save-state" else []
        read = [*arguments.files, *state]
        if (place := os.path.realpath(path)) in taken or any(
            opening.is_same_file(path, file) for file in read
        ):
            raise BadUsage(f"--{name} would overwrite {path}; name another file")
        taken.add(place)


def _end(session: "Session", arguments: argparse.Namespace) -> Fraction | int:
    if arguments.seconds is not None:
        return session.cycles_in(arguments.seconds)
    if arguments.frames is not None:
        return NEVER
    if session.playback and arguments.until_text is None:
        return session.playback.end
    return session.now + session.cycles_in(LONGEST_WAIT)


def _warn_if_past(session: "Session", arguments: argparse.Namespace) -> None:
    """It is easy to take the times as counted from a state."""
    for name, now in (("seconds", session.seconds), ("frames", session.frames)):
        if 0 < (getattr(arguments, name) or 0) < now - 0.001:
            messages.notify(f"--{name} counts from power-on, and the state is already at {now:g}")


def _run(
    session: "Session | Lockstep", until: Fraction | int, arguments: argparse.Namespace
) -> "Stop":
    from emu import recording

    with contextlib.ExitStack() as files:
        wav = arguments.wav and files.enter_context(
            contextlib.closing(recording.WavFile(arguments.wav))
        )
        video = arguments.video and recording.video_file(arguments.video, session)
        if video:
            files.callback(video.close)

        def add_sound(samples: "Samples") -> None:
            for file in filter(None, (wav, video)):
                file.add_sound(samples)

        return session.run(
            until,
            NEVER if arguments.frames is None else arguments.frames,
            arguments.until_text,
            add_sound if wav or video else None,
            video.add_frame if video else None,
        )


def _write_outputs(session: "Session", arguments: argparse.Namespace) -> None:
    if arguments.screenshot:
        from emu.recording import png

        host.write_atomically(arguments.screenshot, png(session.screen()))
    if arguments.save_state:
        from emu import states

        host.write_atomically(arguments.save_state, states.save(session))


def _summary(session: "Session", stop: "Stop") -> dict[str, Any]:
    machine = session.machine
    return {
        "machine": session.plan.model.name,
        "stop": stop,
        "exit_code": machine.status.exit_code,
        "seconds": round(session.seconds, 4),
        "frames": session.board.frames,
        "cycles": machine.cpu_cycles,
        "text": machine.text(),
        "output": machine.output.getvalue(),
        "screen_sha256": hashlib.sha256(session.screen().data).hexdigest(),
        "unimplemented": machine.status.unimplemented,
    }


def _status(session: "Session", stop: "Stop", arguments: argparse.Namespace) -> Status:
    status, text = session.machine.status, arguments.until_text
    is_timed = arguments.seconds is not None or arguments.frames is not None or session.playback
    if stop == "fault":
        messages.notify(f"stopped {status.fault}")
        return Status.FAULT
    if session.playback and session.playback.divergence:
        return Status.FAILED
    if status.exit_code:
        messages.notify(f"the guest exited with code {status.exit_code}")
        return Status.FAILED
    if stop == "exit" and text is not None:
        messages.notify(f"the guest exited without showing {text!r}")
        return Status.FAILED
    if stop == "time" and (text is not None or not is_timed):
        awaited = "the guest didn't exit" if text is None else f"{text!r} didn't appear"
        messages.notify(f"{awaited} within {session.seconds:.6g} s; --seconds sets the time")
        return Status.TIMED_OUT
    return Status.OK


def _run_linked(plan: "Plan", arguments: argparse.Namespace) -> Status:
    """Every machine gets the input. The output is the first's, and the picture shows them all."""
    from emu.linking import Lockstep
    from emu.recording import png

    if arguments.save_state:
        raise BadUsage("a state is of one machine; leave out --players")
    with contextlib.closing(Lockstep(plan, arguments.players)) as linked:
        first = linked.sessions[0]
        linked.join()
        for session in linked.sessions:
            script.schedule(session, {kind: getattr(arguments, kind) for kind in INPUT_HELP})
        if not arguments.json:
            first.on_slice.append(messages.OutputEcho(first.machine.output))
        try:
            stop = _run(linked, _end(first, arguments), arguments)
        finally:
            if arguments.screenshot:
                host.write_atomically(arguments.screenshot, png(linked.screen()))
        if arguments.json:
            players = [_summary(session, stop) for session in linked.sessions]
            print(json.dumps(players[0] | {"players": players}, indent=2))
        return _status(linked.telling_session, stop, arguments)


def main(arguments: argparse.Namespace) -> Status:
    _check(arguments)
    launch = opening.launch_of(arguments)
    plan = launch.plan()
    if launch.players != 1:
        return _run_linked(plan, arguments)
    from emu.session import Session

    with contextlib.closing(Session(plan)) as session:
        launch.prepare(session)
        _warn_if_past(session, arguments)
        script.schedule(session, {kind: getattr(arguments, kind) for kind in INPUT_HELP})
        if not arguments.json:
            session.on_slice.append(messages.OutputEcho(session.machine.output))
        try:
            stop = _run(session, _end(session, arguments), arguments)
            if session.playback:
                session.playback.finish()
        except KeyboardInterrupt:
            session.redraw(frozen=True)
            raise
        finally:
            _write_outputs(session, arguments)
        if arguments.json:
            print(json.dumps(_summary(session, stop), indent=2))
        return _status(session, stop, arguments)
