; The interrupt code that shows through the I/O page, and each slot's 256 bytes.

        #at $c071
native_break
        sep #$40
        jml INTMGRV
interrupt
        clv
        jml INTMGRV
leave_interrupt
        rti

; Slot 3: the 80-column firmware.
        #at $c300
        jmp start_80_columns
        #at $c305
C3KEYIN sec
        .byte $90               ; a branch never taken hides the next byte; both are a signature
C3COUT1 clc
        jmp basic_io
        #at $c30b
        .byte $01, $88          ; Pascal 1.1, an 80-column card
        .byte <pascal_init, <pascal_read, <pascal_write, <pascal_status
        #at $c311
AUXMOVE jmp auxiliary_move
XFER    jmp transfer

pascal_init
        lda #80
        wdm #TRAP_START_TEXT
        bra pascal_done
pascal_read
        jsr wait_for_key
        and #$7f
        bra pascal_done
pascal_write
        wdm #TRAP_PASCAL_WRITE
        ora #$80
        jsr ring_if_bell
        bra pascal_done
pascal_status                   ; A is 0 to ask about output and 1 about input
        lsr a
        lda KBD
        bcs +
        lda #$80
+       asl a
pascal_done
        ldx #0
        rts

; Slot 4: the mouse.
        #at $c400
        rts
        #at $c405
        .byte $38, 0, $18
        #at $c40b
        .byte $01, $20          ; Pascal 1.1, a pointing device
        .byte (<no_pascal_call,) x 4, 0
        .byte <(mouse_calls + range(8) * 5)
no_pascal_call
        ldx #3
        rts
mouse_calls
        .for call in range(8)
        ldy #call
        #served TRAP_MOUSE
        .next
        #at $c4fb
        .byte $d6

disk_slot .macro page
        #at \page
        ldx #$20                ; these operands mark a SmartPort
        ldx #$00
        ldx #$03
        ldx #$00
        wdm #TRAP_BOOT
        #served TRAP_BLOCK_DEVICE
        #served TRAP_SMARTPORT
        #at \page + $fb
        .byte $80               ; it takes extended calls
        .word 0                 ; ask for the number of blocks
        .byte $9f               ; two removable drives that do everything
        .byte $0a               ; the block device's entry
        .endm

        #disk_slot $c500
        #at $c600
        wdm #TRAP_BOOT          ; no drive here, but programs restart by this address
        #disk_slot $c700
