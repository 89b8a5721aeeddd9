| The Copper: WAIT, SKIP, jumps, its protected registers, and colours that change inside a line.

	.include "checks.inc"

CDANG = 2

main:
	move.w	#0x0200,BPLCON0(a6)
	lea	wait_list,a0
	bsr	beam_at_request
	lsr.w	#8,d0
	WITHIN	100, 100, "WAIT's line"
	move.w	d2,d0
	and.w	#0xFF,d0
	WITHIN	0x7C, 0x92, "WAIT's slot"	| the CPU needs some 30 to 45 slots to notice and look

	lea	late_list,a0
	bsr	beam_at_request
	lsr.l	#8,d0
	and.w	#0x1FF,d0
	WITHIN	256 + 20, 256 + 20, "a line past 255"

	lea	masked_list,a0
	bsr	beam_at_request
	lsr.w	#8,d0
	WITHIN	0x2F, 0x2F, "WAIT's mask"

	lea	skip_list,a0
	bsr	run_frame
	EXPECT_BITS INTREQR, INT_SOFT + INT_COPER, INT_SOFT, "SKIP"

	move.l	#second_list,COP2LC(a6)
	lea	jump_list,a0
	bsr	run_frame
	EXPECT_BITS INTREQR, INT_SOFT + INT_COPER, INT_COPER, "COPJMP2"

	move.w	#SET + BLTEN,DMACON(a6)
	move.w	#0,COPCON(a6)
	lea	blit_list,a0
	bsr	run_frame
	EXPECT_BITS INTREQR, INT_BLIT + INT_COPER, 0, "stops at a protected register"

	move.w	#CDANG,COPCON(a6)
	lea	blit_list,a0
	bsr	beam_at_request
	lsr.w	#8,d0
	| 64 × 100 words take two slots each, and refresh leaves 223 of a line.
	WITHIN	50 + 57, 50 + 58, "waits for the blitter"

	lea	picture_list,a0
	bsr	run_frame
	bra	pass

| Runs the list at a0 until it requests COPER. Returns VPOSR and VHPOSR in d0 and d2.
beam_at_request:
	bsr	install
	moveq	#INT_COPER,d0
	bsr	await
	move.l	VPOSR(a6),d0
	move.l	d0,d2
	rts

run_frame:
	bsr	install
	bra	next_frame

wait_list:
	CWAIT	100, 0x60
	CMOVE	INTREQ, SET + INT_COPER
	CEND

late_list:
	CWAIT	255, 0xDE
	CWAIT	20
	CMOVE	INTREQ, SET + INT_COPER
	CEND

masked_list:
	CWAIT	0x23
	.word	0x0F01, 0x8F00		| the next line whose low four bits are set
	CMOVE	INTREQ, SET + INT_COPER
	CEND

skip_list:
	CWAIT	60
	CSKIP	50
	CMOVE	INTREQ, SET + INT_COPER
	CSKIP	70
	CMOVE	INTREQ, SET + INT_SOFT
	CEND

jump_list:
	CMOVE	COPJMP2, 0
	CMOVE	INTREQ, SET + INT_SOFT
	CEND
second_list:
	CMOVE	INTREQ, SET + INT_COPER
	CEND

blit_list:
	CWAIT	50
	CMOVE	BLTCON0, USEA
	CMOVE	BLTCON1, 0
	CMOVE	BLTSIZE, 100 * 64
	.word	0x0001, 0x0000
	CMOVE	INTREQ, SET + INT_COPER
	CEND

| Lines 64 to 95 are blue. In lines 128 to 159, red, green and white begin at slot $60.
picture_list:
	CMOVE	COLOR00, 0x000
	CWAIT	64
	CMOVE	COLOR00, 0x00F
	CWAIT	96
	CMOVE	COLOR00, 0x000
	line = 128
	.rept	32
	CWAIT	line, 0x60
	CMOVE	COLOR00, 0xF00
	CMOVE	COLOR00, 0x0F0
	CMOVE	COLOR00, 0xFFF
	CMOVE	COLOR00, 0x000
	line = line + 1
	.endr
	CEND
end:
