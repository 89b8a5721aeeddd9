# The programs that the manual uses.
all: lives.rom
	$(MAKE) -C ../../docs/example

lives.rom: lives.asm
	pasmo lives.asm lives.rom lives.sym
