"""Sound output: PortAudio, else pygame's mixer, else silence."""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import pygame

from emu.session import Samples
from machines.core.sound import SAMPLE_RATE

BYTES_PER_SAMPLE = 4
BYTES_PER_SECOND = SAMPLE_RATE * BYTES_PER_SAMPLE
DEVICE_BLOCK = 256
MIXER_CHUNK = 2 * DEVICE_BLOCK
MIXER_PATIENCE = 0.05  # seconds
# What waits here just after a frame is added. With the device's own buffer that stays under 60 ms.
TARGET_SECONDS = 0.046
MIXER_TARGET_SECONDS = 0.038  # the mixer holds up to two chunks more
MOST_SECONDS = 0.15
# How much of the queue's error each frame's pace corrects: little, for even frames. The rest of
# the correction learns how far the device's clock is off, and is critically damped.
CORRECTION = 0.05
LEARNING = CORRECTION**2 / 4
MOST_LEARNED = 0.005  # seconds a frame

_PORTAUDIO_PROBE = (
    f"import sounddevice as s; s.RawOutputStream({SAMPLE_RATE}, channels=2, dtype='int16').close()"
)
_MIXER_PROBE = f"import pygame; pygame.mixer.init({SAMPLE_RATE}, -16, 2)"


def _works(probe: str) -> bool:
    """Tried in another process, since ALSA prints pages without a card, and aborts if broken."""
    try:
        subprocess.run(
            [sys.executable, "-P", "-c", probe], check=True, capture_output=True, timeout=5
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True


class Speaker:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self.underruns = 0
        self.target = TARGET_SECONDS
        self._queue = bytearray()
        self._lock = threading.Lock()
        self._is_playing = False
        self._learned = 0.0
        self._stream: Any = None
        self._mixer: threading.Thread | None = None
        self._is_closing = False
        self._notify = notify
        self._opener = threading.Thread(target=self._open, daemon=True)
        self._opener.start()

    def _open(self) -> None:
        if not (self._open_portaudio() or self._open_mixer()):
            self._notify("there is no sound device; playing in silence")

    def _open_portaudio(self) -> bool:
        def fill(buffer: Any, count: int, *_: object) -> None:
            buffer[:] = self._take(count)

        if not _works(_PORTAUDIO_PROBE):
            return False
        try:
            import sounddevice

            stream = sounddevice.RawOutputStream(
                SAMPLE_RATE, DEVICE_BLOCK, channels=2, dtype="int16", latency="low", callback=fill
            )
            stream.start()
        except Exception:  # PortAudio's own error class exists only if the import works
            return False
        self._stream = stream
        return True

    def _open_mixer(self) -> bool:
        if not _works(_MIXER_PROBE):
            return False
        try:
            pygame.mixer.init(SAMPLE_RATE, -16, 2, DEVICE_BLOCK, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return False
        # The feeder has one chunk's time to get its turn, and needs several turns for each.
        sys.setswitchinterval(0.001)
        self.target = MIXER_TARGET_SECONDS
        self._mixer = threading.Thread(target=self._feed_mixer, daemon=True)
        self._mixer.start()
        return True

    def _feed_mixer(self) -> None:
        channel, fed_at = pygame.mixer.Channel(0), time.monotonic()
        while not self._is_closing:
            # If a sound ends while pygame is still starting it, its queue never moves again.
            is_stalled = time.monotonic() - fed_at > MIXER_PATIENCE
            if channel.get_queue() is not None and not is_stalled:
                time.sleep(0.002)
                continue
            self.underruns += self._is_playing and (is_stalled or channel.get_sound() is None)
            feed = channel.play if is_stalled else channel.queue
            feed(pygame.mixer.Sound(buffer=self._take(MIXER_CHUNK)))
            fed_at = time.monotonic()

    def _take(self, count: int) -> bytes:
        size = count * BYTES_PER_SAMPLE
        with self._lock:
            taken = bytes(self._queue[:size]) if self._is_playing else b""
            del self._queue[: len(taken)]
            if self._is_playing and len(taken) < size:
                self._is_playing = False
                self.underruns += 1
        return taken.ljust(size, b"\0")

    @property
    def excess(self) -> float:
        """Seconds that wait beyond the target."""
        is_open = self._stream or self._mixer
        return (
            len(self._queue) / BYTES_PER_SECOND - self.target if is_open and self._is_playing else 0
        )

    def delay(self) -> float:
        """Seconds to put the next frame off by, asked once after each, so that nothing drifts."""
        excess = self.excess
        self._learned = max(-MOST_LEARNED, min(self._learned + LEARNING * excess, MOST_LEARNED))
        return CORRECTION * excess + self._learned

    def play(self, samples: Samples) -> None:
        with self._lock:
            self._queue += samples.tobytes()
            seconds = len(self._queue) / BYTES_PER_SECOND
            if seconds > MOST_SECONDS or (seconds > self.target and not self._is_playing):
                del self._queue[: -round(self.target * SAMPLE_RATE) * BYTES_PER_SAMPLE]
                self._is_playing = bool(self._stream or self._mixer)

    def pause(self) -> None:
        with self._lock:
            self._is_playing = False
            self._queue.clear()

    def close(self) -> None:
        self._opener.join()
        self._is_closing = True
        if self._mixer:
            self._mixer.join()
        if self._stream:
            with contextlib.suppress(Exception):  # the device may have been unplugged
                self._stream.close()
