| A boot block. Include it first: it loads the rest of the program, up to the label `end`, to
| where it was linked in chip RAM, shuts off DMA and interrupts, and jumps to `main` in supervisor
| mode with a6 = CUSTOM. tests/Makefile shows how to make a disk of it.

	.include "hardware.inc"

EXEC_BASE = 4
LVO_SUPERVISOR = -30
LVO_DO_IO = -456
CMD_READ = 2
TD_MOTOR = 9
IO_COMMAND = 28
IO_LENGTH = 36
IO_DATA = 40
IO_OFFSET = 44
SECTOR = 512
ROOT_BLOCK = 880

boot_block:
	.ascii	"DOS\0"
	.long	0, ROOT_BLOCK		| the checksum comes later
	move.l	a1,a2
	move.w	#CMD_READ,IO_COMMAND(a2)
	move.l	#end - boot_block + SECTOR - 1,d0
	and.w	#-SECTOR,d0
	move.l	d0,IO_LENGTH(a2)
	move.l	#boot_block,IO_DATA(a2)
	clr.l	IO_OFFSET(a2)
	jsr	LVO_DO_IO(a6)
	move.l	a2,a1
	move.w	#TD_MOTOR,IO_COMMAND(a2)
	clr.l	IO_LENGTH(a2)
	jsr	LVO_DO_IO(a6)
	move.l	#take_over,a5
	jmp	LVO_SUPERVISOR(a6)

take_over:
	move.w	#0x2700,sr
	move.l	#boot_block,sp
	lea	CUSTOM,a6
	move.w	#EVERYTHING,d0
	move.w	d0,INTENA(a6)
	move.w	d0,DMACON(a6)
	move.w	d0,INTREQ(a6)
	move.w	d0,ADKCON(a6)
	bra	main
