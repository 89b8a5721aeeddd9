# The PC's BIOS with its font, the guest half of its DOS, and its test programs.
NASM := nasm -Werror -I include/ -I bios/ -I build/
INCLUDES := $(wildcard include/*.inc)
TESTS := $(patsubst %.asm,%.com,$(wildcard tests/*.asm))

.PHONY: all
all: bios.rom dos.rom $(TESTS)

bios.rom: $(INCLUDES) $(wildcard bios/*.asm) build/font.bin
	$(NASM) bios/main.asm -o $@

dos.rom: $(INCLUDES) dos/main.asm
	$(NASM) dos/main.asm -o $@

tests/%.com: tests/%.asm $(INCLUDES)
	$(NASM) $< -o $@

build/font.bin: font.txt ../build_font.py
	mkdir -p build
	PYTHONPATH=../.. python3 -B ../build_font.py $< $@
