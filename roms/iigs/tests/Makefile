# ProDOS 8 programs, and a ROM for the benchmark. The folder above sets ASSEMBLE.
INCLUDES = $(wildcard ../include/*)

.PHONY: all
all: board.system display.system tone.system sieve.rom

%.system: %.s $(INCLUDES)
	$(ASSEMBLE) $< -o $@

%.rom: %.s $(INCLUDES)
	$(ASSEMBLE) $< -o $@
