| The built-in firmware's guest code: reset, interrupts, the scheduler, and the calls that
| interrupts make or that are too frequent for a trip to Python (machines/amiga/firmware/).

	.include "equates.i"

ABS_EXEC_BASE = 4
SUPERVISOR = 0x2000		| in SR
ALL_MASKED = 0x2700
SUPERVISOR_BIT = 5		| of SR's high byte
RESCHEDULE_BIT = 7		| of ExecBase_system_flags
SIGF_SINGLE = 1 << 4

CUSTOM = 0xDFF000
DMACONR = 0x002
VPOSR = 0x004
VHPOSR = 0x006
JOY0DAT = 0x00A
POTINP = 0x016
INTENAR = 0x01C
INTREQR = 0x01E
COP2LC = 0x084
DMACON = 0x096
INTENA = 0x09A
INTREQ = 0x09C
BPLCON0 = 0x100
COLOR00 = 0x180
SET = 0x8000
EVERYTHING = 0x7FFF
MASTER = 1 << Source_INTEN

CIAA = 0xBFE001
CIAB = 0xBFD000
PRA = 0x000
PRB = 0x100
DDRA = 0x200
DDRB = 0x300
SDR = 0xC00
ICR = 0xD00
CRA = 0xE00
CRB = 0xF00

TRAP_OPCODE = 0xA000
TRAPS = 0x600

| Has Python serve a request, and goes on.
.macro host number
	.word TRAP_OPCODE + \number
.endm

| A label that Python finds in the directory.
.macro export name
	entry \name, 0, \name
.endm

| A library call. Its vector leads here and not to a gate.
.macro function library, offset, name
	entry \name, \offset, \library/\name
.endm

.macro entry label, offset, name
	.text 1
	.long \label
	.word \offset
	.asciz "\name"
	.even
	.text 0
\label:
.endm

| These two need ExecBase in a6.
.macro disable
	move.w	#MASTER,CUSTOM+INTENA
	addq.b	#1,ExecBase_disable_count(a6)
.endm

.macro enable
	subq.b	#1,ExecBase_disable_count(a6)
	bge.s	.Lstill_disabled\@
	move.w	#SET+MASTER,CUSTOM+INTENA
.Lstill_disabled\@:
.endm

	.text 1
directory:
	.text 0

	.word	0x1111		| a 256 KB ROM
	jmp	(reset).l	| read as the initial PC
	.long	0x0000FFFF
	.word	34, 5, 34, 2	| the versions of the ROM and of exec
	.long	-1
	.long	directory
	.asciz	"retroemu Amiga firmware"

| Programs restart the machine by jumping to where Kickstart 1.3 starts.
	.org	0xD0
	reset
export reset
	move.w	#ALL_MASKED,sr
	lea	0x40000,sp
	lea	CUSTOM,a4
	move.w	#EVERYTHING,d0
	move.w	d0,INTENA(a4)
	move.w	d0,INTREQ(a4)
	move.w	d0,DMACON(a4)
	move.w	#0x0200,BPLCON0(a4)
	move.w	#0,COLOR00(a4)
	move.b	#3,CIAA+DDRA	| the power light and the overlay
	move.b	#0,CIAA+PRA
	move.b	#0xFF,CIAB+PRB	| no drive selected
	move.b	#0xFF,CIAB+DDRB
	move.b	#0xFF,CIAB+PRA
	move.b	#0xC0,CIAB+DDRA
	move.l	ABS_EXEC_BASE.w,d0
	btst	#0,d0
	bne.s	1f
	move.l	d0,a6
	add.l	ExecBase_complement(a6),d0
	not.l	d0
	bne.s	1f
	move.l	ExecBase_cold_capture(a6),d0
	beq.s	1f
	clr.l	ExecBase_cold_capture(a6)
	move.l	d0,a0
	lea	1f(pc),a5
	jmp	(a0)
1:	host	Trap_COLD_START

| a4: the boot block, a1: a request to trackdisk.device. It answers with where to go on in a0.
export run_boot_block
	jsr	12(a4)
	tst.l	d0
	bne.s	1f
	move.l	ABS_EXEC_BASE.w,a6
	jmp	(a0)
1:	host	Trap_BOOT_FAILED

export residents
	.long	dos_resident, 0
dos_resident:
	.word	0x4AFC
	.long	dos_resident, 1f
	.byte	0, 34, NodeType_LIBRARY, 0
	.long	dos_name, dos_name, gates + 4 * Trap_START_DOS
1:
dos_name:
	.asciz	"dos.library"
export exec_name
	.asciz	"exec.library"
export chip_name
	.asciz	"Chip Memory"
export fast_name
	.asciz	"Fast Memory"
	.even

	.include "interrupts.s"
	.include "tasks.s"
	.include "messages.s"
	.include "devices.s"
	.include "graphics.s"
	.include "dos.s"
	.include "ffp.s"

| One for each trap: what a vector leads to when Python serves its call.
export gates
	.set	number, 0
	.rept	TRAPS
	host	number
	rts
	.set	number, number + 1
	.endr

	.text 1
	.long	0
