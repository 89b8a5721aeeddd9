# The self-checking test cartridges: NAME/main.asm becomes NAME.rom.
all: $(patsubst %/main.asm,%.rom,$(wildcard */main.asm))

.SECONDEXPANSION:
%.rom: $$(wildcard %/*.asm) $(wildcard ../include/*.inc)
	pasmo --alocal -I ../include $*/main.asm $@
