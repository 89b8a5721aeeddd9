"""Screenshots, sound and video as files."""

import io
import wave
from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from emu.files import host
from emu.session import Samples
from machines.core.errors import BadFile, BadUsage
from machines.core.sound import SAMPLE_RATE

GIF_STEP = 20  # milliseconds: players slow shorter delays down
MP4_HEIGHT = 720
MP4_TIME_BASE = Fraction(1, SAMPLE_RATE)


class Filmed(Protocol):
    """A session, or several that are linked."""

    @property
    def seconds(self) -> float: ...
    @property
    def aspect(self) -> float: ...
    def screen(self) -> NDArray[np.uint8]: ...


def png(screen: NDArray[np.uint8]) -> bytes:
    from PIL import Image

    buffer = io.BytesIO()
    Image.fromarray(screen).save(buffer, "PNG")
    return buffer.getvalue()


class WavFile:
    def __init__(self, path: Path) -> None:
        try:
            self._file = path.open("wb")
        except OSError as error:
            raise BadFile(f"{path} can't be written: {error.strerror}") from None
        self._wave = wave.Wave_write(self._file)
        self._wave.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))

    def add_sound(self, samples: Samples) -> None:
        self._wave.writeframesraw(samples.tobytes())

    def close(self) -> None:
        with self._file:
            self._wave.close()


class GifFile:
    """Frames are kept as palette images until `close`; one that repeats only lasts longer."""

    def __init__(self, path: Path, session: Filmed) -> None:
        self._path, self._session = path, session
        self._frames: list[Any] = []
        self._starts: list[int] = []
        self._last = np.zeros(0, np.uint8)
        self._elapsed, self._seen = 0.0, session.seconds

    def add_sound(self, samples: Samples) -> None:
        """A GIF is silent."""

    def _milliseconds(self) -> int:
        self._elapsed += abs(self._session.seconds - self._seen)  # a rewind is filmed too
        self._seen = self._session.seconds
        return round(self._elapsed * 1000 / GIF_STEP) * GIF_STEP

    def add_frame(self) -> None:
        from PIL import Image

        start, screen = self._milliseconds(), self._session.screen()
        if not np.array_equal(screen, self._last) and start not in self._starts[-1:]:
            self._last = screen
            self._frames.append(Image.fromarray(screen).quantize(dither=Image.Dither.NONE))
            self._starts.append(start)

    def close(self) -> None:
        from PIL import Image

        self.add_frame()
        ends = [*self._starts[1:], self._milliseconds() + GIF_STEP]
        width, height = map(max, zip(*(frame.size for frame in self._frames), strict=True))
        # Whole multiples keep the pixels sharp, and bring wide modes near their true shape.
        size = width, height * max(1, round(width / self._session.aspect / height))
        first, *rest = (frame.resize(size, Image.Resampling.NEAREST) for frame in self._frames)
        durations = [end - start for start, end in zip(self._starts, ends, strict=True)]
        buffer = io.BytesIO()
        first.save(buffer, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        host.write_atomically(self._path, buffer.getvalue())


class Mp4File:
    def __init__(self, path: Path, session: Filmed) -> None:
        try:
            import av
        except ImportError:
            raise BadUsage('MP4 needs the "mp4" extra: pip install ".[mp4]"; or use .gif') from None
        try:
            self._file = path.open("wb")
        except OSError as error:
            raise BadFile(f"{path} can't be written: {error.strerror}") from None
        self._av: Any = av
        self._session = session
        self._container = self._av.open(self._file, "w", format="mp4")
        self._video = self._container.add_stream("h264", 60, options={"preset": "veryfast"})
        self._video.height = MP4_HEIGHT
        self._video.width = round(MP4_HEIGHT * session.aspect / 2) * 2
        self._video.codec_context.time_base = MP4_TIME_BASE
        self._audio = self._container.add_stream("aac", SAMPLE_RATE, layout="stereo")
        self._samples = 0  # the sound is the clock, so the picture can't drift from it
        self._last_frame = -1

    def add_sound(self, samples: Samples) -> None:
        if len(samples):
            frame = self._av.AudioFrame.from_ndarray(samples.reshape(1, -1), "s16", "stereo")
            frame.sample_rate, frame.pts, frame.time_base = (
                SAMPLE_RATE,
                self._samples,
                MP4_TIME_BASE,
            )
            self._container.mux(self._audio.encode(frame))
            self._samples += len(samples)

    def add_frame(self) -> None:
        if self._samples > self._last_frame:
            frame = self._av.VideoFrame.from_ndarray(self._session.screen(), "rgb24")
            frame = frame.reformat(self._video.width, MP4_HEIGHT, "yuv420p", interpolation="POINT")
            frame.pts = self._last_frame = self._samples
            frame.time_base = MP4_TIME_BASE
            self._container.mux(self._video.encode(frame))

    def close(self) -> None:
        self.add_frame()
        with self._file, self._container:
            for stream in (self._video, self._audio):
                self._container.mux(stream.encode())


def video_file(path: Path, session: Filmed) -> GifFile | Mp4File:
    match path.suffix.lower():
        case ".gif":
            return GifFile(path, session)
        case ".mp4":
            return Mp4File(path, session)
    raise BadUsage(f"{path} must end in .gif or .mp4")
