# Self-checking programs for the firmware. Each prints the checks that fail, and exits with their count.
PASMO := pasmo --alocal -I ../include
SHARED := checks.inc $(wildcard ../include/*.inc)

all: bios.rom dos.com boot.bin

bios.rom: $(wildcard bios*.asm) $(SHARED)
	$(PASMO) bios.asm $@

dos.com: dos.asm $(SHARED)
	$(PASMO) $< $@

boot.bin: boot.asm $(SHARED)
	$(PASMO) $< $@
