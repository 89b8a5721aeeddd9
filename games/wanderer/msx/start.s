; The cartridge's header, and C's start-up. Code fills banks 0 and 1.

ENASLT	= 0x0024
CHPUT	= 0x00A2
INITXT	= 0x006C
MSXVER	= 0x002D
RSLREG	= 0x0138
HIMEM	= 0xFC4A
EXPTBL	= 0xFCC1
SLTTBL	= 0xFCC5
BANK_4000 = 0x5000
BANK_6000 = 0x7000
BANK_8000 = 0x9000
BANK_A000 = 0xB000

VDP_DATA = 0x98
VDP_CONTROL = 0x99
VDP_INDIRECT = 0x9B
SET_STATUS_POINTER = 0x80 + 15
SET_REGISTER_POINTER = 0x80 + 17
COMMAND_REGISTERS = 32
COMMAND_SIZE = 15

	.globl	_main, s__DATA, l__DATA, s__INITIALIZER, s__INITIALIZED, l__INITIALIZER

	.area	_CODE
	.ascii	"AB"
	.dw	start
	.dw	0, 0, 0, 0, 0, 0

start:	ld	a, (MSXVER)
	or	a
	jr	z, refuse
	ld	sp, (HIMEM)
	xor	a
	ld	(BANK_4000), a
	inc	a
	ld	(BANK_6000), a
	call	take_page_2
	ld	hl, #s__DATA
	ld	de, #s__DATA + 1
	ld	bc, #l__DATA
	ld	(hl), #0
	ldir
	ld	hl, #s__INITIALIZER
	ld	de, #s__INITIALIZED
	ld	bc, #l__INITIALIZER
	ldir
	ei
	jp	_main

refuse:	call	INITXT
	ld	hl, #refusal
1$:	ld	a, (hl)
	or	a
2$:	jr	z, 2$
	call	CHPUT
	inc	hl
	jr	1$
refusal:
	.asciz	"Wanderer needs an MSX2."

; The BIOS has put this cartridge in page 1. Its slot is that page's, with the subslot if any.
take_page_2:
	call	RSLREG
	rrca
	rrca
	and	#3
	ld	e, a
	ld	d, #0
	ld	hl, #EXPTBL
	add	hl, de
	or	(hl)
	ld	b, a
	ld	hl, #SLTTBL
	add	hl, de
	ld	a, (hl)
	and	#0x0C
	or	b
	ld	h, #0x80
	jp	ENASLT

; Emulators and flash cartridges tell the mapper by this form of store, which C doesn't promise.
_select_8000::
	ld	(BANK_8000), a
	ret
_select_a000::
	ld	(BANK_A000), a
	ret

; void send_bytes(const byte *from, unsigned pages), to VRAM.
_send_bytes::
	ld	bc, #VDP_DATA
1$:	otir
	dec	e
	jr	nz, 1$
	ret

; void start_command(const struct command *). It waits for the one before to end. The BIOS's
; interrupt handler expects S#0, so interrupts are off while S#2 is selected.
_start_command::
	ld	a, #2
	di
	out	(VDP_CONTROL), a
	ld	a, #SET_STATUS_POINTER
	out	(VDP_CONTROL), a
	in	a, (VDP_CONTROL)
	rrca				; CE
	ld	a, #0
	out	(VDP_CONTROL), a
	ld	a, #SET_STATUS_POINTER
	ei
	out	(VDP_CONTROL), a
	jr	c, _start_command
	ld	a, #COMMAND_REGISTERS
	di
	out	(VDP_CONTROL), a
	ld	a, #SET_REGISTER_POINTER
	ei
	out	(VDP_CONTROL), a
	ld	bc, #COMMAND_SIZE * 256 + VDP_INDIRECT
	otir
	ret

; The order of the linker's areas
	.area	_HOME
	.area	_INITIALIZER
	.area	_GSINIT
	.area	_GSFINAL
	.area	_DATA
	.area	_INITIALIZED
