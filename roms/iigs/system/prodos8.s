; ProDOS 8's global page, which is copied to $BF00.

MLI_QUIT     = $65
MLI_GET_TIME = $82
MACHINE_ID   = %10110011                ; a IIe or later with 128 KB, 80 columns and a clock
VERSION      = $24
NO_DEVICE    = $28
HANDLERS     = 4

global_page
        .logical $BF00
prodos8_entry
        jmp prodos8_call
        jmp prodos8_quit
        jmp prodos8_time
        jmp prodos8_no_device
        jmp prodos8_quit
        .byte 0                         ; the last error
        .for unit := 0, unit < 16, unit += 1
        .word prodos8_no_device         ; drivers, by drive and slot
        .next

        .fill $BF58 - *, 0
        .byte %11001111                 ; pages in use: 0, 1, the text screen and this one
        .fill 22, 0
        .byte %00000001

        .fill $BF80 - *, 0
prodos8_handlers
        .fill $BF98 - *, 0
        .byte MACHINE_ID
        .byte %10101000                 ; slots with firmware

        .fill $BFA0 - *, 0
prodos8_call
        #service TRAP_PRODOS8
        rts

prodos8_quit
        jsr prodos8_entry
        .byte MLI_QUIT
        .word +
+       .byte 4, 0, 0, 0, 0, 0, 0

prodos8_time
        jsr prodos8_entry
        .byte MLI_GET_TIME
        .word 0
        rts

prodos8_no_device
        lda #NO_DEVICE
        sec
        rts

; Offers an interrupt to each handler until one clears carry.
prodos8_interrupt
        pha
        phx
        phy
        ldx #0
-       lda prodos8_handlers + 1,x
        beq +
        phx
        jsr (prodos8_handlers,x)
        plx
        bcc _claimed
+       inx
        inx
        cpx #2 * HANDLERS
        bne -
_claimed
        ply
        plx
        pla
        rti

        .fill $BFFF - *, 0
        .byte VERSION
        .here
