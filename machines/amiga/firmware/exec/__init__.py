"""exec.library, but for its lists, signals, messages and scheduler, which are in the ROM."""
