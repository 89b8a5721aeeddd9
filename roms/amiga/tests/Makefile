# Each NAME.s becomes the disk NAME.adz. Needs binutils-m68k-linux-gnu.
TOOLS := m68k-linux-gnu-
ADDRESS := 0x60000

all: $(patsubst %.s,%.adz,$(wildcard *.s))

%.adz: %.s checks.inc disk.py $(wildcard ../include/*.inc)
	$(TOOLS)as -m68000 --register-prefix-optional -I ../include -o $*.o $<
	$(TOOLS)ld -Ttext=$(ADDRESS) -e $(ADDRESS) --oformat binary -o $*.bin $*.o
	PYTHONPATH=../../.. python3 -B disk.py < $*.bin | gzip -9n > $@
	rm $*.o $*.bin
