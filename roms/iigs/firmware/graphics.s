; Lo-res graphics, and the addresses of rows.

; The address of text row A: the low byte in A and the high byte in Y.
row_address
        and #$1f
        tay
        lda _high,y
        pha
        lda _low,y
        ply
        rts
_rows = $400 + (range(32) & 7) * $80 + (range(32) >> 3) * 40
_low    .byte <_rows
_high   .byte >_rows

text_base
        phy
        jsr row_address
        sty BASL + 1
        sta BASL
        ply
        rts

graphics_base
        phy
        jsr row_address
        sty GBASL + 1
        sta GBASL
        ply
        rts

; Selects lo-res row A: its text row, and which half of each byte.
select_row
        lsr a
        pha
        lda #$0f
        bcc +
        lda #$f0
+       sta MASK
        pla
        bra graphics_base

plot    jsr select_row
plot_in_row
        lda COLOR
        eor (GBASL),y
        and MASK
        eor (GBASL),y
        sta (GBASL),y
        rts

horizontal_line
        jsr select_row
        dey
-       iny
        jsr plot_in_row
        cpy H2
        bcc -
        rts

vertical_line
        dec a
-       inc a
        pha
        jsr plot
        pla
        cmp V2
        bcc -
        rts

; Blackens the rows from 0 to Y.
clear_rows
        sty V2
        stz COLOR
        ldy #39
-       lda #0
        jsr vertical_line
        dey
        bpl -
        rts

set_colour
        and #$0f
        sta COLOR
        asl a
        asl a
        asl a
        asl a
        tsb COLOR
        lda COLOR
        rts

read_colour
        jsr select_row
        lda (GBASL),y
        and MASK
        cmp #$10
        bcc +
        lsr a
        lsr a
        lsr a
        lsr a
+       rts
