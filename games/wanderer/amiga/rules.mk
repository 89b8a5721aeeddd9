AMIGA_OBJECTS := $(patsubst %,build/amiga/%.o,start main video audio controls disk $(CORE))
M68K := m68k-linux-gnu-
AMIGA_CC := $(M68K)gcc -m68000 -O2 -Wall -Wno-parentheses -Werror -ffreestanding -nostdlib \
	-fno-pic -fno-strict-aliasing -fno-tree-loop-distribute-patterns $(INCLUDES) -c
AMIGA_AS := $(M68K)as -m68000 --register-prefix-optional -I build

all: wanderer.adf

wanderer.adf: build/amiga/boot.bin
	$(PYTHON) amiga/pack.py image $@

build/amiga/boot.bin: amiga/boot.s build/amiga/at-0.bin build/amiga/at-16777216.bin
	$(M68K)nm build/amiga/at-0.elf > build/amiga/symbols
	$(PYTHON) amiga/pack.py layout
	$(AMIGA_AS) -o build/amiga/boot.o $<
	$(M68K)objcopy -O binary -j .text build/amiga/boot.o $@

build/amiga/at-%.bin: amiga/link.ld $(AMIGA_OBJECTS)
	$(M68K)ld --no-warn-rwx-segments -z noexecstack --defsym base=$* -o $(@:.bin=.elf) -T $^
	$(M68K)objcopy -O binary $(@:.bin=.elf) $@

build/amiga/%.o: amiga/%.s build/amiga/data
	$(AMIGA_AS) -o $@ $<

build/amiga/%.o: amiga/%.c amiga/amiga.h $(HEADERS) build/amiga/data
	$(AMIGA_CC) -o $@ $<

build/amiga/%.o: core/%.c $(HEADERS) build/amiga/data
	$(AMIGA_CC) -o $@ $<
