| Lets a program print to the emulator's standard output and end the run with a status.
| It needs no Kickstart and no RAM but a stack. Include it where code may stand.
|
| Text goes out of the serial port at 115,200 baud, so a real Amiga sends it too.
| A real Amiga ignores the exit port, and stays in debug_exit.

DEBUG_SERDATR = 0xDFF018
DEBUG_SERDAT = 0xDFF030
DEBUG_SERPER = 0xDFF032
DEBUG_PERIOD = 30
DEBUG_TBE_BIT = 5		| of SERDATR's high byte
DEBUG_STOP_BIT = 0x100
EXIT_PORT = 0xF0FF00
EXIT_KEY = 0xE500

| Prints the zero-terminated text at a0. Changes d0; a0 ends after the zero.
debug_print:
	move.b	(a0)+,d0
	beq.s	1f
	bsr.s	debug_character
	bra.s	debug_print
1:	rts

| Prints the low word of d0 as four hexadecimal digits.
debug_hex:
	movem.l	d0-d2,-(sp)
	move.w	d0,d1
	moveq	#3,d2
1:	rol.w	#4,d1
	moveq	#15,d0
	and.w	d1,d0
	move.b	2f(pc,d0.w),d0
	bsr.s	debug_character
	dbf	d2,1b
	movem.l	(sp)+,d0-d2
	rts
2:	.ascii	"0123456789ABCDEF"

| Prints the character in d0.
debug_character:
	btst	#DEBUG_TBE_BIT,DEBUG_SERDATR
	beq.s	debug_character
	move.w	d0,-(sp)
	move.b	#DEBUG_STOP_BIT >> 8,(sp)
	move.w	#DEBUG_PERIOD,DEBUG_SERPER
	move.w	(sp)+,DEBUG_SERDAT
	rts

| Ends the run with the status in the low byte of d0.
debug_exit:
	and.w	#0xFF,d0
	or.w	#EXIT_KEY,d0
	move.w	d0,EXIT_PORT
1:	bra.s	1b
