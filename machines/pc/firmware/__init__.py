"""The Python half of the built-in BIOS and DOS. The guest half is in roms/pc/."""
