; Applesoft's hi-res entry points, which machine-code programs call although BASIC isn't here.

HMASK = $30
HCOLOR1 = $1c                   ; the colour's byte for this column
HGRX = $e0
HGRY = $e2
HGRCOLOR = $e4
HNDX = $e5
HGRPAGE = $e6
WIDTH = $d0                     ; the line being drawn: its extent, error and end
HEIGHT = $d2
ERROR = $d4
END_X = $1a
END_Y = $1d

        #at $f3d8
HGR2    bit TXTPAGE2
        bit MIXCLR
        lda #$40
        bra +
HGR     bit TXTPAGE1
        bit MIXSET
        lda #$20
+       jmp show_hires
        #at $f3f2
HCLR    lda #0
        sta HCOLOR1
BKGND   jmp fill_hires

; These take the column in X (low) and Y (high), and the row in A.
        #at $f411
HPOSN   jmp locate_dot
        #at $f457
HPLOT   jsr locate_dot
plot_dot
        lda HCOLOR1
        eor (GBASL),y
        and HMASK
        eor (GBASL),y
        sta (GBASL),y
        rts

show_hires
        sta HGRPAGE
        bit HIRES
        bit TXTCLR
        jmp HCLR

fill_hires
        stz GBASL
        lda HGRPAGE
        sta GBASL + 1
        ldx #$20
        ldy #0
-       lda HCOLOR1
        sta (GBASL),y
        jsr shift_colour
        iny
        bne -
        inc GBASL + 1
        dex
        bne -
        rts

; A byte has seven dots, so a colour's pattern is inverted in every other one.
shift_colour
        lda HCOLOR1
        and #$7f
        beq +
        cmp #$7f
        beq +
        lda HCOLOR1
        eor #$7f
        sta HCOLOR1
+       rts

locate_dot
        stx HGRX
        sty HGRX + 1
        sta HGRY
locate  lda HGRY
        lsr a
        lsr a
        lsr a
        jsr graphics_base       ; in the text page, which is laid out alike
        lda HGRY
        and #7
        asl a
        asl a
        ora HGRPAGE
        eor GBASL + 1
        eor #$04
        sta GBASL + 1
        ldy #$ff
        ldx HGRX + 1
        lda HGRX
-       iny
        sec
        sbc #7
        bcs -
        dex
        bpl -
        tax
        lda _masks + 7 - $100,x
        sta HMASK
        sty HNDX
        lda HGRCOLOR
        sta HCOLOR1
        tya
        lsr a
        bcs shift_colour
        rts
_masks  .byte $80 | 1 << range(7)

; Draws from the last dot to the column in A (low) and X (high) and the row in Y.
        #at $f53a
HGLIN   sta END_X
        stx END_X + 1
        sty END_Y
        clc
        xce
        php
        rep #$20
        .al
        lda END_X
        sec
        sbc HGRX
        jsr _magnitude
        sta WIDTH
        lda HGRY
        and #$ff
        sta HEIGHT
        tya
        sec
        sbc HEIGHT
        jsr _magnitude
        sta HEIGHT
        lda WIDTH
        sec
        sbc HEIGHT
_next   sta ERROR
        sep #$20
        jsr locate
        jsr plot_dot
        ldy HGRY
        rep #$20
        lda HGRX
        cmp END_X
        bne +
        cpy END_Y
        beq _done
+       lda ERROR
        asl a
        pha
        clc
        adc HEIGHT
        bmi _down
        lda HGRX
        cmp END_X
        dec a
        bcs +
        adc #2
+       sta HGRX
        lda ERROR
        sec
        sbc HEIGHT
        sta ERROR
_down   lda WIDTH
        sec
        sbc 1,s
        bmi _stepped
        cpy END_Y
        dey
        bcs +
        iny
        iny
+       sty HGRY
        lda ERROR
        clc
        adc WIDTH
        sta ERROR
_stepped pla
        lda ERROR
        bra _next
_done   plp
        xce
        rts
_magnitude
        bpl +
        eor #$ffff
        inc a
+       rts
        .as

; The colour is in X.
        #at $f6ec
SETHCOL lda _colours,x
        sta HGRCOLOR
        rts
_colours .byte $00, $2a, $55, $7f, $80, $aa, $d5, $ff
