IIGS_OBJECTS := $(patsubst %,build/iigs/%.o,start main video audio controls paddles $(CORE))
IIGS_CC := cc65 -t none --cpu 65sc02 -Oi --static-locals $(INCLUDES)

all: wanderer.as

wanderer.as: build/iigs/code.bin
	$(PYTHON) iigs/pack.py image $@

build/iigs/code.bin: iigs/link.cfg $(IIGS_OBJECTS)
	ld65 -o $@ -m build/iigs/code.map -C $^ none.lib

build/iigs/%.o: iigs/%.s build/iigs/data
	ca65 -o $@ $<

build/iigs/%.o: iigs/%.c iigs/iigs.h $(HEADERS) build/iigs/data
	$(IIGS_CC) -o $(@:.o=.s) $<
	ca65 -o $@ $(@:.o=.s)

build/iigs/%.o: core/%.c $(HEADERS) build/iigs/data
	$(IIGS_CC) -o $(@:.o=.s) $<
	ca65 -o $@ $(@:.o=.s)
