; Checks the board and the firmware against the Hardware and Firmware References.
; It names each check as it begins, and exits with 0, or with 1 at the first that fails.

        .include "hardware.inc"
        .include "monitor.inc"
        .include "guest.inc"

PREAD = $fb1e
AUXMOVE = $c311
count = $06

expect  .macro value
        cmp #\value
        beq +
        jmp fail
+
        .endm

expect_between .macro least, most
        cmp #\least
        bcc +
        cmp #\most + 1
        bcc ++
+       jmp fail
+
        .endm

; An 8-bit store.
put     .macro address, value
        lda #\value
        sta \address
        .endm

hook    .macro address, handler
        #put \address + 1, <\handler
        #put \address + 2, >\handler
        #put \address + 3, 0
        .endm

        * = $2000
        #debug_print "auxiliary memory"
        #put $6000, 1
        sta WRCARDRAM
        #put $6000, 2
        sta WRMAINRAM
        lda $6000
        #expect 1
        lda $016000
        #expect 2
        sta SET80COL
        sta TXTPAGE2
        #put $0478, 3
        sta TXTPAGE1
        sta CLR80COL
        lda $e10478
        #expect 3

        #debug_print "language card"
        lda LCBANK2
        lda LCBANK2
        #put $d800, 2
        lda LCBANK1
        #put $d800, 1
        lda LCBANK2 - 3         ; read RAM, and protect it
        lda LCBANK2             ; one read doesn't enable writing
        #put $d800, 9
        lda $d800
        #expect 2
        lda LCBANK1
        lda $d800
        #expect 1
        lda ROMIN
        lda $fbb3
        #expect 6

        #debug_print "shadowing"
        #put $e18000, 0
        #put $018000, 5
        lda $e18000
        #expect 0
        stz SHADOW
        #put $018000, 6
        lda $e18000
        #expect 6
        #put SHADOW, $08

        #debug_print "1 MHz"
        lda #FAST_SPEED
        trb CYAREG
        jsr time_a_loop
        #expect_between 49, 50  ; 6,425 cycles, at 65 to a line
        #debug_print "2.8 MHz"
        lda #FAST_SPEED
        tsb CYAREG
        jsr time_a_loop
        #expect_between 18, 20

        #debug_print "vertical blanking interrupts"
        #hook IRQ_VBL, count_interrupt
        #put INTEN, INT_VBL
        ldx #10
        jsr count_for_frames
        stz INTEN
        #expect_between 9, 11
        #debug_print "one-second interrupts"
        #hook IRQ_1SEC, count_interrupt
        #put VGCINT, VGC_SECOND_ENABLE
        ldx #120
        jsr count_for_frames
        stz VGCINT
        #expect_between 2, 3

        #debug_print "interrupts with the other stack and zero page"
        #put INTEN, INT_VBL
        stz count
        sta SETALTZP
        cli
        wai
        sei
        lda STATEREG
        sta SETSTDZP
        and #STATE_AUXILIARY
        #expect $80
        lda count
        #expect 1

        #debug_print "an Apple II's interrupt handler"
        #hook IRQ_VBL, pass_on
        #put IRQLOC, <user_handler
        #put IRQLOC + 1, >user_handler
        #put INTEN, INT_VBL
        ldx #5
        jsr count_for_frames
        stz INTEN
        #expect_between 4, 6

        #debug_print "DOC interrupts"
        #hook IRQ_SOUND, count_interrupt
        #put SOUNDCTL, SOUND_RAM | SOUND_INCREMENT
        stz SOUNDADRL
        stz SOUNDADRH
        ldx #0
        lda #$80
-       sta SOUNDDATA
        inx
        bne -
        stz SOUNDCTL
        #put SOUNDADRL, DOC_FREQUENCY_HIGH + 5
        #put SOUNDDATA, 2       ; 512 is 102.8 tables a second
        #put SOUNDADRL, DOC_CONTROL + 5
        #put SOUNDDATA, DOC_INTERRUPT_ENABLE
        ldx #60
        jsr count_for_frames
        #expect_between 101, 104
        lda IRQ_SOUNDDATA
        #expect $41 | 5 << 1

        #debug_print "battery RAM"
        lda #$38 | $1f >> 5     ; write the bell's pitch, then read it
        jsr send_to_clock
        lda #($1f & $1f) << 2
        jsr send_to_clock
        lda #9
        jsr send_to_clock
        stz CLOCKCTL
        stz CLOCKDATA
        lda #$b8 | $1f >> 5
        jsr send_to_clock
        lda #($1f & $1f) << 2
        jsr send_to_clock
        #put CLOCKCTL, $e0
        lda CLOCKDATA
        #expect 9

        #debug_print "paddles"
        ldx #0
        jsr PREAD
        tya
        #expect_between 126, 130

        #debug_print "AUXMOVE"
        .for place, value in ((A1, $6000), (A2, $6000), (A4, $6001))
        #put place, <value
        #put place + 1, >value
        .next
        sec
        jsr AUXMOVE
        lda $016001
        #expect 1

        #debug_print "passed"
        lda #0
        #debug_exit
fail    lda #1
        #debug_exit

; Returns the pairs of scan lines that a fixed loop takes.
time_a_loop
        lda #$80
-       cmp VERTCNT
        beq -
-       cmp VERTCNT
        bne -
        ldy #5
        ldx #0
-       dex
        bne -
        dey
        bne -
        lda VERTCNT
        and #$7f
        rts

; Returns how many interrupts came in X frames.
count_for_frames
        stz count
        cli
-       bit RDVBLBAR
        bpl -
-       bit RDVBLBAR
        bmi -
        dex
        bne --
        sei
        lda count
        rts

count_interrupt
        inc count
        clc
        rtl
pass_on sec
        rtl
user_handler
        inc count
        rti

send_to_clock
        sta CLOCKDATA
        #put CLOCKCTL, $a0
-       bit CLOCKCTL
        bmi -
        rts
