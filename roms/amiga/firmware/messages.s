| Lists, messages and I/O requests.

PREDECESSOR = MinNode_predecessor
BEGIN_IO = -30
ABORT_IO = -36
QUICK_BIT = 0

| a0: a list, a1: a node, a2: the node to follow, or zero.
function exec.library, -234, Insert
	move.l	a2,d0
	beq.s	AddHead
	tst.l	(a2)
	beq.s	AddTail
	move.l	a2,a0
function exec.library, -240, AddHead
	move.l	(a0),d0
	move.l	d0,(a1)
	move.l	a0,PREDECESSOR(a1)
	move.l	a1,(a0)
	move.l	d0,a0
	move.l	a1,PREDECESSOR(a0)
	rts

| Programs have replies sent to ports whose lists are all zeros. That must spoil only address 0.
function exec.library, -246, AddTail
	addq.l	#MinList_tail,a0
	move.l	a0,(a1)
	move.l	PREDECESSOR(a0),PREDECESSOR(a1)
	move.l	a1,PREDECESSOR(a0)
	move.l	PREDECESSOR(a1),a0
	move.l	a1,(a0)
	rts

function exec.library, -270, Enqueue
	move.b	Node_priority(a1),d1
	move.l	(a0),d0
1:	move.l	d0,a0
	move.l	(a0),d0
	beq.s	2f
	cmp.b	Node_priority(a0),d1
	ble.s	1b
2:	move.l	PREDECESSOR(a0),a0
	bra.s	AddHead

function exec.library, -252, Remove
	move.l	(a1),a0
	move.l	PREDECESSOR(a1),a1
	move.l	a0,(a1)
	move.l	a1,PREDECESSOR(a0)
	rts

function exec.library, -258, RemHead
	move.l	(a0),a1
	move.l	(a1),d0
	bne.s	take_node
	rts

function exec.library, -264, RemTail
	move.l	MinList_last(a0),a1
	move.l	PREDECESSOR(a1),d0
	bne.s	take_node
	rts
take_node:
	move.l	a1,d0
	bsr.s	Remove
	tst.l	d0
	rts

function exec.library, -378, ReplyMsg
	moveq	#NodeType_REPLYMSG,d0
	move.l	Message_reply_port(a1),d1
	move.l	d1,a0
	bne.s	deliver
	move.b	#NodeType_FREEMSG,Node_type(a1)
	rts

function exec.library, -366, PutMsg
	moveq	#NodeType_MESSAGE,d0
	move.l	a0,d1
deliver:
	disable
	move.b	d0,Node_type(a1)
	lea	MsgPort_messages(a0),a0
	bsr.w	AddTail
	move.l	d1,a0
	move.l	MsgPort_task(a0),d1
	beq.s	3f
	move.l	d1,a1
	moveq	#PortAction_CALL,d0
	and.b	MsgPort_action(a0),d0
	bne.s	1f
	move.b	MsgPort_signal_bit(a0),d1
	bset	d1,d0
	bsr.w	Signal
	bra.s	3f
1:	subq.b	#PortAction_IGNORE,d0
	beq.s	3f
	bgt.s	2f
	bsr.w	Cause
	bra.s	3f
2:	jsr	(a1)
3:	enable
	rts

function exec.library, -372, GetMsg
	lea	MsgPort_messages(a0),a0
	disable
	bsr.w	RemHead
	enable
	tst.l	d0
	rts

function exec.library, -384, WaitPort
	move.l	MsgPort_messages(a0),a1
	tst.l	(a1)
	bne.s	1f
	bsr.s	await_port
	bra.s	WaitPort
1:	move.l	a1,d0
	rts

await_port:
	movem.l	a0-a1,-(sp)
	move.b	MsgPort_signal_bit(a0),d1
	moveq	#0,d0
	bset	d1,d0
	bsr.w	Wait
	movem.l	(sp)+,a0-a1
	rts

function exec.library, -462, SendIO
	clr.b	IORequest_flags(a1)
	move.w	#BEGIN_IO,a0
	bra.s	call_device

function exec.library, -480, AbortIO
	move.w	#ABORT_IO,a0
call_device:
	movem.l	a1/a6,-(sp)
	move.l	IORequest_device(a1),a6
	jsr	0(a6,a0.w)
	movem.l	(sp)+,a1/a6
	rts

function exec.library, -456, DoIO
	move.b	#1<<QUICK_BIT,IORequest_flags(a1)
	move.w	#BEGIN_IO,a0
	bsr.s	call_device
function exec.library, -474, WaitIO
	btst	#QUICK_BIT,IORequest_flags(a1)
	bne.s	5f
	move.l	Message_reply_port(a1),a0
1:	cmp.b	#NodeType_MESSAGE,Node_type(a1)
	bne.s	2f
	bsr.s	await_port
	bra.s	1b
	| Programs also wait for requests that they have taken from the port already.
2:	disable
	move.l	a0,d0
	beq.s	4f
	move.l	MsgPort_messages(a0),d0
3:	move.l	d0,a0
	move.l	(a0),d0
	beq.s	4f
	cmp.l	a0,a1
	bne.s	3b
	move.l	a1,d0
	bsr.w	Remove
	move.l	d0,a1
4:	enable
5:	move.b	IORequest_error(a1),d0
	ext.w	d0
	ext.l	d0
	rts

function exec.library, -468, CheckIO
	btst	#QUICK_BIT,IORequest_flags(a1)
	bne.s	1f
	cmp.b	#NodeType_MESSAGE,Node_type(a1)
	beq.s	nothing
1:	move.l	a1,d0
	rts

| The first vectors of a library that has no use for them.
export open_library
	addq.w	#1,Library_open_count(a6)
	move.l	a6,d0
	rts
export close_library
	subq.w	#1,Library_open_count(a6)
export nothing
	moveq	#0,d0
	rts

| The end of RawDoFmt. On the stack: a length, then that much text and its terminator.
export emit_characters
	movem.l	d0/d2/a3-a4,-(sp)
	move.l	4*4(sp),d2
	lea	5*4(sp),a4
1:	moveq	#0,d0
	move.b	(a4)+,d0
	jsr	(a2)
	dbra	d2,1b
	movem.l	(sp)+,d0/d2/a3-a4
	move.l	(sp)+,d1
	addq.l	#2,d1
	bclr	#0,d1
	add.l	d1,sp
	rts

| a0: a Hook, a2: an object, a1: a message.
function utility.library, -102, CallHookPkt
	move.l	MinNode_SIZE(a0),-(sp)
	rts
