; Copies the pattern of character A to PATWRK, from the font that CGPNT names.
; The sub-ROM has a copy of this file.
fetch_glyph:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld de,(CGPNT+1)
        add hl,de
        ld de,PATWRK
_line:  push de
        ld a,(CGPNT)
        call rdslt
        ei
        pop de
        ld (de),a
        inc hl
        inc e
        ld a,e
        cp low (PATWRK+8)
        jr nz,_line
        ret
