; What the status registers say about sprites.

PATTERNS        equ 3800h
COLOURS_2       equ 1C00h
ATTRIBUTES      equ 1E00h
EARLY_CLOCK     equ 80h
COMBINED        equ 40h
INTANGIBLE      equ 20h

SPRITE macro number, left, top, colour
        POKE ATTRIBUTES+4*number,top
        POKE ATTRIBUTES+4*number+1,left
        POKE ATTRIBUTES+4*number+2,0
        POKE ATTRIBUTES+4*number+3,colour
        endm

EXPECT_FLAGS macro mask, value
        call flags_of_frame
        and mask
        EXPECT value
        endm

; S#0 after the first 100 lines or more of a display period, at 50 Hz and at 60.
flags_of_frame:
        call await_frame
        ld de,1800
        call delay
        in a,(VDP_CONTROL)
        ret

; Pattern 0 is a solid square, and every sprite is below the screen.
clear_sprites:
        REGISTER R_SPRITES,PATTERNS/800h
        FILL PATTERNS,8,0FFh
        FILL ATTRIBUTES,128,220
        ret

test_sprite_mode_1:
        SCREEN GRAPHIC_1,MODE1_DISPLAY
        REGISTER R_ATTRIBUTE,ATTRIBUTES/80h
        call clear_sprites

        TEST "sprites collide on a single pixel"
        SPRITE 0,100,20,15
        SPRITE 1,108,27,15
        EXPECT_FLAGS S0_COLLISION,0
        SPRITE 1,107,27,15
        EXPECT_FLAGS S0_COLLISION,S0_COLLISION
        PASSED

        TEST "magnified sprites reach twice as far"
        SPRITE 1,115,35,15
        SCREEN GRAPHIC_1,MODE1_DISPLAY+MODE1_MAGNIFY
        EXPECT_FLAGS S0_COLLISION,S0_COLLISION
        SCREEN GRAPHIC_1,MODE1_DISPLAY
        PASSED

        TEST "sprites don't collide left of the screen"
        SPRITE 0,24,20,EARLY_CLOCK+15
        SPRITE 1,25,20,EARLY_CLOCK+15
        EXPECT_FLAGS S0_COLLISION,0
        SPRITE 0,25,20,EARLY_CLOCK+15
        EXPECT_FLAGS S0_COLLISION,S0_COLLISION
        PASSED

        TEST "transparent sprites collide on the TMS9918 only"
        SPRITE 0,25,20,EARLY_CLOCK
        call flags_of_frame
        and S0_COLLISION
        ld b,a
        ld a,(MSXVER)
        or a
        ld a,b
        jr z,transparent_checked
        xor S0_COLLISION
transparent_checked:
        EXPECT S0_COLLISION
        PASSED

        TEST "the fifth sprite of a line is named, and doesn't collide"
        SPRITE 0,0,20,15
        SPRITE 1,20,20,15
        SPRITE 2,40,20,15
        SPRITE 3,60,20,15
        EXPECT_FLAGS 0FFh,31
        SPRITE 9,60,27,15
        EXPECT_FLAGS 0FFh,S0_OVERFLOW+9
        PASSED

        TEST "Y = 208 ends the table"
        SPRITE 6,0,208,15
        EXPECT_FLAGS 0FFh,6
        PASSED
        ret

test_sprite_mode_2:
        SCREEN GRAPHIC_4,MODE1_DISPLAY
        REGISTER R_ATTRIBUTE,COLOURS_2/80h+7
        call clear_sprites
        FILL COLOURS_2,0,15

        TEST "a collision's place is kept until S#5 is read"
        SPRITE 0,250,20,0
        SPRITE 1,253,24,0
        EXPECT_FLAGS S0_COLLISION,S0_COLLISION
        STATUS 3,0FFh
        EXPECT low (253+12)
        STATUS 4,0FFh
        EXPECT 0FFh
        STATUS 5,0FFh
        EXPECT 24+8
        STATUS 3,0FFh
        EXPECT 0
        PASSED

        TEST "lines with CC, IC or colour 0 don't collide"
        FILL COLOURS_2+16,8,COMBINED+15
        EXPECT_FLAGS S0_COLLISION,0
        FILL COLOURS_2+16,8,INTANGIBLE+15
        EXPECT_FLAGS S0_COLLISION,0
        FILL COLOURS_2+16,8,0
        EXPECT_FLAGS S0_COLLISION,0
        PASSED

        TEST "with TP colour 0 collides, and with SPD nothing does"
        REGISTER R_MODE2,MODE2_64K_CHIPS+MODE2_SOLID
        EXPECT_FLAGS S0_COLLISION,S0_COLLISION
        REGISTER R_MODE2,MODE2_64K_CHIPS+MODE2_SOLID+MODE2_NO_SPRITES
        EXPECT_FLAGS S0_COLLISION,0
        REGISTER R_MODE2,MODE2_64K_CHIPS
        PASSED

        TEST "the ninth sprite of a line is named, unless Y = 216 comes first"
        FILL ATTRIBUTES,8*4,40
        EXPECT_FLAGS S0_OVERFLOW,0
        SPRITE 12,0,40,0
        EXPECT_FLAGS S0_OVERFLOW+S0_NUMBER,S0_OVERFLOW+12
        SPRITE 10,0,216,0
        EXPECT_FLAGS S0_OVERFLOW+S0_NUMBER,10
        PASSED
        ret
