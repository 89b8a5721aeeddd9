| Running a command on a stack of its own.

| a3: its first instruction, a4: the top of its stack, d2: the size, a0 and d0: its arguments.
| Start-up code finds the size at 4(sp), and through the process's return address.
export run_command
	move.l	ABS_EXEC_BASE.w,a1
	move.l	ExecBase_this_task(a1),a1
	move.l	Process_return_address(a1),-(sp)
	move.l	sp,-(a4)
	move.l	d2,-(a4)
	move.l	a4,Process_return_address(a1)
	move.l	a4,sp
	| A command in BCPL takes a2 for the global vector, and makes every call through a5.
	lea	bcpl_vector(pc),a2
	lea	gates+4*Trap_BCPL_CALL,a5
	move.l	a5,a6
	move.l	Task_stack_lower(a1),a1
	jsr	(a3)
	move.l	4(sp),sp
	move.l	ABS_EXEC_BASE.w,a1
	move.l	ExecBase_this_task(a1),a1
	move.l	(sp)+,Process_return_address(a1)
	rts

function dos.library, -144, Exit
	move.l	ABS_EXEC_BASE.w,a1
	move.l	ExecBase_this_task(a1),a1
	move.l	Process_return_address(a1),sp
	subq.l	#4,sp
	move.l	d1,d0
	rts

export bcpl_vector
	.fill	256, 4, 0
