MSX := ../../roms/msx

demo.rom: $(wildcard *.asm $(MSX)/include/*.inc) build/picture.bin build/score.bin
	pasmo --alocal -I $(MSX)/include -I build demo.asm build/code.bin
	cat build/code.bin build/picture.bin > $@

build/picture.bin: picture.py $(MSX)/font/font.txt | build
	PYTHONPATH=../.. python3 -B picture.py $(MSX)/font/font.txt $@

build/score.bin: score.py score.txt | build
	python3 score.py score.txt $@

build:
	mkdir -p $@
