| The boot block's code. It reads the game and its saved progress into chip memory, and starts it.
| Kickstart gives it an open trackdisk request in a1 and Exec in a6.

	.include "amiga/layout.inc"

AllocMem = -198
DoIO = -456
MEMF_CHIP_CLEAR = 0x10002
io_Command = 28
io_Length = 36
io_Data = 40
io_Offset = 44
CMD_READ = 2
TD_MOTOR = 9
SECTOR = 512

	move.l	a1,a4
	move.l	#SECTOR + MEMORY_SIZE,d0
	move.l	#MEMF_CHIP_CLEAR,d1
	jsr	AllocMem(a6)
	move.l	d0,a3
	tst.l	d0
	beq.s	failed

	lea	SECTOR(a3),a0
	move.l	#IMAGE_SIZE,d0
	move.l	#IMAGE_OFFSET,d1
	bsr.s	read
	bne.s	failed
	move.l	a3,a0			| if this fails, the game finds no signature and starts anew
	move.l	#SECTOR,d0
	move.l	#SAVE_OFFSET,d1
	bsr.s	read
	move.w	#TD_MOTOR,io_Command(a4)
	clr.l	io_Length(a4)
	bsr.s	request

	lea	SECTOR(a3),a0		| the image was linked for address 0
	move.l	a0,d0
	move.l	a0,a1
	add.l	#RELOCATIONS_OFFSET,a1
	move.w	#RELOCATIONS - 1,d1
1:	move.l	(a1),d2
	clr.l	(a1)+			| the list lies where the variables will
	add.l	d0,(a0,d2.l)
	dbf	d1,1b
	jmp	(a0)

failed:	moveq	#1,d0
	rts

read:	move.w	#CMD_READ,io_Command(a4)
	move.l	a0,io_Data(a4)
	move.l	d0,io_Length(a4)
	move.l	d1,io_Offset(a4)
request:
	move.l	a4,a1
	jsr	DoIO(a6)
	tst.b	d0
	rts
