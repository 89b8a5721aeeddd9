PC_OBJECTS := $(patsubst %,build/pc/%.o,start main controls files beeper paddles $(CORE))
PC_CC := bcc -ansi -0 -Dconst= $(INCLUDES) -c

all: wanderer.exe

wanderer.exe: build/pc/linked
	$(PYTHON) pc/pack.py image $@

build/pc/linked: $(PC_OBJECTS)
	ld86 -0 -i -s -o $@ $^

build/pc/%.o: pc/%.asm build/pc/data
	nasm -f as86 -o $@ $<

build/pc/%.o: pc/%.c pc/pc.h $(HEADERS) build/pc/data
	$(PC_CC) -o $@ $<

build/pc/%.o: core/%.c $(HEADERS) build/pc/data
	$(PC_CC) -o $@ $<
