| What the test disks share. A failed check prints its name and the word that it found, turns the
| screen red and exits with 1. The expected values are the Hardware Reference Manual's.

	.include "boot.inc"
	.include "guest.inc"

| The low word of d0 must lie from `low` to `high`.
.macro WITHIN low, high, name
	cmp.w	#\low,d0
	blo.s	.Lwrong\@
	cmp.w	#\high,d0
	bls.s	.Lright\@
.Lwrong\@:
	bsr	fail
	.asciz	"\name: "
	.even
.Lright\@:
.endm

.macro EXPECT operand, value, name
	move.w	\operand,d0
	WITHIN	\value, \value, "\name"
.endm

.macro EXPECT_BITS register, mask, value, name
	move.w	\register(a6),d0
	and.w	#\mask,d0
	WITHIN	\value, \value, "\name"
.endm

| Copper instructions.
.macro CMOVE register, value
	.word	\register, \value
.endm

.macro CPOINT register, address
	.word	\register, (\address - boot_block + LINKED_AT) >> 16
	.word	\register + 2, (\address - boot_block + LINKED_AT) & 0xFFFF
.endm

.macro CWAIT line, slot=6
	.word	(\line) * 256 + \slot + 1, 0xFFFE
.endm

.macro CSKIP line
	.word	(\line) * 256 + 1, 0xFFFF
.endm

.macro CEND
	.word	0xFFFF, 0xFFFE
.endm

LINKED_AT = 0x60000

fail:
	move.w	d0,d1
	move.w	#EVERYTHING,DMACON(a6)
	move.w	#0xF00,COLOR00(a6)
	move.l	(sp)+,a0
	bsr	debug_print
	move.w	d1,d0
	bsr	debug_hex
	moveq	#1,d0
	bra	debug_exit

pass:
	lea	1f(pc),a0
	bsr	debug_print
	moveq	#0,d0
	bra	debug_exit
1:	.asciz	"passed\n"
	.even

| Returns as a frame begins.
next_frame:
	move.w	#INT_VERTB,INTREQ(a6)
	moveq	#INT_VERTB,d0
| Waits until one of the requests in d0 is made.
await:
	move.w	INTREQR(a6),d1
	and.w	d0,d1
	beq.s	await
	rts

| Runs the Copper list at a0 from the next frame on, with no request pending but that frame's.
install:
	move.w	#COPEN,DMACON(a6)
	move.l	a0,COP1LC(a6)
	bsr.s	next_frame
	move.w	#EVERYTHING,INTREQ(a6)
	move.w	d0,COPJMP1(a6)
	move.w	#SET + DMAEN + COPEN,DMACON(a6)
	rts

| A stopwatch on CIA-B's timer A. A tick is five colour clocks.
start_watch:
	move.b	#0x08,CIAB + CRA
	st	CIAB + TALO
	st	CIAB + TAHI
	rts

| Returns the ticks in d0.
stop_watch:
	clr.b	CIAB + CRA
	move.b	CIAB + TAHI,d0
	lsl.w	#8,d0
	move.b	CIAB + TALO,d0
	not.w	d0
	rts
