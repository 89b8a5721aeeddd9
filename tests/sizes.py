"""The tests of endurance are brief unless EMU_FULL_SIZE is set."""

import os


def size(quick, full):
    return full if os.environ.get("EMU_FULL_SIZE") else quick
