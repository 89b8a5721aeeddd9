# One small program for each machine, alike in behaviour and symbols, for the frontend's tests.
#
# It prints READY and counts for ever in `counter`, asking the system for the time now and then.
# The key 1 exits with code 0, 2 exits with code 1, and 3 stops the machine. After 4 it fills the
# 1,024 bytes of the file SAVE with a number, again and again, and prints a dot each time.
all: msx.com pc.com iigs.system amiga.exe

msx.com: msx.asm
	pasmo msx.asm msx.com msx.sym

iigs.system: iigs.s
	64tass --quiet --nostart --m65816 --labels=iigs.sym -I ../iigs/include iigs.s -o $@
	LC_ALL=C sort -o iigs.sym iigs.sym

pc.com: pc.asm
	nasm pc.asm -o $@

amiga.exe: amiga.s hunk.py
	m68k-linux-gnu-as -m68000 --register-prefix-optional -I ../amiga/include amiga.s -o amiga.elf
	m68k-linux-gnu-objcopy -O binary amiga.elf amiga.bin
	python3 hunk.py < amiga.bin > $@
	rm amiga.bin
