| mathffp.library's arithmetic. A number is a 24-bit fraction from 1/2 up, then a byte with the
| sign and an exponent plus 64. Results are rounded to nearest and set the condition codes.

SIGN = 0x80
EXPONENT = 0x7F
BIAS = 0x40
OVERFLOW = 2			| in the CCR

| Leaves the fractions in d0 and d1, the exponents in d2 and d4 and the signs in d3 and d5.
.macro unpack
	moveq	#EXPONENT,d2
	moveq	#EXPONENT,d4
	and.b	d0,d2
	and.b	d1,d4
	move.b	d0,d3
	move.b	d1,d5
	clr.b	d0
	clr.b	d1
.endm

function mathffp.library, -72, SPSub
	movem.l	d1-d5,-(sp)
	eor.b	#SIGN,d1
	bra.s	1f
function mathffp.library, -66, SPAdd
	movem.l	d1-d5,-(sp)
1:	unpack
	cmp.w	d4,d2
	bne.s	2f
	cmp.l	d1,d0
2:	bcc.s	3f
	exg	d0,d1		| the larger goes first
	exg	d2,d4
	exg	d3,d5
3:	tst.w	d4
	beq.s	pack
	neg.w	d4
	add.w	d2,d4
	cmp.w	#31,d4
	bhi.s	pack
	eor.b	d3,d5
	bmi.s	4f
	lsr.l	d4,d1
	add.l	d1,d0
	bcc.s	pack
	roxr.l	#1,d0
	addq.w	#1,d2
	bra.s	pack
4:	move.l	d1,d5
	lsr.l	d4,d1
	sub.l	d1,d0
	lsl.l	d4,d1
	cmp.l	d1,d5
	beq.s	normalise
	subq.l	#1,d0		| for the bits that were shifted out

| d0: a fraction, d2: its exponent, d3: its sign. d1 to d5 are on the stack.
normalise:
	tst.l	d0
	beq.s	give_zero
	bmi.s	pack
	cmp.l	#0xFFFF,d0
	bhi.s	1f
	sub.w	#16,d2
	swap	d0
	bmi.s	pack
1:	subq.w	#1,d2
	add.l	d0,d0
	bpl.s	1b
pack:
	add.l	#0x80,d0
	bcc.s	1f
	roxr.l	#1,d0
	addq.w	#1,d2
1:	tst.w	d2
	ble.s	give_zero
	cmp.w	#EXPONENT,d2
	bgt.s	give_largest
	and.b	#SIGN,d3
	move.b	d2,d0
	or.b	d3,d0
	movem.l	(sp)+,d1-d5
	rts
give_zero:
	moveq	#0,d0
	movem.l	(sp)+,d1-d5
	rts
give_largest:
	moveq	#-1,d0
	move.b	d3,d0
	or.b	#EXPONENT,d0
	or.b	#OVERFLOW,ccr
	movem.l	(sp)+,d1-d5
	rts

function mathffp.library, -36, SPFlt
	movem.l	d1-d5,-(sp)
	moveq	#BIAS+32,d2
	tst.l	d0
	smi	d3
	bpl.s	normalise
	neg.l	d0
	bra.s	normalise

function mathffp.library, -78, SPMul
	movem.l	d1-d5,-(sp)
	unpack
	eor.b	d5,d3
	tst.w	d2
	beq.s	give_zero
	tst.w	d4
	beq.s	give_zero
	add.w	d4,d2
	sub.w	#BIAS,d2
	move.w	d0,d4		| the upper half of the product, from four partial ones
	mulu	d1,d4
	clr.w	d4
	swap	d4
	move.l	d0,d5
	swap	d5
	mulu	d1,d5
	add.l	d5,d4
	swap	d1
	move.w	d0,d5
	mulu	d1,d5
	swap	d0
	mulu	d1,d0
	add.l	d5,d4
	move.w	#0,d4
	addx.w	d4,d4
	swap	d4
	add.l	d4,d0
	bra.w	normalise

function mathffp.library, -84, SPDiv
	movem.l	d1-d5,-(sp)
	unpack
	eor.b	d5,d3
	tst.w	d4
	beq.w	give_largest
	tst.w	d2
	beq.w	give_zero
	sub.w	d4,d2
	add.w	#BIAS+1,d2
	lsr.l	#2,d0
	lsr.l	#2,d1
	move.l	d0,d5
	moveq	#0,d0
	.rept	26		| a bit of the quotient each, inverted
	sub.l	d1,d5
	bcc.s	1f
	add.l	d1,d5
1:	addx.l	d0,d0
	add.l	d5,d5
	.endr
	not.l	d0
	lsl.l	#6,d0
	bra.w	normalise

function mathffp.library, -30, SPFix
	movem.l	d1-d2,-(sp)
	move.b	d0,d2
	moveq	#EXPONENT,d1
	and.b	d0,d1
	clr.b	d0
	neg.w	d1
	add.w	#BIAS+32,d1
	bgt.s	1f
	move.l	#0x7FFFFFFF,d0
	tst.b	d2
	bpl.s	3f
	not.l	d0
	bra.s	3f
1:	cmp.w	#32,d1
	bls.s	2f
	moveq	#32,d1
2:	lsr.l	d1,d0
	tst.b	d2
	bpl.s	3f
	neg.l	d0
3:	movem.l	(sp)+,d1-d2
	tst.l	d0
	rts

| The condition codes compare d0 with d1, but the result compares d1 with d0.
function mathffp.library, -42, SPCmp
	move.l	d1,-(sp)
	.irp	number, d0, d1	| as integers that sort in the same order
	ror.l	#8,\number
	bclr	#31,\number
	beq.s	1f
	neg.l	\number
1:
	.endr
	cmp.l	d1,d0
	move.w	sr,d1
	bgt.s	2f
	slt	d0
	and.l	#1,d0
	bra.s	3f
2:	moveq	#-1,d0
3:	move.w	d1,ccr
	movem.l	(sp)+,d1
	rts

function mathffp.library, -48, SPTst
	moveq	#0,d0
	tst.b	d1
	beq.s	1f
	smi	d0
	or.b	#1,d0
	ext.w	d0
	ext.l	d0
1:	rts

function mathffp.library, -54, SPAbs
	and.b	#EXPONENT,d0
	rts

function mathffp.library, -60, SPNeg
	tst.b	d0
	beq.s	1f
	eor.b	#SIGN,d0
1:	rts
