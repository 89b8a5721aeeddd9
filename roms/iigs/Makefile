ASSEMBLE = 64tass --quiet --m65816 --nostart --case-sensitive -Wall -Werror -I $(CURDIR)/include
INCLUDES = $(wildcard include/*)
FOLDERS := $(dir $(wildcard */Makefile))
export ASSEMBLE

.PHONY: all $(FOLDERS)
all: firmware.rom system.rom $(FOLDERS)

# Banks $FF and $FE. Each comes with its labels, for Python and the debugger.
.SECONDEXPANSION:
%.rom: $$(wildcard %/*) $(INCLUDES)
	$(ASSEMBLE) $*/$*.s -o $@ --vice-labels -l $*.labels
	LC_ALL=C sort -k3 -o $*.labels $*.labels

$(FOLDERS):
	$(MAKE) -C $@
