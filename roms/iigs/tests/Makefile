# ProDOS 8 programs, a desktop program, and a ROM for the benchmark. The folder above sets ASSEMBLE.
INCLUDES = $(wildcard ../include/*)

.PHONY: all
all: board.system display.system tone.system sieve.rom trove.as

%.system: %.s $(INCLUDES)
	$(ASSEMBLE) $< -o $@

%.rom: %.s $(INCLUDES)
	$(ASSEMBLE) $< -o $@

# Assembled for two banks, so that the packer can tell which bytes to relocate.
trove.as: $(wildcard trove/*.*) $(INCLUDES)
	mkdir -p build
	for bank in 2 3; do $(ASSEMBLE) -D BANK=$$bank trove/trove.s -o build/trove$$bank || exit; done
	PYTHONPATH=../../.. python3 -B trove/pack.py build/trove2 build/trove3 $@
