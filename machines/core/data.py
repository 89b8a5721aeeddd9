"""Where the built firmware and the bundled games are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries roms/ and games/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

ROMS = _ROOT / "roms"
GAMES = _ROOT / "games"
