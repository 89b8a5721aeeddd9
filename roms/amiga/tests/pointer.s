| A red sprite follows the mouse at two counts a pixel, with its hot spot at (7, 7).
| Each click prints where the hot spot is in the window, as hexadecimal x and y.

	.include "checks.inc"

HOT_SPOT = 7
FIRE0_BIT = 6

| Adds the movement of a counter, in d0, to a position.
.macro FOLLOW last, position, limit
	move.b	d0,d1
	sub.b	\last,d0
	move.b	d1,\last
	ext.w	d0
	add.w	d0,\position
	bpl.s	1f
	clr.w	\position
1:	cmp.w	#2 * \limit,\position
	ble.s	2f
	move.w	#2 * \limit,\position
2:
.endm

main:
	moveq	#100,d2			| x and y in counts
	moveq	#100,d3
	move.b	JOY0DAT + 1(a6),d4
	move.b	JOY0DAT(a6),d5
	moveq	#0,d6			| whether the button was down
	lea	list,a0
	bsr	install
	move.w	#SET + BPLEN + SPREN,DMACON(a6)
	lea	ready(pc),a0
	bsr	debug_print
frame:
	bsr	next_frame
	move.b	JOY0DAT + 1(a6),d0
	FOLLOW	d4, d2, 319
	move.b	JOY0DAT(a6),d0
	FOLLOW	d5, d3, 199
	lea	sprite(pc),a0
	move.w	d3,d0
	lsr.w	#1,d0
	add.w	#0x2C - HOT_SPOT,d0
	move.b	d0,(a0)
	add.w	#15,d0
	move.b	d0,2(a0)
	move.w	d2,d0
	lsr.w	#1,d0
	add.w	#0x80 - HOT_SPOT,d0
	lsr.w	#1,d0
	scs	d1
	move.b	d0,1(a0)
	neg.b	d1
	move.b	d1,3(a0)

	move.b	d6,d0
	btst	#FIRE0_BIT,CIAA + PRA
	seq	d6
	cmp.b	d6,d0
	bcc.s	frame
	.irp	position, d2, d3
	move.w	\position,d0
	lsr.w	#1,d0
	bsr	debug_hex
	moveq	#' ',d0
	bsr	debug_character
	.endr
	bra	frame

ready:	.asciz	"ready\n"
	.even

list:
	CMOVE	DIWSTRT, 0x2C81
	CMOVE	DIWSTOP, 0xF4C1
	CMOVE	DDFSTRT, 0x38
	CMOVE	DDFSTOP, 0xD0
	CMOVE	BPLCON0, 0x1200
	CMOVE	BPLCON2, 0x24
	CMOVE	BPL1MOD, -40
	CPOINT	BPL1PT, nothing
	CPOINT	SPR0PT, sprite
	.irp	n, 1, 2, 3, 4, 5, 6, 7
	CPOINT	SPR0PT + 4 * \n, nothing
	.endr
	CMOVE	COLOR00, 0x000
	CMOVE	COLOR00 + 2 * 17, 0xF00
	CEND

sprite:	.long	0
	.fill	7, 4, 0x01000000
	.long	0xFFFE0000
	.fill	7, 4, 0x01000000
nothing:
	.fill	20, 2, 0
end:
