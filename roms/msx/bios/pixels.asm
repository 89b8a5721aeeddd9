; Pixels and text in screens 2 to 4. The current pixel is CLOC, an address in the pattern
; table, and CMASK, its bits there. The sub-ROM draws in the bitmap screens.

; Sets Z in screen 3. Changes A.
is_multicolour:
        ld a,(SCRMOD)
        cp MULTICOLOUR
        ret

; SCALXY: clips X in BC and Y in DE to the screen, with carry if they were on it, and
; in screen 3 turns them into blocks.
scalxy:
        push hl
        ld l,1
        ld a,b
        or a
        jr z,_y
        rla
        sbc a,a
        cpl
        ld c,a
        ld b,0
        ld l,b
_y:     ld a,d
        or a
        jr nz,_clip
        ld a,e
        cp 192
        jr c,_blocks
        xor a
_clip:  rla
        sbc a,a
        cpl
        and 191
        ld e,a
        ld d,0
        ld l,d
_blocks:
        call is_multicolour
        jr nz,_done
        srl c
        srl c
        srl e
        srl e
_done:  rr l
        pop hl
        ret

; MAPXYC: makes X in C and Y in E the current pixel. Changes AF, HL.
mapxyc:
        push bc
        call is_multicolour
        jr z,_block
        ld a,c
        and 7
        ld b,a
        inc b
        ld a,1
_mask:  rrca
        djnz _mask
        ld hl,(GRPCGP)
        jr _address
_block: ld a,c
        rrca
        sbc a,a
        xor 0F0h
        sla c
        sla c
        ld hl,(MLTCGP)
_address:
        ld (CMASK),a
        ld a,e
        xor c
        and 7
        xor c
        ld c,a
        ld b,e
        srl b
        srl b
        srl b
        add hl,bc
        ld (CLOC),hl
        pop bc
        ret

; The reverse of MAPXYC: the current pixel's X in C and Y in E. Also B = the last X and
; D = the last Y. Changes AF, HL.
locate_pixel:
        ld de,(GRPCGP)
        call is_multicolour
        jr nz,_offset
        ld de,(MLTCGP)
_offset:
        ld hl,(CLOC)
        or a
        sbc hl,de
        ld a,h
        add a,a
        add a,a
        add a,a
        xor l
        and 0F8h
        xor l
        ld e,a
        ld a,l
        and 0F8h
        ld c,a
        ld a,(CMASK)
        or a
        jr z,_limits
_bit:   rlca
        jr c,_limits
        inc c
        jr _bit
_limits:
        ld b,255
        ld d,191
        call is_multicolour
        ret nz
        srl c
        srl c
        ld b,63
        ld d,47
        ret

; FETCHC, STOREC: the current pixel, as CMASK in A and CLOC in HL.
fetchc:
        ld a,(CMASK)
        ld hl,(CLOC)
        ret

storec:
        ld (CMASK),a
        ld (CLOC),hl
        ret

; RIGHTC, LEFTC, UPC, DOWNC, TUPC, TDOWNC: move the current pixel. At the edge of the
; screen it stays, and carry is set. They change AF.
rightc:
        call move_pixel
        ld a,c
        inc c
        cp b
        ret
leftc:
        call move_pixel
        ld a,c
        dec c
        or a
        ret
upc:
tupc:
        call move_pixel
        ld a,e
        dec e
        or a
        ret
downc:
tdownc:
        call move_pixel
        ld a,e
        inc e
        cp d
        ret

; Runs the code after its call on the pixel's coordinates; that sets Z at the edge.
move_pixel:
        ex (sp),hl
        push de
        push bc
        push hl
        call locate_pixel
        pop hl
        call jump_hl
        scf
        jr z,_done
        call mapxyc
        or a
_done:  pop bc
        pop de
        pop hl
        ret

; SETATR, PNTINI: set the drawing colour, or the colour at which painting stops.
; Carry if A is no colour.
setatr:
        cp 16
        ccf
        ret c
        ld (ATRBYT),a
        ret

pntini:
        push af
        call is_multicolour
        jr z,_own
        pop af
        ld a,(ATRBYT)                   ; two colours to eight pixels leave no choice
        push af
_own:   pop af
        cp 16
        ccf
        ret c
        ld (BRDATR),a
        ret

; GTASPC
gtaspc:
        ld de,(ASPCT1)
        ld hl,(ASPCT2)
        ret

; Reads the current pixel's bytes: C = CMASK and B = the pattern, at HL. Sets Z in
; screen 3; or else D = the colours, and HL is their address.
fetch_pixel:
        call fetchc
        ld c,a
        call rdvrm
        ld b,a
        call is_multicolour
        ret z
        ld de,(GRPCGP)
        or a
        sbc hl,de
        ld de,(GRPCOL)
        add hl,de
        call rdvrm
        ld d,a
        or 0FFh
        ret

; READC: A = the colour of the current pixel.
readc:
        push hl
        push de
        push bc
        call fetch_pixel
        jr nz,_pattern
        ld d,b
        ld b,0F0h
_pattern:
        ld a,b
        and c
        ld a,d
        jr z,_low
        rrca
        rrca
        rrca
        rrca
_low:   and 0Fh
        pop bc
        pop de
        pop hl
        ret

; SETC: gives the current pixel the colour ATRBYT. Changes AF.
setc:
        push hl
        push de
        push bc
        ld a,(ATRBYT)
        call repeat_colour
        push af
        call fetch_pixel
        jr nz,_pattern
        pop af
        xor b
        and c
        xor b
        jr _store

; Eight pixels share two colours. A third replaces the foreground, or the background if
; this pixel is the last to show it.
_pattern:
        pop af
        xor d
        ld e,a
        and 0F0h
        jr z,_set
        ld a,e
        and 0Fh
        jr z,_reset
        ld a,b
        or c
        inc a
        ld a,e
        jr z,_background
        and 0F0h
        xor d
        call wrtvrm
_set:   ld a,b
        or c
        jr _store
_background:
        and 0Fh
        xor d
        call wrtvrm
_reset: ld a,c
        cpl
        and b
_store: ld hl,(CLOC)
        call wrtvrm
        pop bc
        pop de
        pop hl
        ret

; NSETCX: sets HL pixels, from the current one to the right.
nsetcx:
        ld a,h
        or l
        ret z
        call setc
        call rightc
        dec hl
        jr nsetcx

; Sets Z if the current pixel has the colour BRDATR. Changes A, C.
on_boundary:
        call readc
        ld c,a
        ld a,(BRDATR)
        cp c
        ret

; SCANR: passes up to DE boundary pixels, and then goes right to the next boundary,
; painting unless B is 0. Returns the skips left in DE and the pixels crossed in HL.
scanr:
        ld hl,0
_skip:  call on_boundary
        jr nz,_inside
        dec de
        ld a,d
        or e
        ret z
        call rightc
        jr nc,_skip
        ld de,0
        ret
_inside:
        call fetchc
        ld (CSAVEA),hl
        ld (CSAVEM),a
        ld hl,0
_pixel: inc b
        dec b
        call nz,setc
        inc hl
        call rightc
        ret c
        call on_boundary
        jr nz,_pixel
        ret

; SCANL: paints leftwards to the boundary, and returns the pixels crossed in HL.
scanl:
        ld hl,0
_pixel: call leftc
        ret c
        call on_boundary
        jp z,rightc
        call setc
        inc hl
        jr _pixel

; GRPPRT: draws the character A at GRPACX, GRPACY, and moves on. Keeps every register.
grpprt:
        call chknew
        jr c,_here
        push ix
        ld ix,SUB_GRPPRT
        jp subrom
_here:  push hl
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
        call cnvchr
        ret nc
        jr z,_draw
        cp CR
        jr z,_new_line
        cp ' '
        ret c
_draw:  call fetch_glyph
        ld a,(FORCLR)
        ld (ATRBYT),a
        call draw_glyph
        call _advance
        ld hl,(GRPACX)
        add hl,de
        ld (GRPACX),hl
        ld a,h
        dec a
        ret m
_new_line:
        ld hl,0
        ld (GRPACX),hl
        call _advance
        ld a,(GRPACY)
        add a,e
        cp 192
        jr nc,_top
        ld l,a
_top:   ld (GRPACY),hl
        ret
_advance:
        ld de,8
        call is_multicolour
        ret nz
        ld e,32
        ret

draw_glyph:
        ld bc,(GRPACX)
        ld de,(GRPACY)
        call scalxy
        ret nc
        call mapxyc
        call locate_pixel
        ld hl,PATWRK
_line:  push bc
        push hl
        ld a,(hl)
_pixel: add a,a
        push af
        jr nc,_next
        call mapxyc
        call setc
_next:  ld a,c
        inc c
        cp b
        pop hl
        jr z,_line_done
        ld a,h
        or a
        jr nz,_pixel
_line_done:
        pop hl
        pop bc
        ld a,e
        cp d
        ret z
        inc e
        inc hl
        ld a,l
        cp low (PATWRK+8)
        jr nz,_line
        ret

        include "glyph.asm"
