# Rebuilds every firmware and test image. The images are committed, so only changing them needs this.
FOLDERS := $(dir $(wildcard */Makefile))

.PHONY: all $(FOLDERS)
all: $(FOLDERS)
$(FOLDERS):
	$(MAKE) -C $@
