MSX_OBJECTS := $(patsubst %,build/msx/%.rel,start main video audio beeper $(CORE))
MSX_CC := sdcc -mz80 --disable-warning 110 $(INCLUDES) -c

all: wanderer.rom

wanderer.rom: build/msx/code.bin
	$(PYTHON) msx/pack.py image $@

build/msx/code.bin: $(MSX_OBJECTS)
	sdcc -mz80 --no-std-crt0 --code-loc 0x4000 --data-loc 0xC000 -o build/msx/code.ihx $^
	makebin -p -s 65536 build/msx/code.ihx $@

build/msx/%.rel: msx/%.s build/msx/data
	sdasz80 -o $@ $<

build/msx/%.rel: msx/%.c msx/msx.h $(HEADERS) build/msx/data
	$(MSX_CC) -o $@ $<

build/msx/%.rel: core/%.c $(HEADERS) build/msx/data
	$(MSX_CC) -o $@ $<
