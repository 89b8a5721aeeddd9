"""The Python side of the built-in firmware in roms/msx/: what its traps ask for.

`system.System` is the way in. This module imports nothing, so that `recognition` stays quick.
"""
