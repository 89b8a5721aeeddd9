# Rebuilds the bundled games. The builds are committed, so only changing them needs this.
FOLDERS := $(dir $(wildcard */Makefile))

.PHONY: all $(FOLDERS)
all: $(FOLDERS)
$(FOLDERS):
	$(MAKE) -C $@
