; The keyboard, line input and printing numbers. Characters have bit 7 set.

BELL_CHARACTER = $87
LEFT_ARROW = $88
RETURN = $8d
CANCEL = $98
SPACE = $a0
DELETE = $ff

start_80_columns
        pha
        lda #80
        wdm #TRAP_START_TEXT
        pla
        clc
basic_io
        bcs wait_for_key
        wdm #TRAP_COUT1
ring_if_bell
        cmp #BELL_CHARACTER
        bne +
        pha
        phy
        jsr beep
        ply
        pla
+       rts

; A tenth of a second at 1 kHz.
beep    ldy #192
sound_cycles
-       lda #12
        jsr WAIT
        lda SPKR
        dey
        bne -
        rts

; The time that the user takes seeds programs' random numbers.
wait_for_key
        wdm #TRAP_SHOW_CURSOR
-       inc RND
        bne +
        inc RND + 1
+       lda KBD
        bpl -
        sta KBDSTRB
        wdm #TRAP_HIDE_CURSOR
        rts

; Reads a line into IN, and returns its length in X.
read_line
        ldx #0
_next   jsr RDKEY
        cmp #CANCEL
        beq _cancel
        cmp #LEFT_ARROW
        beq _erase
        cmp #DELETE
        beq _erase
        sta IN,x
        cmp #RETURN
        beq _done
        jsr COUT
        inx
        bne _next
_cancel lda #'\' | $80
        jsr COUT
        jmp GETLNZ
_erase  txa
        beq _next
        dex
        lda #LEFT_ARROW
        jsr COUT
        wdm #TRAP_CLREOL
        bra _next
_done   jmp CROUT1

print_byte
        pha
        lsr a
        lsr a
        lsr a
        lsr a
        jsr print_digit
        pla
print_digit
        phx
        and #$0f
        tax
        lda @l $ff0000 + _digits,x
        plx
        ora #$80
        jmp COUT
_digits .text "0123456789ABCDEF"

print_blanks
        lda #SPACE
        jsr COUT
        dex
        bne print_blanks
        rts

print_error
        lda #'E' | $80
        jsr COUT
        lda #'R' | $80
        jsr COUT
        jsr COUT
        jmp BELL

; The whole screen from row A down, with the cursor on the last row.
set_window
        sta WNDTOP
        stz WNDLFT
        lda #40
        bit RD80VID
        bpl +
        asl a
+       sta WNDWDTH
        lda #24
        sta WNDBTM
        dec a
        jmp TABV

; Points the hook at X to slot A's firmware, or to the built-in routine at Y for slot 0.
set_hook
        and #$07
        beq +
        ora #$c0
        ldy #0
        bra ++
+       lda #>COUT1
+       sty 0,x
        sta 1,x
        rts
