; A cold start, and the vectors in bank $E1.

        .as
        .xs
cold_start
        wdm #TRAP_APPLY_BATTERY
        wdm #TRAP_COUNT_BANKS
        jsr silence_doc
        jsr start_disk_driver
        lda #$80
        sta EMULATION_STACK
        lda #0
        sta BUSY_FLAG
        sta MOUSE_WANTS_INTERRUPTS
        ldx #size(page_3) - 1
-       lda @l page_3,x
        sta BRKV,x
        dex
        bpl -
        rep #$30
        .al
        .xl
        ldx #0
        txy
-       lda #$5c                ; JML
        sta INTMGRV,x
        lda #cold_start >> 8 & $ff00
        sta INTMGRV + 2,x
        phx
        tyx
        lda @l default_vectors,x
        plx
        sta INTMGRV + 1,x
        iny
        iny
        inx
        inx
        inx
        inx
        cpy #size(default_vectors)
        bcc -
        wdm #TRAP_START_SYSTEM  ; comes back unless it starts a program
        wdm #TRAP_BOOT

        .as
        .xs
; Halts every oscillator, and enables all 32.
silence_doc
        ldx #DOC_CONTROL
        lda #DOC_HALT
-       stx SOUNDADRL
        sta SOUNDDATA
        inx
        cpx #DOC_CONTROL + 32
        bcc -
        lda #DOC_ENABLE
        sta SOUNDADRL
        lda #2 * 31
        sta SOUNDDATA
        rts

page_3  .block
        .word OLDBRK            ; BRKV
        .word RESET             ; SOFTEV
        .byte 0                 ; PWREDUP, wrong so that a reset starts afresh
        .byte $4c, <IORTS, >IORTS ; ampersand
        .byte $4c, <IORTS, >IORTS ; Control-Y
        .byte $4c, <IORTS, >IORTS ; NMI
        .word leave_interrupt   ; IRQLOC
        .bend

; From INTMGRV on.
default_vectors .block
        .word <>interrupt_manager
        .word <>report_exception, <>report_exception    ; COP, ABORT
        .word <>system_death
        .word (<>unclaimed,) x 16                       ; the interrupt sources
        .word <>succeed                                 ; cursor update
        .word <>raise_busy_flag, <>lower_busy_flag
        .word <>unclaimed                               ; bell
        .word <>unclaimed                               ; break
        .word <>unclaimed, <>unclaimed, <>succeed       ; trace, step, ROM disk
        .word <>write_battery, <>read_battery, <>write_time, <>read_time
        .word <>succeed                                 ; Control Panel
        .word <>apply_battery
        .word <>print_message, <>print_message
        .word <>succeed, <>succeed                      ; Control-Y, text page 2
        .bend

unclaimed
        sec
        rtl
write_battery
        wdm #TRAP_WRITE_BATTERY
        bra succeed
read_battery
        wdm #TRAP_READ_BATTERY
        bra succeed
apply_battery
        wdm #TRAP_APPLY_BATTERY
        bra succeed
write_time
        wdm #TRAP_WRITE_TIME
        bra succeed
read_time
        wdm #TRAP_READ_TIME
succeed clc
        rtl

raise_busy_flag
        php
        sep #$20
        pha
        lda BUSY_FLAG
        inc a
        bra +
lower_busy_flag
        php
        sep #$20
        pha
        lda BUSY_FLAG
        beq +
        dec a
+       sta BUSY_FLAG
        pla
        plp
        rtl

; These two are missing, and so are named to the user.
system_death
        brk #0
print_message
        brk #0
