"""The window: picture, sound, input, the menu and the library."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
