| Takes the machine from Kickstart for good. The boot block leaves the saved sector's address in
| a3 and Exec in a6.

Supervisor = -30
DMACON = 0xDFF096
INTENA = 0xDFF09A
INTREQ = 0xDFF09C
EVERYTHING = 0x7FFF
VERTB = 0x0020
LEVEL_2_VECTOR = 0x68
LEVEL_3_VECTOR = 0x6C
SUPERVISOR_MODE = 0x2000
STACK_SIZE = 2048

	.globl	start, await_interrupt, frames, tile_bytes, title_picture, samples

	.section .start, "ax"
start:	lea	supervised(pc),a5
	jmp	Supervisor(a6)
supervised:
	move.w	#EVERYTHING,INTENA
	move.w	#EVERYTHING,INTREQ
	move.w	#EVERYTHING,DMACON
	lea	stack + STACK_SIZE,sp
	move.l	#on_ports,LEVEL_2_VECTOR
	move.l	#on_vertical_blank,LEVEL_3_VECTOR
	move.w	#SUPERVISOR_MODE,sr
	move.l	a3,-(sp)
	jsr	run

await_interrupt:
	stop	#SUPERVISOR_MODE
	rts

on_vertical_blank:
	addq.b	#1,frames
	move.w	#VERTB,INTREQ
	rte

on_ports:
	movem.l	d0-d1/a0-a1,-(sp)
	jsr	on_key
	movem.l	(sp)+,d0-d1/a0-a1
	rte

	.data
	.balign	2
tile_bytes:
	.incbin	"amiga/tiles.bin"
title_picture:
	.incbin	"amiga/title.bin"
samples:
	.incbin	"amiga/samples.bin"

	.bss
	.balign	2
stack:	.space	STACK_SIZE
frames:	.space	2
