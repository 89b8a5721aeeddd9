; A ProDOS 8 program.

        .include "hardware.inc"
        .include "guest.inc"

MLI = $bf00
CREATE = $c0
OPEN = $c8
WRITE = $cb
CLOSE = $cc
GET_TIME = $82
buffer = $3000

prodos  .macro call, parameters
        jsr MLI
        .byte \call
        .word \parameters
        .endm

        * = $2000
start   #debug_print "READY"
        lda #$08                        ; vertical-blank interrupts
        tsb INTEN
        cli
main    jsr count
after   lda counter
        bne main
        jsr chores
        bra main

count   clc
        lda counter
        adc #1
store   sta counter
        rts

; X = Y + 1
successor
        tyx
        inx
        rts

chores  #prodos GET_TIME, 0
        lda KBD
        bpl obey
        sta KBDSTRB
        sta order
obey    sec
        lda order
        sbc #"1" | $80
        cmp #2
        bcs +
        #debug_exit
+       bne +
        stp
+       cmp #3
        beq save
        rts

save    inc number
        lda number
        ldx #0
-       .for page = 0, page < 4, page += 1
        sta buffer + page * 256,x
        .next
        inx
        bne -
        #prodos CREATE, creating
        #prodos OPEN, opening
        lda opened
        sta writing + 1
        sta closing + 1
        #prodos WRITE, writing
        #prodos CLOSE, closing
        lda #"."
        #debug_character
        rts

counter .word 0
order   .byte 0
number  .byte 0
name    .ptext "SAVE"
creating
        .byte 7, <name, >name, $c3, 6, 0, 0, 1, 0, 0, 0, 0
opening .byte 3, <name, >name, $00, $40
opened  .byte 0
writing .byte 4, 0
        .word buffer, 1024, 0
closing .byte 1, 0
