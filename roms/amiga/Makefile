# Rebuilds the Amiga's images. Needs binutils-m68k-linux-gnu.
FOLDERS := $(dir $(wildcard */Makefile))

.PHONY: all $(FOLDERS)
all: $(FOLDERS)
$(FOLDERS):
	$(MAKE) -C $@
