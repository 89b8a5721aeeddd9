"""The Python side of the built-in firmware. Its guest code is in roms/iigs/."""
