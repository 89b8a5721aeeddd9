; Drawing in the bitmap screens, with the colour ATRBYT and the logical operation LOGOPR.
; Here the current pixel is X in CLOC and Y in CMASK.

COMMAND_REGISTERS equ L_OP+1-SX
SCREEN_HEIGHT   equ 212

; Gives command A, with LOGOPR and ATRBYT, on the rest of the block at SX.
draw:
        ld hl,ATRBYT
draw_in_colour:
        ld b,a
        ld a,(hl)
        ld (CDUMMY),a
        ld a,(LOGOPR)
        and 0Fh
        or b
        ld (L_OP),a
        ld hl,SX

; Gives the command in the block at HL.
give_command:
        ld a,R_SX
        call open_command
        ld bc,COMMAND_REGISTERS*256+VDP_INDIRECT
        otir
        ei
        ret

; Aims the block at X in BC and Y in E on the active page. Changes A, D.
aim:
        ld (DX),bc
        ld a,(ACPAGE)
        ld d,a
        ld (DY),de
        xor a
        ld (ARGT),a
        ret

; Aims the block at BC, DE, and sets ARGT for going to GXPOS, GYPOS. Returns the distances
; there in HL (X) and DE (Y).
aim_at_corner:
        push de
        call aim
        pop de
        ld hl,(GYPOS)
        ld a,ARG_DIY
        call _distance
        push hl
        ld d,b
        ld e,c
        ld hl,(GXPOS)
        ld a,ARG_DIX
        call _distance
        pop de
        ret
_distance:
        or a
        sbc hl,de
        ret nc
        add hl,de
        ex de,hl
        or a
        sbc hl,de
        push hl
        ld hl,ARGT
        or (hl)
        ld (hl),a
        pop hl
        ret

; DOGRPH: draws a line from BC, DE to GXPOS, GYPOS.
draw_line:
        call aim_at_corner
        or a
        sbc hl,de
        add hl,de
        jr nc,_sides
        ex de,hl
        ld a,(ARGT)
        or ARG_MAJ
        ld (ARGT),a
_sides: ld (NX),hl
        ld (NY),de
        ld a,LINE
        jr draw

; NVBXFL: fills the box from BC, DE to GXPOS, GYPOS.
nvbxfl:
        call aim_at_corner
        inc hl
        inc de
        ld (NX),hl
        ld (NY),de
        ld a,LMMV
        jp draw

; NVBXLN: draws the outline of that box.
nvbxln:
        ld hl,(GYPOS)
        push hl
        ld (GYPOS),de
        call _side
        pop hl
        ld (GYPOS),hl
        push de
        ex de,hl
        call _side
        pop de
        ld hl,(GXPOS)
        push hl
        ld (GXPOS),bc
        call _side
        pop bc
        ld (GXPOS),bc
_side:  push bc
        push de
        call draw_line
        pop de
        pop bc
        ret

; MAPXYC: makes BC, DE the current pixel.
mapxyc:
        ld (CLOC),bc
        ld a,e
        ld (CMASK),a
        ret

; SETATR: sets the drawing colour.
setatr:
        ld (ATRBYT),a
        or a
        ret

; SETC: draws the current pixel. Changes AF.
setc:
        ld a,PSET
pixel_command:
        push hl
        push de
        push bc
        push af
        ld bc,(CLOC)
        ld de,(CMASK)
        call aim
        ld (SX),bc
        ld (SY),de
        pop af
        call draw
        pop bc
        pop de
        pop hl
        ret

; READC: A = the colour of the current pixel.
readc:
        ld a,POINT
        call pixel_command
        call wait_for_command
        ld a,S_COLOUR
        jp read_status

; GRPPRT: draws the character A at GRPACX, GRPACY in FORCLR on BAKCLR, and moves on.
; Keeps every register.
grpprt:
        push hl
        push de
        push bc
        push af
        call _interpret
        pop af
        pop bc
        pop de
        pop hl
        ret
_interpret:
        call main_cnvchr
        ret nc
        jr z,_draw
        cp CR
        jr z,_new_line
        cp ' '
        ret c
_draw:  call fetch_glyph
        call draw_glyph
        ld hl,(GRPACX)
        ld de,8
        add hl,de
        ld (GRPACX),hl
        ex de,hl
        call screen_width
        scf
        sbc hl,de
        ret nc
_new_line:
        ld hl,0
        ld (GRPACX),hl
        ld a,(GRPACY)
        add a,8
        cp SCREEN_HEIGHT
        jr nc,_top
        ld l,a
_top:   ld (GRPACY),hl
        ret

draw_glyph:
        ld bc,(GRPACX)
        ld de,(GRPACY)
        call aim
        call screen_width
        scf
        sbc hl,bc
        ret c
        ld a,h                          ; C = the columns that fit on the screen
        or a
        ld c,8
        jr nz,_size
        ld a,l
        cp c
        jr nc,_size
        inc l
        ld c,l
_size:  ld b,0
        ld (NX),bc
        ld hl,8
        ld (NY),hl
        ld hl,PATWRK
        ld e,0                          ; until the first pixel, which goes with the command
_line:  ld d,(hl)
        ld b,c
_pixel: push hl
        ld hl,FORCLR
        sla d
        jr c,_colour
        inc hl                          ; BAKCLR
_colour:
        bit 0,e
        ld a,(hl)
        call nz,send_pixel
        bit 0,e
        push bc
        ld a,LMMC
        call z,draw_in_colour
        pop bc
        ld e,1
        pop hl
        djnz _pixel
        inc hl
        ld a,l
        cp low (PATWRK+8)
        jr nz,_line
        ret

; Hands A to a running LMMC. The engine is always ready by the time this comes round again.
send_pixel:
        di
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_CLR
        ei
        out (VDP_CONTROL),a
        ret
