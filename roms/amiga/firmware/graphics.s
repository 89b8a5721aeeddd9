| graphics.library's dealings with the beam and the blitter, and the font.

BLITTER_BUSY_BIT = 6		| of DMACONR's high byte
LACE_BIT = 2
BLIT_FUNCTION = 4		| in a bltnode
BLIT_STATUS = 8
BLIT_CLEANUP = 14
CLEANUP_BIT = 6
WAITER_TASK = MinNode_SIZE

| A vertical blank server. a1: GfxBase.
export graphics_server
	addq.l	#1,GfxBase_frame_count(a1)
	move.l	GfxBase_long_frame_list(a1),d0
	btst	#LACE_BIT,GfxBase_modes+1(a1)
	beq.s	1f
	tst.w	VPOSR(a0)
	bmi.s	1f
	move.l	GfxBase_short_frame_list(a1),d0
1:	move.l	d0,COP2LC(a0)
	pea	GfxBase_frame_waiters(a1)
	move.l	ABS_EXEC_BASE.w,a6
2:	move.l	(sp),a0
	bsr.w	RemHead
	beq.s	3f
	move.l	d0,a0
	move.l	WAITER_TASK(a0),a1
	clr.l	WAITER_TASK(a0)
	moveq	#SIGF_SINGLE,d0
	bsr.w	Signal
	bra.s	2b
3:	addq.l	#4,sp
	rts

function graphics.library, -270, WaitTOF
	movem.l	d0-d1/a0-a1/a6,-(sp)
	lea	GfxBase_frame_waiters(a6),a0
	move.l	ABS_EXEC_BASE.w,a6
	move.l	ExecBase_this_task(a6),-(sp)
	subq.l	#MinNode_SIZE,sp
	move.l	sp,a1
	disable
	bsr.w	AddTail
1:	moveq	#SIGF_SINGLE,d0
	bsr.w	Wait
	tst.l	WAITER_TASK(sp)
	bne.s	1b
	enable
	lea	MinNode_SIZE+4(sp),sp
	movem.l	(sp)+,d0-d1/a0-a1/a6
	rts

function graphics.library, -384, VBeamPos
	move.l	CUSTOM+VPOSR,d0
	lsr.l	#8,d0
	and.l	#0x1FF,d0
	rts

| a0: a ViewPort. Returns while the beam is below it.
function graphics.library, -402, WaitBOVP
	move.w	ViewPort_top(a0),d1
	add.w	ViewPort_height(a0),d1
	btst	#LACE_BIT,ViewPort_modes+1(a0)
	beq.s	1f
	asr.w	#1,d1
1:	move.l	GfxBase_active_view(a6),d0
	beq.s	2f
	move.l	d0,a0
	add.w	View_top(a0),d1
2:	move.w	GfxBase_last_row(a6),d0
	subq.w	#4,d0
	cmp.w	d0,d1
	ble.s	3f
	move.w	d0,d1
3:	bsr.s	VBeamPos
	cmp.w	d1,d0
	blt.s	3b
	rts

function graphics.library, -228, WaitBlit
	btst	#BLITTER_BUSY_BIT,CUSTOM+DMACONR
	bne.s	WaitBlit
	rts

function graphics.library, -456, OwnBlitter
	move.l	a0,-(sp)
	move.l	ABS_EXEC_BASE.w,a0
	move.l	ExecBase_this_task(a0),a0
1:	addq.w	#1,GfxBase_blitter_lock(a6)
	beq.s	2f
	cmp.l	GfxBase_blitter_owner(a6),a0
	beq.s	2f
	subq.w	#1,GfxBase_blitter_lock(a6)
	bsr.w	WaitTOF
	bra.s	1b
2:	move.l	a0,GfxBase_blitter_owner(a6)
	move.l	(sp)+,a0
	rts

function graphics.library, -462, DisownBlitter
	tst.w	GfxBase_blitter_lock(a6)
	bmi.s	1f
	subq.w	#1,GfxBase_blitter_lock(a6)
1:	rts

| a1: a bltnode. It runs at once, in the caller's time, until its function returns zero.
function graphics.library, -294, QBSBlit
function graphics.library, -276, QBlit
	movem.l	d2-d7/a1-a6,-(sp)
1:	bsr.s	WaitBlit
	lea	CUSTOM,a0
	move.l	6*4(sp),a1
	move.l	BLIT_FUNCTION(a1),a2
	jsr	(a2)
	bne.s	1b
	move.l	6*4(sp),a1
	btst	#CLEANUP_BIT,BLIT_STATUS(a1)
	beq.s	2f
	bsr.s	WaitBlit
	move.l	BLIT_CLEANUP(a1),a2
	jsr	(a2)
2:	movem.l	(sp)+,d2-d7/a1-a6
	rts

function graphics.library, -240, Move
	move.w	d0,RastPort_x(a1)
	move.w	d1,RastPort_y(a1)
	move.b	#15,RastPort_line_phase(a1)
	or.w	#PortFlag_FIRST_DOT,RastPort_flags(a1)
	rts

function graphics.library, -342, SetAPen
	move.b	d0,RastPort_pen(a1)
	rts

function graphics.library, -348, SetBPen
	move.b	d0,RastPort_paper(a1)
	rts

function graphics.library, -354, SetDrMd
	move.b	d0,RastPort_mode(a1)
	rts

| Calls the C function in a0 with d0 and d1.
export call_with_two
	movem.l	d0-d1,-(sp)
	jsr	(a0)
	addq.l	#8,sp
	rts

.macro places count
	.rept	\count
	.word	place, 8
	.set	place, place + 8
	.endr
.endm

.macro boxes count
	.rept	\count
	.word	(0x7F - 0x20) * 8, 8
	.endr
.endm

| Where each glyph is, in bits, and its width; the last is for characters that the font lacks.
| Programs copy the ROM's glyphs for themselves, and take its rows to be 192 bytes long.
export font_places
	.set	place, 0
	places	96
	boxes	32
	places	96
	boxes	1
export font_glyphs
	glyph_rows
	.fill	CHARACTERS, 1, 0	| the ninth row of the larger size
