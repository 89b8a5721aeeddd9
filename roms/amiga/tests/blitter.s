| The blitter: minterms, shifts, masks, descending, fills, lines, the zero flag and its speed.

	.include "checks.inc"

COPY_A = 0xF0
SCRATCH = 0x70000

.macro BLIT con0, con1, source, target, rows, words
	move.w	#\con0,BLTCON0(a6)
	move.w	#\con1,BLTCON1(a6)
	move.l	#\source,BLTAPT(a6)
	move.l	#\target,BLTDPT(a6)
	move.w	#\rows * 64 + \words,BLTSIZE(a6)
	bsr	wait_blit
.endm

| 4,000 words at so many slots each, in ticks. Refresh adds 4 slots to every 223.
.macro TIMED con0, con1, slots, name
	bsr	start_watch
	BLIT	\con0, \con1, SCRATCH, SCRATCH, 100, 40
	bsr	stop_watch
	WITHIN	814 * \slots, 814 * \slots + 50, "\name"
.endm

main:
	move.w	#0x0200,BPLCON0(a6)
	move.w	#0x0F0,COLOR00(a6)
	move.w	#SET + DMAEN + BLTEN + BLTPRI,DMACON(a6)
	move.l	#-1,BLTAFWM(a6)
	move.l	#0,BLTCMOD(a6)
	move.l	#0,BLTAMOD(a6)

	| These sources run through all eight cases, so each byte of the result is the function.
	move.w	#255,d2
1:	move.l	#truth + 2,BLTBPT(a6)
	move.l	#truth + 4,BLTCPT(a6)
	move.w	d2,d0
	or.w	#USEA + USEB + USEC + USED,d0
	move.w	d0,BLTCON0(a6)
	move.w	#0,BLTCON1(a6)
	move.l	#truth,BLTAPT(a6)
	move.l	#result,BLTDPT(a6)
	move.w	#64 + 1,BLTSIZE(a6)
	bsr	wait_blit
	move.w	d2,d0
	mulu	#0x0101,d0
	sub.w	result,d0
	WITHIN	0, 0, "minterms"
	dbf	d2,1b

	BLIT	0x4000 + USEA + USED + COPY_A, 0, words, result, 1, 2
	EXPECT	result, 0x0123, "shift right"
	EXPECT	result + 2, 0x4567, "shift carries"

	BLIT	0x4000 + USEA + USED + COPY_A, DESC, words + 2, result + 2, 1, 2
	EXPECT	result, 0x2345, "descending shifts left"
	EXPECT	result + 2, 0x6780, "descending starts at the end"

	move.l	#0x00FFF000,BLTAFWM(a6)
	BLIT	USEA + USED + COPY_A, 0, words, result, 1, 2
	EXPECT	result, 0x0034, "first word mask"
	EXPECT	result + 2, 0x5000, "last word mask"
	EXPECT_BITS DMACONR, BZERO, 0, "not zero"
	BLIT	USEA + COPY_A, 0, words, result, 1, 1
	EXPECT_BITS DMACONR, BZERO, BZERO, "zero"
	move.l	#-1,BLTAFWM(a6)

	move.w	#2,BLTAMOD(a6)
	BLIT	USEA + USED + COPY_A, 0, words, result, 2, 1
	EXPECT	result + 2, 0x9ABC, "modulo"
	move.w	#0,BLTAMOD(a6)

	BLIT	USEA + USED + COPY_A, DESC + IFE, outline, result, 1, 1
	EXPECT	result, 0b0011110000011000, "inclusive fill"
	BLIT	USEA + USED + COPY_A, DESC + EFE, outline, result, 1, 1
	EXPECT	result, 0b0001110000001000, "exclusive fill"
	BLIT	USEA + USED + COPY_A, DESC + IFE + FCI, outline, result, 1, 1
	EXPECT	result, 0b1110011111111111, "fill with carry in"

	| From (0, 0) to (15, 3), in a picture one word wide.
	move.w	#4 * 3,BLTBMOD(a6)
	move.w	#4 * (3 - 15),BLTAMOD(a6)
	move.w	#2,BLTCMOD(a6)
	move.w	#2,BLTDMOD(a6)
	move.w	#0,BLTCON1(a6)
	move.w	#0x8000,BLTADAT(a6)
	move.w	#0xFFFF,BLTBDAT(a6)
	move.l	#canvas,BLTCPT(a6)
	BLIT	USEA + USEC + USED + 0xCA, LINE + SUD + SIGN, 4 * 3 - 2 * 15, canvas, 16, 2
	EXPECT	canvas, 0xE000, "line, row 0"
	EXPECT	canvas + 2, 0x1F00, "line, row 1"
	EXPECT	canvas + 4, 0x00F8, "line, row 2"
	EXPECT	canvas + 6, 0x0007, "line, row 3"
	EXPECT_BITS INTREQR, INT_BLIT, INT_BLIT, "interrupt"

	move.l	#0,BLTCMOD(a6)
	move.l	#0,BLTAMOD(a6)
	TIMED	USEA + USED, 0, 2, "time of A and D"
	TIMED	USEA + USEB + USED, 0, 3, "time of A, B and D"
	TIMED	USEA + USEB + USEC + USED, 0, 4, "time of all four"
	TIMED	USEA + USED, DESC + IFE, 3, "time of a fill"
	bra	pass

wait_blit:
	tst.w	DMACONR(a6)
1:	btst	#6,DMACONR(a6)
	bne.s	1b
	rts

truth:	.word	0xF0F0, 0xCCCC, 0xAAAA
words:	.word	0x1234, 0x5678, 0x9ABC
outline: .word	0b0010010000011000
result:	.word	0, 0
canvas:	.word	0, 0, 0, 0
end:
