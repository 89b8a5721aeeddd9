| The scheduler, and signals.

| From the end of an interrupt, with its registers still on the stack.
reschedule:
	move.w	#ALL_MASKED,sr
	bclr	#RESCHEDULE_BIT,ExecBase_system_flags(a6)
	move.l	ExecBase_ready(a6),a0
	tst.l	(a0)
	beq.w	leave_interrupt
	move.l	ExecBase_this_task(a6),a1
	move.b	Node_priority(a0),d0
	cmp.b	Node_priority(a1),d0
	blt.w	leave_interrupt
	bgt.s	1f
	tst.w	ExecBase_elapsed(a6)
	bgt.w	leave_interrupt
1:	move.b	#TaskState_READY,Task_state(a1)
	lea	ExecBase_ready(a6),a0
	bsr.w	Enqueue
	movem.l	(sp)+,d0-d1/a0-a1/a5-a6

| Moves the exception frame and the registers to the task's own stack, as a Context.
switch:
	move.w	#ALL_MASKED,sr
	move.l	a5,-(sp)
	move.l	usp,a5
	movem.l	d0-d7/a0-a6,-(a5)
	move.l	(sp)+,13*4(a5)
	move.w	(sp)+,-(a5)
	move.l	(sp)+,-(a5)
	move.l	ABS_EXEC_BASE.w,a6
	move.l	ExecBase_this_task(a6),a3
	move.l	a5,Task_stack_pointer(a3)
	move.w	ExecBase_disable_count(a6),Task_disable_count(a3)	| and the forbid count

export dispatch
	move.w	#ALL_MASKED,sr
	move.l	ABS_EXEC_BASE.w,a6
	move.w	#-1,ExecBase_disable_count(a6)
	move.w	#SET+MASTER,CUSTOM+INTENA
1:	lea	ExecBase_ready(a6),a0
	bsr.w	RemHead
	bne.s	2f
	addq.l	#1,ExecBase_idle_count(a6)
	stop	#SUPERVISOR
	move.w	#ALL_MASKED,sr
	bra.s	1b
2:	move.l	d0,a3
	move.l	a3,ExecBase_this_task(a6)
	addq.l	#1,ExecBase_dispatch_count(a6)
	move.w	ExecBase_quantum(a6),ExecBase_elapsed(a6)
	bclr	#RESCHEDULE_BIT,ExecBase_system_flags(a6)
	move.b	#TaskState_RUN,Task_state(a3)
	move.w	Task_disable_count(a3),ExecBase_disable_count(a6)
	bmi.s	3f
	move.w	#MASTER,CUSTOM+INTENA
3:	move.l	Task_stack_pointer(a3),a5
	lea	Context_SIZE(a5),a2
	move.l	a2,usp
	move.l	(a5)+,-(sp)
	move.w	(a5)+,-(sp)
	movem.l	(a5),d0-d7/a0-a6
	rte

export abandon_task
	lea	1f(pc),a5
	bra.w	Supervisor
1:	addq.l	#6,sp
	bra.s	dispatch

| Part of each vertical blank.
count_quantum:
	subq.w	#1,ExecBase_elapsed(a6)
	bgt.s	1f
	clr.w	ExecBase_elapsed(a6)
	bset	#RESCHEDULE_BIT,ExecBase_system_flags(a6)
1:	rts

function exec.library, -132, Forbid
	addq.b	#1,ExecBase_forbid_count(a6)
	rts

function exec.library, -138, Permit
	subq.b	#1,ExecBase_forbid_count(a6)
	bge.s	1f
	tst.b	ExecBase_system_flags(a6)
	bpl.s	1f
	move.w	#SET+(1<<Source_SOFTINT),CUSTOM+INTREQ	| tasks are switched as an interrupt ends
1:	rts

function exec.library, -306, SetSignal
	move.l	ExecBase_this_task(a6),a1
	and.l	d1,d0
	not.l	d1
	disable
	move.l	Task_signals_received(a1),a0
	and.l	d1,Task_signals_received(a1)
	or.l	d0,Task_signals_received(a1)
	enable
	move.l	a0,d0
	rts

function exec.library, -318, Wait
	move.l	ExecBase_this_task(a6),a1
	move.l	d0,Task_signals_awaited(a1)
	disable
1:	move.l	Task_signals_awaited(a1),d0
	and.l	Task_signals_received(a1),d0
	bne.s	2f
	move.b	#TaskState_WAIT,Task_state(a1)
	lea	ExecBase_waiting(a6),a0
	bsr.w	AddTail
	move.l	a5,a0
	lea	switch(pc),a5
	bsr.w	Supervisor
	move.l	a0,a5
	bra.s	1b
2:	eor.l	d0,Task_signals_received(a1)
	enable
	tst.l	d0
	rts

function exec.library, -324, Signal
	disable
	or.l	d0,Task_signals_received(a1)
	cmp.b	#TaskState_WAIT,Task_state(a1)
	bne.s	1f
	and.l	Task_signals_awaited(a1),d0
	beq.s	1f
	move.l	a1,d0
	bsr.w	Remove
	move.l	d0,a1
	move.b	#TaskState_READY,Task_state(a1)
	lea	ExecBase_ready(a6),a0
	bsr.w	Enqueue
	move.l	ExecBase_this_task(a6),a0
	move.b	Node_priority(a1),d0
	cmp.b	Node_priority(a0),d0
	ble.s	1f
	bset	#RESCHEDULE_BIT,ExecBase_system_flags(a6)
	tst.b	ExecBase_forbid_count(a6)
	bge.s	1f
	move.w	#SET+(1<<Source_SOFTINT),CUSTOM+INTREQ
1:	enable
	rts

| a0: the other stack's lower bound, upper bound and pointer.
function exec.library, -732, StackSwap
	move.l	ExecBase_this_task(a6),a1
	disable
	.irp	bound, Task_stack_lower, Task_stack_upper
	move.l	\bound(a1),d0
	move.l	(a0),\bound(a1)
	move.l	d0,(a0)+
	.endr
	move.l	(sp)+,a1
	move.l	(a0),d0
	move.l	sp,(a0)
	move.l	d0,sp
	enable
	jmp	(a1)
