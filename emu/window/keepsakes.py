"""What a player keeps: state slots, screenshots and recordings."""

import datetime
import functools
import io
import itertools
from pathlib import Path

import platformdirs
import pygame

from emu import recording, settings, states
from emu.files import host
from emu.plan import Plan
from emu.session import Samples, Session
from emu.window.monitor import thumbnail
from machines.core.errors import BadUsage
from machines.core.files import LARGEST_ARCHIVE

SLOTS = range(1, 10)


@functools.lru_cache(64)
def _picture(path: Path, modified: float) -> pygame.Surface | None:
    try:
        picture = pygame.image.load(path)
    except (pygame.error, OSError):
        return None
    true_colour = pygame.Surface(picture.get_size(), depth=32)
    true_colour.blit(picture)
    return true_colour


def picture_at(path: Path) -> pygame.Surface | None:
    return _picture(path, path.stat().st_mtime) if path.is_file() else None


def save_thumbnail(session: Session, path: Path) -> None:
    buffer = io.BytesIO()
    pygame.image.save(thumbnail(session.screen(), session.machine.aspect), buffer, "png")
    path.parent.mkdir(parents=True, exist_ok=True)
    host.write_atomically(path, buffer.getvalue())


class Slot:
    def __init__(self, session: Session, number: int) -> None:
        self._session = session
        self.number = number
        self.path = settings.game_folder(session.plan) / f"slot-{number}.state"

    @property
    def saved_at(self) -> str:
        if not self.path.is_file():
            return "empty"
        return f"{datetime.datetime.fromtimestamp(self.path.stat().st_mtime):%d %b %Y, %H:%M}"

    def picture(self) -> pygame.Surface | None:
        return picture_at(self.path.with_suffix(".png"))

    def save(self) -> None:
        save_thumbnail(self._session, self.path.with_suffix(".png"))
        host.write_atomically(self.path, states.save(self._session))

    def load(self) -> None:
        if not self.path.is_file():
            raise BadUsage(f"Slot {self.number} is empty")
        states.load(self._session, host.read_bytes(self.path, LARGEST_ARCHIVE))


def capture_path(plan: Plan, suffix: str) -> Path:
    """A name that is free, in the user's pictures, or among our own data where there are none."""
    pictures = platformdirs.user_pictures_path()
    folder = pictures / "retroemu" if pictures.is_dir() else host.data_folder() / "captures"
    folder.mkdir(parents=True, exist_ok=True)
    stem = "".join(c if c.isalnum() else "-" for c in Path(plan.files[0].name).stem)[:80]
    paths = (folder / f"{stem}-{number:03}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def screenshot(plan: Plan, filmed: recording.Filmed) -> Path:
    path = capture_path(plan, ".png")
    host.write_atomically(path, recording.png(filmed.screen()))
    return path


class Recorder:
    def __init__(self, plan: Plan, filmed: recording.Filmed, suffix: str) -> None:
        self.path = capture_path(plan, suffix)
        is_video = suffix != ".wav"
        self._video = recording.video_file(self.path, filmed) if is_video else None
        self._file = self._video or recording.WavFile(self.path)

    def add(self, samples: Samples) -> None:
        """The frame that has just ended, with its sound."""
        self._file.add_sound(samples)
        if self._video:
            self._video.add_frame()

    def close(self) -> None:
        self._file.close()
