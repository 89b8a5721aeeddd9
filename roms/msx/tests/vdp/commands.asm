; What commands do, and how long they take.

SRCH            equ 60h
HMMM            equ 0D0h
YMMM            equ 0E0h
HMMC            equ 0F0h
LOGIC_EOR       equ 03h
LOGIC_TIMP      equ 08h
ROW             equ 128                 ; bytes, in GRAPHIC 4 and 5

RUN macro code, sx, sy, dx, dy, nx, ny, colour, argument
        COMMAND code, sx, sy, dx, dy, nx, ny, colour, argument
        call await_command
        endm

test_commands:
        SCREEN GRAPHIC_4,0
        RUN HMMV,0,0,0,0,256,16,00h,0

        TEST "HMMV fills whole bytes and stops at the edge"
        RUN HMMV,0,0,253,0,20,1,12h,0
        EXPECT_AT 125,00h
        EXPECT_AT 126,12h
        EXPECT_AT 127,12h
        EXPECT_AT ROW,00h
        PASSED

        TEST "LMMV combines single pixels"
        RUN LMMV+LOGIC_EOR,0,0,253,0,2,1,0Fh,0
        EXPECT_AT 126,1Dh
        EXPECT_AT 127,0E2h
        PASSED

        TEST "LMMM with TIMP leaves out colour 0"
        RUN HMMV,0,0,0,1,4,1,77h,0
        RUN LMMM+LOGIC_TIMP,251,0,0,1,3,1,0,0
        EXPECT_AT ROW,71h
        EXPECT_AT ROW+1,0D7h
        PASSED

        TEST "HMMM and YMMM copy, leftwards too"
        RUN HMMM,2,1,10,2,4,1,0,ARG_DIX
        RUN YMMM,0,2,10,3,0,1,0,0
        EXPECT_AT 2*ROW+4,71h
        EXPECT_AT 3*ROW+4,00h
        EXPECT_AT 3*ROW+5,0D7h
        PASSED

        TEST "HMMC starts with CLR, and DY counts on"
        COMMAND HMMC,0,0,0,4,2,2,0ABh,0
        STATUS 2,COMMAND_READY+COMMAND_BUSY
        EXPECT COMMAND_READY+COMMAND_BUSY
        REGISTER R_CLR,0CDh
        call await_command
        REGISTER R_CLR+2,PSET
        call await_command
        EXPECT_AT 4*ROW,0ABh
        EXPECT_AT 5*ROW,0CDh
        EXPECT_AT 6*ROW,0D0h
        PASSED

        TEST "LMCM and POINT read pixels"
        COMMAND LMCM,1,4,0,0,1,2,0,0
        STATUS S_COLOUR,0FFh
        EXPECT 0Bh
        STATUS S_COLOUR,0FFh
        EXPECT 0Dh
        RUN POINT,0,5,0,0,0,0,0,0
        STATUS S_COLOUR,0FFh
        EXPECT 0Ch
        PASSED

        TEST "SRCH finds a colour, or the edge"
        RUN SRCH,0,0,0,0,0,0,0Eh,0
        STATUS 2,S2_FOUND
        EXPECT S2_FOUND
        STATUS 8,0FFh
        EXPECT 254
        RUN SRCH,0,0,0,0,0,0,09h,0
        STATUS 2,S2_FOUND
        EXPECT 0
        PASSED

        TEST "LINE draws both ends, in two-bit pixels too"
        SCREEN GRAPHIC_5,0
        RUN LINE,0,0,0,8,7,1,3,0
        EXPECT_AT 8*ROW,0FFh
        EXPECT_AT 9*ROW+1,0FFh
        PASSED
        ret

; The rounds of `await_command` with the display off, on without sprites, and on with them.
; The figures are openMSX's, and the margin is half a percent.
DURATION macro name, code, nx, ny, blank, plain, sprites
        local launch, done
        TEST name
        SCREEN GRAPHIC_4,0
        call launch
        EXPECT_NEAR blank,(blank/200+1)
        SCREEN GRAPHIC_4,MODE1_DISPLAY
        REGISTER R_MODE2,MODE2_64K_CHIPS+MODE2_NO_SPRITES
        call launch
        EXPECT_NEAR plain,(plain/200+1)
        REGISTER R_MODE2,MODE2_64K_CHIPS
        call launch
        EXPECT_NEAR sprites,(sprites/200+1)
        PASSED
        jr done
launch: call await_frame
        ld de,400                       ; to the first line
        call delay
        COMMAND code,0,512,0,768,nx,ny,9,0
        jp await_command
done:
        endm

test_durations:
        REGISTER R_MODE3,MODE3_212_LINES
        RUN HMMV,0,0,0,512,256,256,0,0
        DURATION "HMMV's duration",HMMV,64,128,813,1016,1065
        DURATION "HMMM's duration",HMMM,64,64,745,790,1084
        DURATION "YMMM's duration",YMMM,0,20,645,904,1168
        DURATION "LMMV's duration",LMMV,32,64,790,986,1112
        DURATION "LMMM's duration",LMMM,32,40,654,665,767
        DURATION "LINE's duration",LINE,255,100,124,134,158
        DURATION "SRCH's duration",SRCH,0,0,89,95,122
        ret
