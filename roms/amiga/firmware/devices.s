| The interrupt side of the devices. Python is called only when something has happened.

SERIAL_OUT_BIT = 6		| of CRA
BUTTONS = 0xC0			| of CIA-A's port A
POT_BUTTONS = 0x5500
CIA_SOURCES = 5
FRAMES_PER_TICK = 5
MICROSECONDS_PER_TICK = 100000

| A server. a1: the resource.
export cia_server
	movem.l	d2/a2-a3,-(sp)
	move.l	a1,a2
	move.l	CiaBase_chip(a2),a0
	move.b	ICR(a0),d2
	or.b	CiaBase_pending(a2),d2
	move.b	d2,CiaBase_pending(a2)
	and.b	CiaBase_enabled(a2),d2
	eor.b	d2,CiaBase_pending(a2)
	and.b	#(1<<CIA_SOURCES)-1,d2
	lea	CiaBase_vectors-IntVector_SIZE(a2),a3
1:	lea	IntVector_SIZE(a3),a3
	lsr.b	#1,d2
	bcc.s	2f
	tst.l	IntVector_node(a3)
	beq.s	2f
	movem.l	d2/a3,-(sp)
	movem.l	(a3),a1/a5
	lea	CUSTOM,a0
	move.l	ABS_EXEC_BASE.w,a6
	jsr	(a5)
	movem.l	(sp)+,d2/a3
2:	tst.b	d2
	bne.s	1b
	movem.l	(sp)+,d2/a2-a3
	rts

| A vertical blank server. a1: timer.device.
export timer_server
	move.l	ABS_EXEC_BASE.w,a6
	bsr.w	count_quantum
	tst.l	TimerBase_frames_left(a1)
	beq.s	1f
	subq.l	#1,TimerBase_frames_left(a1)
	bne.s	1f
	host	Trap_TIMER_DUE
1:	moveq	#0,d0
	rts

| CIA-A's serial interrupt. a1: input.device.
export keyboard_interrupt
	move.b	CIAA+SDR,d0
	bset	#SERIAL_OUT_BIT,CIAA+CRA
	not.b	d0
	ror.b	#1,d0
	moveq	#0,d1
	move.b	InputBase_keys_in(a1),d1
	lea	InputBase_keys(a1),a0
	move.b	d0,0(a0,d1.w)
	addq.b	#1,d1
	and.b	#InputLimit_KEYS-1,d1
	cmp.b	InputBase_keys_out(a1),d1
	beq.s	1f
	move.b	d1,InputBase_keys_in(a1)
1:	moveq	#0x7F,d1
	and.b	d0,d1
	lsr.w	#3,d1
	lea	InputBase_matrix(a1),a0
	bclr	d0,0(a0,d1.w)
	tst.b	d0
	bmi.s	2f
	bset	d0,0(a0,d1.w)
2:	moveq	#60,d0		| the keyboard needs a handshake of 85 microseconds
3:	dbra	d0,3b
	bclr	#SERIAL_OUT_BIT,CIAA+CRA
	move.l	#InputSignal_NEWS,d0
signal_input_task:
	move.l	InputBase_task(a1),a1
	move.l	ABS_EXEC_BASE.w,a6
	bsr.w	Signal
	moveq	#0,d0
	rts

| A vertical blank server that watches both ports. a1: input.device.
export input_server
	moveq	#0,d0
	move.l	JOY0DAT(a0),d1
	cmp.l	InputBase_counters(a1),d1
	beq.s	1f
	move.l	d1,InputBase_counters(a1)
	or.w	#InputSignal_NEWS,d0
1:	move.w	POTINP(a0),d1
	move.b	CIAA+PRA,d1
	and.w	#POT_BUTTONS+BUTTONS,d1
	cmp.w	InputBase_buttons(a1),d1
	beq.s	2f
	move.w	d1,InputBase_buttons(a1)
	or.w	#InputSignal_NEWS,d0
2:	tst.w	InputBase_frames_left(a1)
	beq.s	3f
	subq.w	#1,InputBase_frames_left(a1)
	bne.s	3f
	or.w	#InputSignal_NEWS,d0
3:	subq.w	#1,InputBase_frames_to_tick(a1)
	bgt.s	4f
	move.w	#FRAMES_PER_TICK,InputBase_frames_to_tick(a1)
	or.w	#InputSignal_TICK,d0
4:	tst.w	d0
	bne.s	signal_input_task
	rts

| a2: input.device.
export input_task
	move.l	ABS_EXEC_BASE.w,a6
	move.l	#InputSignal_NEWS+InputSignal_TICK,d0
	bsr.w	Wait
	move.l	d0,d2
	and.w	#InputSignal_NEWS,d0
	beq.s	2f
1:	host	Trap_NEXT_INPUT_EVENT
	beq.s	2f
	bsr.s	feed_handlers
	bra.s	1b
2:	and.w	#InputSignal_TICK,d2
	beq.s	input_task
	add.l	#MICROSECONDS_PER_TICK,InputBase_microseconds(a2)
	cmp.l	#1000000,InputBase_microseconds(a2)
	bcs.s	3f
	sub.l	#1000000,InputBase_microseconds(a2)
	addq.l	#1,InputBase_seconds(a2)
3:	lea	InputBase_event(a2),a0
	move.l	a0,d0
	clr.l	(a0)+
	move.l	#(EventClass_TIMER<<24),(a0)+
	move.w	InputBase_qualifier(a2),(a0)+
	clr.l	(a0)+
	move.l	InputBase_seconds(a2),(a0)+
	move.l	InputBase_microseconds(a2),(a0)
	bsr.s	feed_handlers
	bra.s	input_task

| d0: events, a2: input.device. Each handler passes on the events that it doesn't keep.
export feed_handlers
	move.l	InputBase_handlers(a2),a1
1:	move.l	(a1),d1
	beq.s	2f
	movem.l	d1-d7/a2-a6,-(sp)
	move.l	d0,a0
	movem.l	Interrupt_data(a1),a1/a2
	jsr	(a2)
	movem.l	(sp)+,d1-d7/a2-a6
	move.l	d1,a1
	tst.l	d0
	bne.s	1b
2:	rts

| Intuition's input handler. A mere tick matters only to a window that asked for ticks.
export intuition_handler
	move.l	a0,d0
	tst.l	(a0)
	bne.s	1f
	cmp.b	#EventClass_TIMER,InputEvent_kind(a0)
	bne.s	1f
	move.l	InputEvent_seconds(a0),IntuitionBase_seconds(a1)
	move.l	InputEvent_microseconds(a0),IntuitionBase_microseconds(a1)
	move.l	IntuitionBase_active_window(a1),d1
	beq.s	2f
	move.l	d1,a1
	move.l	Window_idcmp(a1),d1
	and.l	#Idcmp_INTUITICKS,d1
	beq.s	2f
1:	host	Trap_INTUITION_EVENTS
2:	rts
