# Rebuilds the four builds, byte for byte, with Debian's sdcc, bcc, cc65 and gcc-m68k-linux-gnu.
PYTHON := PYTHONPATH=tools:../.. python3 -B
CORE := cave cascade creatures turn history input sound view game
DATA := $(wildcard tools/*.py art/*.txt sound/*.txt levels/*.txt) \
	../../roms/msx/font/font.txt
HEADERS := $(wildcard core/*.h) build/tiles.h
INCLUDES := -Icore -Ibuild

.PHONY: all pictures
.SECONDARY:
.DELETE_ON_ERROR:
all:

pictures: all
	$(PYTHON) tools/pictures.py

build/tiles.h: $(DATA)
	mkdir -p build
	$(PYTHON) tools/shared_data.py

build/%/data: %/pack.py $(DATA)
	mkdir -p $(@D)
	$(PYTHON) $< data
	touch $@

include $(wildcard */rules.mk)
