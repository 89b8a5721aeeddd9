"""Where the game's data lives."""

from pathlib import Path

GAME = Path(__file__).resolve().parent.parent
BUILD = GAME / "build"


def lines_of(path: Path) -> list[list[str]]:
    """The words of each line that isn't empty or a comment."""
    lines = path.read_text("utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith(";")]


def levels() -> list[bytes]:
    return [path.read_bytes() + b"\0" for path in sorted(GAME.glob("levels/*.txt"))]
