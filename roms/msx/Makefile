# The MSX firmware, and whatever the folders here build with their own Makefile.
PASMO := pasmo --alocal -I include -I bios -I build
FOLDERS := $(dir $(wildcard */Makefile))
SHARED := $(wildcard include/*.inc bios/*.asm)

.PHONY: all $(FOLDERS)
all: bios.rom subrom.rom disk.rom $(FOLDERS)
$(FOLDERS):
	$(MAKE) -C $@

bios.rom: $(SHARED) build/font.bin
	$(PASMO) bios/main.asm $@ build/bios.sym

subrom.rom: $(SHARED) $(wildcard subrom/*.asm) | build
	$(PASMO) subrom/main.asm $@ build/subrom.sym

disk.rom: $(SHARED) $(wildcard disk/*) | build
	$(PASMO) --public disk/resident.asm build/resident.bin build/resident.inc
	$(PASMO) disk/main.asm $@ build/disk.sym

build/font.bin: font/font.txt ../build_font.py | build
	PYTHONPATH=../.. python3 -B ../build_font.py $< $@

build:
	mkdir -p $@
