"""Real-time play in the window: underruns, how far the sound lags, and the share of a core.

    python -m benchmarks.window wanderer --machine amiga --seconds 300

It needs a display and a sound device; SDL_AUDIODRIVER=dummy stands in for the latter.
"""

import argparse
import contextlib
import statistics
import time

from emu.launch import Launch
from emu.session import Samples
from emu.window.app import App

SETTLING_SECONDS = 3
KEYS = ("space", "right", "down", "left", "up")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--machine")
    parser.add_argument("--seconds", type=float, default=300)
    arguments = parser.parse_args()
    with contextlib.closing(App()) as app:
        app.start(Launch((arguments.file,), arguments.machine))
        assert app.player
        game = app.player.game
        game.settings.fast_loading = False
        while game.session.seconds < SETTLING_SECONDS:
            app.step()
        for second in range(int(arguments.seconds)):
            game.session.press(KEYS[second % len(KEYS)], at=SETTLING_SECONDS + second)
        underruns, lags = app.speaker.underruns, []
        play = app.speaker.play

        def play_and_note(samples: Samples) -> None:
            play(samples)
            lags.append(1000 * (app.speaker.excess + app.speaker.target))

        app.speaker.play = play_and_note
        started, spent = time.perf_counter(), time.process_time()
        while time.perf_counter() < started + arguments.seconds:
            app.step()
        share = (time.process_time() - spent) / arguments.seconds
        tenth = len(lags) // 10
        first, last = statistics.mean(lags[:tenth]), statistics.mean(lags[-tenth:])
        print(f"{app.speaker.underruns - underruns} underruns, {share:.0%} of a core")
        print(f"sound queued after a frame: {first:.1f} ms at first, {last:.1f} ms at last")


if __name__ == "__main__":
    main()
