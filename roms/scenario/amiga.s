| An AmigaDOS program of one hunk, which runs at any address.

OldOpenLibrary = -408
CurrentTime = -84
Open = -30
Close = -36
Write = -48
MODE_READWRITE = 1004
CIAA_SDR = 0xBFEC01

	.globl	start
start:	lea	dos_name(pc),a1
	bsr	library
	move.l	d0,a4
	lea	intuition_name(pc),a1
	bsr	library
	move.l	d0,a3
	lea	counter(pc),a5
	lea	ready(pc),a0
	bsr	debug_print
main:	bsr.s	count
after:	tst.b	1(a5)
	bne.s	main
	bsr.s	chores
	bra.s	main

count:	move.w	(a5),d0
	addq.w	#1,d0
store:	move.w	d0,(a5)
	rts

| d0 = d1 + 1
successor:
	move.l	d1,d0
	addq.l	#1,d0
	rts

library:
	move.l	4.w,a6
	jmp	OldOpenLibrary(a6)

chores:	lea	time(pc),a0
	lea	4(a0),a1
	move.l	a3,a6
	jsr	CurrentTime(a6)
	move.b	CIAA_SDR,d0		| the last key, inverted and rotated; 1 to 4 are themselves
	not.b	d0
	lsr.b	#1,d0
	subq.b	#1,d0
	cmp.b	#2,d0
	bcs	debug_exit
	bne.s	1f
	illegal
1:	cmp.b	#3,d0
	beq.s	save
	rts

save:	lea	buffer(pc),a0
	move.b	(a0),d0
	addq.b	#1,d0
	move.w	#1023,d1
1:	move.b	d0,(a0)+
	dbf	d1,1b
	move.l	a4,a6
	lea	name(pc),a0
	move.l	a0,d1
	move.l	#MODE_READWRITE,d2
	jsr	Open(a6)
	move.l	d0,d4
	move.l	d0,d1
	lea	buffer(pc),a0
	move.l	a0,d2
	move.l	#1024,d3
	jsr	Write(a6)
	move.l	d4,d1
	jsr	Close(a6)
	moveq	#'.',d0
	bra	debug_character

	.include "guest.inc"

counter:
	.word	0
time:	.long	0,0
buffer:	.space	1024
ready:	.asciz	"READY\n"
name:	.asciz	"SAVE"
dos_name:
	.asciz	"dos.library"
intuition_name:
	.asciz	"intuition.library"
	.balign	4
