| Sprites: reuse, attachment, priority and collisions, over a playfield that is white from its
| 160th pixel on. Sprite 0 is red, sprite 2 green, and the attached pair 4 and 5 yellow.

	.include "checks.inc"

ATTACH = 0x80
SPRITES_0_AND_2 = 1 << 9
ODD_PLANES_AND_SPRITE_0 = 1 << 1
ODD_PLANES_AND_SPRITE_2 = 1 << 2
ODD_PLANES_AND_SPRITE_4 = 1 << 3

| A square of 16 pixels, placed from the window's corner.
.macro SQUARE x, y, first, second, control=0
	.byte	0x2C + \y, (0x80 + \x) >> 1, 0x2C + \y + 16, \control + ((\x) & 1)
	.rept	16
	.word	\first, \second
	.endr
.endm

main:
	move.w	#0x0041,CLXCON(a6)	| plane 1 collides where it is set
	lea	list,a0
	bsr	install
	move.w	#SET + BPLEN + SPREN,DMACON(a6)
	bsr	next_frame
	tst.w	CLXDAT(a6)
	bsr	next_frame
	move.w	CLXDAT(a6),d2
	move.w	d2,d0
	and.w	#0x7E00,d0
	WITHIN	SPRITES_0_AND_2, SPRITES_0_AND_2, "sprite with sprite"
	moveq	#0x1E,d0
	and.w	d2,d0
	met = ODD_PLANES_AND_SPRITE_0 + ODD_PLANES_AND_SPRITE_2
	WITHIN	met, met, "sprite with playfield"
	EXPECT_BITS CLXDAT, 0x7FFE, 0, "reading clears"
	bra	pass

list:
	CMOVE	DIWSTRT, 0x2C81
	CMOVE	DIWSTOP, 0x2CC1
	CMOVE	DDFSTRT, 0x38
	CMOVE	DDFSTOP, 0xD0
	CMOVE	BPLCON0, 0x1200
	CMOVE	BPLCON1, 0
	CMOVE	BPLCON2, 0x09		| the playfield lies between the first two pairs
	CMOVE	BPL1MOD, -40
	CPOINT	BPL1PT, row
	CPOINT	SPR0PT, sprite0
	CPOINT	SPR0PT + 8, sprite2
	CPOINT	SPR0PT + 16, sprite4
	CPOINT	SPR0PT + 20, sprite5
	.irp	n, 1, 3, 6, 7
	CPOINT	SPR0PT + 4 * \n, nothing
	.endr
	CMOVE	COLOR00, 0x000
	CMOVE	COLOR00 + 2, 0xFFF
	CMOVE	COLOR00 + 2 * 17, 0xF00
	CMOVE	COLOR00 + 2 * 22, 0x0F0
	CMOVE	COLOR00 + 2 * 25, 0xFF0
	CEND

row:	.fill	10, 2, 0
	.fill	10, 2, 0xFFFF

sprite0:
	SQUARE	20, 10, 0xFFFF, 0
	SQUARE	153, 40, 0xFFFF, 0
	.long	0
sprite2:
	SQUARE	28, 18, 0, 0xFFFF
	SQUARE	152, 70, 0, 0xFFFF
	.long	0
sprite4:
	SQUARE	60, 100, 0xFFFF, 0
	.long	0
sprite5:
	SQUARE	60, 100, 0, 0xFFFF, ATTACH
nothing:
	.long	0
end:
