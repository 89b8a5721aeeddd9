"""The built-in firmware: the interfaces of Kickstart 1.3. docs/amiga-firmware.md is its map."""
