| Exceptions and interrupts.

| A task's trap handler finds the exception's number on top of the frame.
export exceptions
	.rept	48
	bsr.w	exception
	.endr
exception:
	sub.l	#exceptions+4,(sp)
	lsr.w	2(sp)
	lsr.w	2(sp)
to_trap_handler:
	subq.l	#4,sp
	move.l	a0,-(sp)
	move.l	ABS_EXEC_BASE.w,a0
	move.l	ExecBase_this_task(a0),a0
	move.l	Task_trap_code(a0),4(sp)
	move.l	(sp)+,a0
	rts

export privilege_violation
	cmp.l	#Supervisor,2(sp)
	bne.s	1f
	move.l	#supervisor_done,2(sp)
	jmp	(a5)
1:	pea	8.w
	bra.s	to_trap_handler

function exec.library, -30, Supervisor
	or.w	#SUPERVISOR,sr
	pea	supervisor_done(pc)
	move.w	sr,-(sp)
	jmp	(a5)
supervisor_done:
	rts

function exec.library, -144, SetSR
	move.l	a5,a0
	lea	1f(pc),a5
	bra.s	Supervisor
1:	move.l	a0,a5
	and.w	d1,d0
	not.w	d1
	and.w	(sp),d1
	or.w	d0,d1
	moveq	#0,d0
	move.w	(sp),d0
	move.w	d1,(sp)
	rte

| The caller goes on in supervisor mode, on its own stack.
function exec.library, -150, SuperState
	move.l	a5,a0
	lea	1f(pc),a5
	bra.s	Supervisor
1:	move.l	a0,a5
	moveq	#0,d0
	bset	#SUPERVISOR_BIT,(sp)
	bne.s	2f
	move.w	(sp)+,sr
	addq.l	#4,sp
	move.l	sp,d0
	move.l	usp,sp
	rts
2:	rte

function exec.library, -156, UserState
	tst.l	d0
	beq.s	1f
	move.l	sp,usp
	move.l	d0,sp
	and.w	#~SUPERVISOR,sr
1:	rts

function exec.library, -528, GetCC
	move.w	sr,d0
	and.w	#0xFF,d0
	rts

function exec.library, -726, ColdReboot
	lea	reset-2,a5
	bra.w	Supervisor

| A handler gets the pending requests in d1, the custom chips in a0, its data in a1 and ExecBase
| in a6. Whatever is left pending interrupts again.
.macro level number, sources:vararg
export level\number
	movem.l	d0-d1/a0-a1/a5-a6,-(sp)
	lea	CUSTOM,a0
	move.l	ABS_EXEC_BASE.w,a6
	move.w	INTENAR(a0),d1
	btst	#Source_INTEN,d1
	beq.w	leave_interrupt
	and.w	INTREQR(a0),d1
	.irp	source, \sources
	btst	#Source_\source,d1
	beq.s	1f
	movem.l	ExecBase_vectors+IntVector_SIZE*Source_\source(a6),a1/a5
	bra.w	handle_interrupt
1:
	.endr
	bra.w	leave_interrupt
.endm

	level	1, TBE, DSKBLK, SOFTINT
	level	2, PORTS
	level	3, BLIT, VERTB, COPER
	level	4, AUD1, AUD3, AUD0, AUD2
	level	5, DSKSYNC, RBF
	level	6, EXTER
export level7
	movem.l	d0-d1/a0-a1/a5-a6,-(sp)
	move.l	ABS_EXEC_BASE.w,a6
	movem.l	ExecBase_vectors+IntVector_SIZE*Source_NMI(a6),a1/a5
handle_interrupt:
	jsr	(a5)
| Programs that take an interrupt vector save the same registers and leave through here.
function exec.library, -36, ExitIntr
	btst	#SUPERVISOR_BIT,6*4(sp)
	bne.s	leave_interrupt
	move.l	ABS_EXEC_BASE.w,a6
	move.b	ExecBase_system_flags(a6),d0
	and.b	ExecBase_forbid_count(a6),d0	| negative when switching is allowed
	bmi.w	reschedule
leave_interrupt:
	movem.l	(sp)+,d0-d1/a0-a1/a5-a6
	rte

| The handler of an interrupt that nobody has claimed. a1: its bit.
export dismiss_interrupt
	move.w	a1,INTREQ(a0)
	rts

| The blitter's vector holds GfxBase, since programs take it from there.
export dismiss_blit
	move.w	#1<<Source_BLIT,INTREQ(a0)
	rts

| a1: a ServerList. A server that returns with Z clear ends the chain.
export run_servers
	move.l	a2,-(sp)
	move.w	ServerList_mask(a1),-(sp)
	move.l	(a1),a2
1:	move.l	(a2),-(sp)	| a server may remove itself
	beq.s	2f
	lea	CUSTOM,a0
	movem.l	Interrupt_data(a2),a1/a5
	jsr	(a5)
	move.l	(sp)+,a2
	beq.s	1b
	subq.l	#4,sp
2:	addq.l	#4,sp
	move.w	(sp)+,CUSTOM+INTREQ
	move.l	(sp)+,a2
	rts

export run_soft_interrupts
	move.w	#1<<Source_SOFTINT,INTREQ(a0)
1:	move.l	ABS_EXEC_BASE.w,a6
	lea	ExecBase_soft_interrupts(a6),a0
	move.w	#ALL_MASKED,sr
	bsr.w	RemHead
	move.w	#SUPERVISOR+0x100,sr
	tst.l	d0
	beq.s	2f
	move.l	d0,a1
	move.b	#NodeType_INTERRUPT,Node_type(a1)
	movem.l	Interrupt_data(a1),a1/a5
	jsr	(a5)
	bra.s	1b
2:	rts

function exec.library, -180, Cause
	disable
	cmp.b	#NodeType_SOFTINT,Node_type(a1)
	beq.s	1f
	move.b	#NodeType_SOFTINT,Node_type(a1)
	lea	ExecBase_soft_interrupts(a6),a0
	bsr.w	Enqueue
	move.w	#SET+(1<<Source_SOFTINT),CUSTOM+INTREQ
1:	enable
	rts

function exec.library, -120, Disable
	disable
	rts

function exec.library, -126, Enable
	enable
	rts

| Spends the time of a call that Python served. On the stack: a count, then where to go on.
export delay
	move.w	sr,-(sp)
1:	subq.l	#1,2(sp)
	bne.s	1b
	move.w	(sp)+,ccr
	addq.l	#4,sp
	rts
