# The self-checking test cartridges: NAME/main.asm or cartridges/NAME.asm becomes NAME.rom.
CARTRIDGES := $(patsubst cartridges/%.asm,%.rom,$(wildcard cartridges/*.asm))
SHARED := $(wildcard ../include/*.inc)

all: $(patsubst %/main.asm,%.rom,$(wildcard */main.asm)) $(CARTRIDGES)

# Those that test a mapper fill sixteen banks.
BANKS := 16
board.rom scc-i.rom: BANKS := 2

$(CARTRIDGES): %.rom: cartridges/%.asm $(wildcard cartridges/*.inc vdp/*.asm) $(SHARED)
	mkdir -p build
	pasmo --alocal -I ../include $< build/$*.bin
	python3 cartridges/banks.py build/$*.bin $(BANKS) $@

.SECONDEXPANSION:
%.rom: $$(wildcard %/*.asm) $(SHARED)
	pasmo --alocal -I ../include $*/main.asm $@
