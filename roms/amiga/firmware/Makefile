TOOLS := m68k-linux-gnu-
ROOT := ../../..
LAYOUTS := $(wildcard $(ROOT)/machines/amiga/firmware/*/structures.py) \
	$(ROOT)/machines/amiga/firmware/traps.py

../firmware.rom: $(wildcard *.s) font.txt equates.py $(LAYOUTS)
	mkdir -p build
	PYTHONPATH=$(ROOT) python3 -B equates.py > build/equates.i
	$(TOOLS)as -m68000 --register-prefix-optional -I build -o build/rom.o rom.s
	$(TOOLS)ld -Ttext=0xFC0000 -e 0xFC0000 -o build/rom.elf build/rom.o
	$(TOOLS)objcopy -O binary -j .text build/rom.elf $@
	chmod -x $@
	rm -r build
