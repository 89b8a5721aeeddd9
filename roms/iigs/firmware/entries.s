; The monitor's entry points, at the addresses that every Apple II has them.

        #at $f800
PLOT    jmp plot
        #at $f80e
PLOT1   jmp plot_in_row
        #at $f819
HLINE   jmp horizontal_line
        #at $f828
VLINE   jmp vertical_line
        #at $f832
CLRSCR  ldy #47
        bra +
CLRTOP  ldy #39
+       jmp clear_rows
        #at $f847
GBASCALC jmp graphics_base
        #at $f85f
NXTCOL  lda COLOR
        inc a
        inc a
        inc a
SETCOL  jmp set_colour
        #at $f871
SCRN    jmp read_colour

        #at $f940
PRNTYX  tya
PRNTAX  jsr PRBYTE
PRNTX   txa
        jmp PRBYTE
PRBLNK  ldx #3
PRBL2   jmp print_blanks

        #at $fa47
NEWBRK  jmp handle_break
        #at $fa59
OLDBRK  brk #0
        #at $fa62
RESET   jmp reset
        #at $faa6
PWRUP   jmp power_up
        #at $faba
SLOOP   jmp power_up

        #at $fb1e
PREAD   jmp read_paddle
        #at $fb2f
INIT    sta LORES
        sta TXTPAGE1
        bra SETTXT
        #at $fb39
SETTXT  sta TXTSET
        lda #0
        bra SETWND
SETGR   sta TXTCLR
        sta MIXSET
        jsr CLRTOP
        lda #20
SETWND  jmp set_window
        #at $fb59
        .word 1                 ; this stands in for ROM 01
TABV    sta CV
        jmp VTABZ
APPLEII jmp HOME
        #at $fb6f
SETPWRC lda SOFTEV + 1
        eor #$a5
        sta PWREDUP
        rts
VIDWAIT jmp COUTZ
        #at $fbb3
VERSION .byte $06
        #at $fbbf
        .byte $00
ZIDBYTE .byte $e0
BASCALC jmp text_base
        #at $fbdd
BELL1   jmp beep
        #at $fbe2
BELL1_2 ldy #192
BELL2   jmp sound_cycles
        #at $fbf0
STORADV #served TRAP_STORADV
        #at $fbf4
ADVANCE #served TRAP_ADVANCE
        #at $fbfd
VIDOUT  jmp COUTZ

        #at $fc10
BS      #served TRAP_BS
        #at $fc1a
UP      #served TRAP_UP
        #at $fc22
VTAB    lda CV
VTABZ   wdm #TRAP_VTABZ
        lda BASL
        rts
        #at $fc42
CLREOP  #served TRAP_CLREOP
        #at $fc58
HOME    wdm #TRAP_HOME
        ldy #0
        rts
        #at $fc62
CR      #served TRAP_CR
        #at $fc66
LF      #served TRAP_LF
        #at $fc70
SCROLL  #served TRAP_SCROLL
        #at $fc99
-       #served TRAP_CLREOL
CLREOL  bra -
CLREOLZ #served TRAP_CLREOLZ
        #at $fca8
WAIT    jmp delay
        #at $fcb4
NXTA4   jmp next_destination
        #at $fcba
NXTA1   jmp next_address

        #at $fd0c
RDKEY   bra KEYIN0
        #at $fd10
        bra KEYIN0
        #at $fd18
KEYIN0  jmp (KSW)
KEYIN   jmp wait_for_key
        #at $fd35
RDCHAR  bra RDKEY
        #at $fd67
GETLNZ  jsr CROUT
GETLN   lda PROMPT
GETLN0  jsr COUT
GETLN1  jmp read_line
        #at $fd8b
CROUT1  jsr CLREOL
CROUT   lda #RETURN
        bra COUT
        #at $fdda
PRBYTE  jmp print_byte
        #at $fde3
PRHEX   jmp print_digit
        #at $fded
COUT    jmp (CSW)
COUT1   wdm #TRAP_COUT1
        jmp ring_if_bell
        #at $fdf6
COUTZ   wdm #TRAP_COUTZ
        jmp ring_if_bell

        #at $fe1f
IDROUTINE jmp identify
        #at $fe2c
MOVE    jmp move
        #at $fe80
SETINV  ldy #$3f
        bra +
SETNORM ldy #$ff
+       sty INVFLG
        rts
SETKBD  lda #0
INPORT  ldx #KSW
        ldy #<KEYIN
        bra +
        #at $fe93
SETVID  lda #0
OUTPORT ldx #CSW
        ldy #<COUT1
+       jmp set_hook

        #at $ff2d
PRERR   jmp print_error
        #at $ff3a
BELL    lda #BELL_CHARACTER
        jmp COUT
RESTORE jmp restore_registers
        #at $ff4a
SAVE    jmp save_registers
        #at $ff58
IORTS   rts

        #at $ffe0
exception jml COPMGRV
        .word exception, native_break, exception, leave_interrupt, 0, interrupt
        #at $fff4
        .word exception, 0, exception, leave_interrupt, RESET, interrupt
