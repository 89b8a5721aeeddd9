; Reset, delays, paddles, and moving between banks.

reset   sei
        cld
        sec
        xce
        ldx #$ff
        txs
        pea #0
        pld
        phk
        plb
        lda #STATE_AT_RESET
        sta STATEREG
        lda #$08                ; shadow all but Super Hi-Res
        sta SHADOW
        lda #$01
        sta NEWVIDEO
        lda #FAST_SPEED
        sta CYAREG
        stz INTEN
        stz VGCINT
        stz KMSTATUS
        sta SETAN3
        sta MIXCLR
        sta KBDSTRB
        jsr INIT
        lda #40
        wdm #TRAP_START_TEXT
        lda SOFTEV + 1
        eor #$a5
        cmp PWREDUP
        bne power_up
        cli
        jmp (SOFTEV)
power_up
        sei
        clc
        xce
        jml cold_start

; Calls the handler at IRQLOC, which ends with RTI.
enter_user_handler
        sec
        xce
        pea #<>(+)
        php
        jmp (IRQLOC)
+       clc
        xce
        rtl

; A SmartPort call goes on here if a program has hooked the driver's formatting.
format_by_hook
        clc
        xce
        php
        sep #$30
        jsl run_format_hook
        plp
        xce
        cmp #1
        rts

; Goes on at 1 MHz, as an Apple II would, with the former speed on the stack. Keeps A, X and Y.
slowly  .macro
        xba
        lda CYAREG
        pha
        lda #FAST_SPEED
        trb CYAREG
        xba
        .endm

at_former_speed .macro
        pla
        sta CYAREG
        .endm

; About (5 A A + 27 A + 26) / 2 microseconds.
delay   #slowly
        sec
-       pha
-       sbc #1
        bne -
        pla
        sbc #1
        bne --
        #at_former_speed
        lda #0
        rts

; Counts in Y, eleven cycles at a time, until paddle X's timer runs out.
read_paddle
        #slowly
        ldy #0
        lda PTRIG
-       lda PADDL0,x
        bpl +
        iny
        bne -
        dey
+       #at_former_speed
        rts

; Steps A1, and sets the carry if it had reached A2.
next_address
        lda A1
        cmp A2
        lda A1 + 1
        sbc A2 + 1
        inc A1
        bne +
        inc A1 + 1
+       rts

next_destination
        inc A4
        bne next_address
        inc A4 + 1
        bra next_address

move    lda (A1),y
        sta (A4),y
        jsr next_destination
        bcc move
        rts

; Copies A1 through A2 to A4: from main to auxiliary memory if the carry is set, or back.
auxiliary_move
        pha
        phy
        lda STATEREG
        pha
        and #~(STATE_RAMRD | STATE_RAMWRT) & $ff
        ora #STATE_RAMRD
        bcc +
        eor #STATE_RAMRD | STATE_RAMWRT
+       sta STATEREG
        ldy #0
        jsr move
        pla
        sta STATEREG
        ply
        pla
        rts

; Jumps to XFERADR: in auxiliary memory if the carry is set, with its stack if V is.
transfer
        pha
        lda XFERADR + 1
        pha
        lda XFERADR
        sta RDMAINRAM
        sta WRMAINRAM
        bcc +
        sta RDCARDRAM
        sta WRCARDRAM
+       sta XFERADR
        pla
        sta XFERADR + 1
        pla
        sta SETSTDZP
        bvc +
        sta SETALTZP
+       jmp (XFERADR)

save_registers
        php
        sta ACC
        stx ACC + 1
        sty ACC + 2
        pla
        sta ACC + 3
        tsx
        stx ACC + 4
        cld
        rts

restore_registers
        ldy ACC + 2
        ldx ACC + 1
        lda ACC + 3
        pha
        lda ACC
        plp
        rts

; A program that has its own handler gets the registers in ACC and the address in $3A.
handle_break
        pha
        lda BRKV + 1
        cmp #>OLDBRK
        bne +
        pla
        wdm #TRAP_BREAK
+       pla
        plp
        jsr save_registers
        pla
        sta $3a
        pla
        sta $3b
        jmp (BRKV)

; Carry clear for a IIGS; A has its features, X zero and Y the ROM's version.
identify
        php
        sep #$20
        lda #0
        xba
        lda #$1f
        plp
        php
        sep #$10
        ldx #0
        ldy #1
        plp
        clc
        rts
