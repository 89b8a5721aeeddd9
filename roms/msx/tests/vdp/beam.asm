; The frame's timing, in rounds of 38 cycles: six to a line.

R_ADJUST        equ 18
; From the end of the display period to the end of that same line.
REST_OF_LINE    equ 5

; Counts in HL the rounds until status register `number`, masked, is not zero.
UNTIL_SET macro number, mask
        local round
        ld a,number
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_STATUS
        out (VDP_CONTROL),a
        ld hl,2                         ; for the time between two of these loops
round:  inc hl
        in a,(VDP_CONTROL)
        and mask
        jp z,round
        endm

EXPECT_ROUNDS macro rounds
        xor a
        call select_status
        EXPECT_NEAR rounds,2
        endm

; Lets two frames pass, so that the registers hold for the whole of the next.
next_frame:
        call await_frame
        call await_frame
        STATUS 1,S1_LINE
        jp await_frame

test_beam:
        TEST "a frame has 313 lines at 50 Hz and 262 at 60"
        REGISTER R_MODE3,MODE3_PAL
        call next_frame
        UNTIL_SET 0,S0_FRAME
        EXPECT_ROUNDS 6*313
        REGISTER R_MODE3,0
        call next_frame
        UNTIL_SET 0,S0_FRAME
        EXPECT_ROUNDS 6*262
        PASSED

        TEST "the field flag alternates"
        STATUS 2,S2_FIELD
        ld d,a
        call await_frame
        STATUS 2,S2_FIELD
        xor d
        EXPECT S2_FIELD
        PASSED

        TEST "VR ends a line before the display period"
        call await_frame
        ld de,68*228/30
        call delay
        STATUS 2,S2_VERTICAL
        EXPECT S2_VERTICAL
        STATUS 2,S2_VERTICAL
        EXPECT 0
        PASSED

        TEST "FH rises as the line of R#19 ends"
        REGISTER R_LINE,100
        call next_frame
        UNTIL_SET 1,S1_LINE
        EXPECT_ROUNDS 6*(70+100)+REST_OF_LINE
        PASSED

        TEST "without IE1 FH is a pulse, and with it FH waits to be read"
        call await_frame
        STATUS 1,S1_LINE
        EXPECT 0
        REGISTER R_MODE0,GRAPHIC_4+MODE0_LINE_INTERRUPT
        call await_frame
        STATUS 1,S1_LINE
        EXPECT S1_LINE
        STATUS 1,S1_LINE
        EXPECT 0
        REGISTER R_MODE0,GRAPHIC_4
        PASSED

        TEST "R#19 counts scrolled lines, of 192 or 212"
        REGISTER R_SCROLL,30
        REGISTER R_MODE3,MODE3_212_LINES
        call next_frame
        UNTIL_SET 1,S1_LINE
        EXPECT_ROUNDS 6*(50+70)+REST_OF_LINE
        REGISTER R_SCROLL,0
        PASSED

        TEST "the line counter runs on into the next frame"
        REGISTER R_LINE,240
        call next_frame
        UNTIL_SET 1,S1_LINE
        EXPECT_ROUNDS 6*(240-212)+REST_OF_LINE
        PASSED

        TEST "R#18 moves the display period from the next frame on"
        call await_frame
        REGISTER R_ADJUST,70h
        UNTIL_SET 0,S0_FRAME
        EXPECT_ROUNDS 6*(262-7)-2
        REGISTER R_ADJUST,0
        PASSED

        TEST "going to 192 lines on line 200 misses the border"
        REGISTER R_LINE,200
        call next_frame
        UNTIL_SET 1,S1_LINE
        REGISTER R_MODE3,0
        UNTIL_SET 0,S0_FRAME
        EXPECT_ROUNDS 6*(262-200+10+192)-REST_OF_LINE-2
        PASSED
        ret
