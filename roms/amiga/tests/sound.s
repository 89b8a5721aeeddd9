| Paula's channels: when they interrupt, with DMA and without. Then it plays for a second:
| 443.4 Hz on the left, and 886.7 Hz at half the volume on the right.

	.include "checks.inc"

.macro VOICE channel, wave, words, period, volume
	move.l	#\wave,\channel + AUD_LC(a6)
	move.w	#\words,\channel + AUD_LEN(a6)
	move.w	#\period,\channel + AUD_PER(a6)
	move.w	#\volume,\channel + AUD_VOL(a6)
.endm

main:
	move.w	#0x0200,BPLCON0(a6)
	move.w	#0x0F0,COLOR00(a6)
	bset	#1,CIAA + PRA		| the power LED dims, and the filter is off

	| A block of 8 samples of 1,000 colour clocks is 1,600 ticks.
	VOICE	AUD0, sine, 4, 1000, 0
	bsr	start_watch
	move.w	#SET + DMAEN + AUD0EN,DMACON(a6)
	bsr	await_channel
	bsr	stop_watch
	WITHIN	0, 120, "interrupts as DMA starts"
	bsr	await_channel
	bsr	start_watch
	bsr	await_channel
	bsr	stop_watch
	WITHIN	1580, 1620, "interrupts once a block"

	move.w	#AUD0EN,DMACON(a6)
	bsr	next_frame
	bsr	next_frame
	move.w	#INT_AUD0,INTREQ(a6)
	bsr	next_frame
	EXPECT_BITS INTREQR, INT_AUD0, 0, "stops without DMA"

	move.w	#0,AUD0 + AUD_DAT(a6)
	bsr	await_channel
	bsr	start_watch
	bsr	await_channel
	bsr	stop_watch
	WITHIN	380, 420, "asks the CPU for each word"
	move.w	#SET + INT_AUD0,INTREQ(a6)
	bsr	next_frame

	lea	playing(pc),a0
	bsr	debug_print
	VOICE	AUD0, sine, 4, 1000, 64
	VOICE	AUD1, sine, 4, 500, 32
	move.w	#SET + AUD0EN + AUD1EN,DMACON(a6)
	moveq	#49,d2
1:	bsr	next_frame
	dbf	d2,1b
	bra	pass

await_channel:
	move.w	#INT_AUD0,d0
	bsr	await
	move.w	d0,INTREQ(a6)
	rts

playing: .asciz	"playing\n"
	.even
sine:	.byte	0, 90, 127, 90, 0, -90, -127, -90
end:
