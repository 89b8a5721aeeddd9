# In a project of your own, keep a copy of guest.inc beside the source.
table.rom: table.asm
	pasmo -I ../../roms/msx/include table.asm table.rom table.sym
