; Sprite tables.

SPRITE_COUNT    equ 32
SPRITE_COLOURS  equ 512                 ; their size, and their distance below the attributes
HIDDEN_IN_MODE_1 equ 209
HIDDEN_IN_MODE_2 equ 217

; CLRSPR: clears the patterns, and hides every sprite.
clrspr:
        ld a,(SCRMOD)
        or a
        ret z
        ld a,(RG1SAV)                   ; programs set the size in the copy, and call this
        call write_mode1
        ld hl,(PATBAS)
        ld bc,256*8
        xor a
        call filvrm

; Puts every sprite below the screen, with a pattern of its own and the colour FORCLR.
hide_sprites:
        ld d,HIDDEN_IN_MODE_1
        ld a,(SCRMOD)
        cp MSX2_SCREENS
        jr c,_attributes
        ld d,HIDDEN_IN_MODE_2
        ld hl,(ATRBAS)
        ld bc,SPRITE_COLOURS
        sbc hl,bc
        ld a,(FORCLR)
        and 0Fh
        call filvrm
_attributes:
        ld hl,(ATRBAS)
        call select_bank_for_screen
        call setwrt
        ld e,0
        ld b,SPRITE_COUNT
_sprite:
        ld a,d
        call _put
        xor a
        call _put
        ld a,e
        call _put
        ld a,(FORCLR)
        call _put
        call gspsiz
        rrca
        rrca
        rrca
        add a,e
        ld e,a
        djnz _sprite
        ret
_put:   out (VDP_DATA),a
        ret

; CALPAT: HL = the address of sprite pattern A. Changes AF, DE.
calpat:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        call gspsiz
        jr nc,_small
        add hl,hl
        add hl,hl
_small: ld de,(PATBAS)
        add hl,de
        ret

; CALATR: HL = the address of the attributes of sprite A. Changes F, DE.
calatr:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        ld de,(ATRBAS)
        add hl,de
        ret

; GSPSIZ: A = the bytes in a sprite pattern; carry if that is 32.
gspsiz:
        ld a,(RG1SAV)
        and MODE1_SIZE
        ld a,8
        ret z
        ld a,32
        scf
        ret
