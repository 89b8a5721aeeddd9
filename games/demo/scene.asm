; The picture, the moving floor, the level meters and the ship. Page 1 keeps a clean copy
; of the picture, to rub the floor's lines out with.

PICTURE_BANKS   equ 4
HORIZON         equ 132
FLOOR_LINES     equ 7
FLOOR_PHASES    equ 16
HMMM            equ 0D0h
BLACK           equ 11h                 ; two pixels each
CYAN            equ 0CCh
GRID            equ 0EEh

METER_X         equ 192
METER_Y         equ 195
METER_WIDTH     equ 12

ATTRIBUTES      equ 7600h
SPRITE_COLOURS  equ 7400h
SPRITE_PATTERNS equ 7800h
SHIP_TOP        equ 64
SHIP_BOTTOM     equ 172
SHIP_RIGHT      equ 238
SHOT_SPEED      equ 6
HIDDEN          equ 224

start_scene:
        ld hl,RG1SAV
        set 1,(hl)                      ; 16 by 16 sprites
        ld a,1
        ld (BDRCLR),a
        ld (BAKCLR),a
        ld a,5
        call CHGMOD
        call DISSCR
        ld de,0
        ld a,1
_bank:  ld (BANK_A000),a
        push af
        ld hl,0A000h
        ld bc,BANK_SIZE
        call LDIRVM
        ld de,BANK_SIZE
        add hl,de
        ex de,hl
        pop af
        inc a
        cp PICTURE_BANKS+1
        jr nz,_bank
        ld hl,keep_floor
        call give_command
        ld hl,sprite_patterns
        ld de,SPRITE_PATTERNS
        ld bc,3*32
        call LDIRVM
        ld hl,sprite_colours
        ld de,SPRITE_COLOURS
        ld bc,3*16
        call LDIRVM
        ld hl,120*256+160
        ld (ship_y),hl
        ld a,HIDDEN
        ld (shot_y),a
        call show_sprites
        ld bc,R_PALETTE
        call WRTVDP
        ld hl,palette
        ld bc,32*256+VDP_PALETTE
        otir
        jp ENASCR

keep_floor:
        dw 0, HORIZON, 0, 256+HORIZON, 256, 64
        db 0, 0, HMMM

palette:                                ; green, red, blue
        dw 000h, 000h, 002h, 013h, 034h, 154h, 274h, 372h
        dw 571h, 772h, 777h, 757h, 617h, 327h, 166h, 000h

; Gives the command in the block at HL, once the engine is free.
give_command:
        ld a,S_COMMAND
        di
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_STATUS
        out (VDP_CONTROL),a
_busy:  in a,(VDP_CONTROL)
        and COMMAND_BUSY
        jr nz,_busy
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_STATUS
        out (VDP_CONTROL),a
        ld a,R_SX
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_INDIRECT
        out (VDP_CONTROL),a
        push bc
        ld bc,15*256+VDP_INDIRECT
        otir
        pop bc
        ei
        ret

; Gives command E on the block at SX, at line A, in the colours D.
draw:
        ld l,a
        ld h,0
        ld (DY),hl
        inc h
        ld (SY),hl
        ld a,d
        ld (CDUMMY),a
        ld a,e
        ld (L_OP),a
        ld hl,SX
        jr give_command

move_floor:
        ld hl,0
        ld (SX),hl
        ld (DX),hl
        ld (CDUMMY),hl
        inc l
        ld (NY),hl
        ld hl,256
        ld (NX),hl
        ld a,(frame)
        dec a
        ld e,HMMM
        call _lines
        ld a,(frame)
        ld de,GRID*256+HMMV
_lines: and FLOOR_PHASES-1
        ld c,a
        ld b,FLOOR_LINES
_line:  ld hl,floor_rows
        ld a,l
        add a,c
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,(hl)
        call draw
        ld a,c
        add a,FLOOR_PHASES
        ld c,a
        djnz _line
        ret

; The line on the screen for each distance, from the furthest.
floor_rows:
        REPT FLOOR_LINES*FLOOR_PHASES, step
        db HORIZON-15+2272/(142-step)
        ENDM

; A bar for each voice, as high as its volume.
draw_meters:
        ld hl,METER_WIDTH-2
        ld (NX),hl
        ld ix,voices
        ld bc,VOICES*256+METER_X
_bar:   ld l,c
        ld h,0
        ld (DX),hl
        ld l,16
        ld (NY),hl
        ld a,METER_Y
        ld de,BLACK*256+HMMV
        call draw
        ld l,(ix+VOICE_VOLUME)
        inc l
        ld h,0
        ld (NY),hl
        ld a,METER_Y+16
        sub l
        ld d,CYAN
        call draw
        ld de,VOICE_SIZE
        add ix,de
        ld a,c
        add a,METER_WIDTH
        ld c,a
        djnz _bar
        ret

; A = what the routine at HL says of the keyboard, or else of joystick 1.
read_control:
        xor a
        call _call
        or a
        ret nz
        inc a
_call:  push hl
        ld de,_back
        push de
        jp (hl)
_back:  pop hl
        ret

fly_ship:
        ld hl,GTSTCK
        call read_control
        add a,a
        ld e,a
        ld d,0
        ld hl,steps
        add hl,de
        ld a,(ship_y)
        add a,(hl)
        cp SHIP_TOP
        jr c,_across
        cp SHIP_BOTTOM+1
        jr nc,_across
        ld (ship_y),a
_across:
        inc hl
        ld a,(ship_x)
        add a,(hl)
        cp SHIP_RIGHT+1
        jr nc,_shot
        ld (ship_x),a
_shot:  call fly_shot

show_sprites:
        ld hl,ATTRIBUTES
        call NSTWRT
        ld hl,(ship_y)
        ld b,0
        call _sprite
        call _sprite
        ld hl,(shot_y)
        call _sprite
        ld l,216                        ; ends the list
_sprite:
        ld c,VDP_DATA
        out (c),l
        out (c),h
        out (c),b
        out (c),b
        inc b
        inc b
        inc b
        inc b
        ret

steps:  db 0, 0,  -2, 0,  -2, 2,  0, 2,  2, 2,  2, 0,  2, -2,  0, -2,  -2, -2

; The shot rises, and its pitch falls as it does.
fly_shot:
        ld a,(shot_y)
        cp HIDDEN
        jr nz,_rise
        ld hl,GTTRIG
        call read_control
        or a
        ret z
        ld hl,(ship_y)
        ld (shot_y),hl
        ld a,l
_rise:  sub SHOT_SPEED
        ld e,11
        jr nc,_sound
        ld a,HIDDEN
        ld e,0
_sound: ld (shot_y),a
        ld b,a
        ld a,PSG_VOLUME+1
        call WRTPSG
        ld a,b
        cpl
        ld e,a
        ld a,PSG_TONE+2
        jp WRTPSG

; A sprite is its left half and then its right.
sprite_patterns:
        db 01h, 01h, 03h, 02h, 06h, 06h, 47h, 4Fh, 5Fh, 7Fh, 0FFh, 0F7h, 0C3h, 80h, 00h, 00h
        db 80h, 80h, 0C0h, 40h, 60h, 60h, 0E2h, 0F2h, 0FAh, 0FEh, 0FFh, 0EFh, 0C3h, 01h, 00h, 00h
        db 00h, 00h, 00h, 01h, 01h, 01h, 00h, 00h, 00h, 00h, 00h, 08h, 0Ch, 0Dh, 09h, 01h
        db 00h, 00h, 00h, 80h, 80h, 80h, 00h, 00h, 00h, 00h, 00h, 10h, 30h, 0B0h, 90h, 80h
        db 40h, 40h, 40h, 40h, 40h, 40h, 40h, 40h, 0, 0, 0, 0, 0, 0, 0, 0
        db 02h, 02h, 02h, 02h, 02h, 02h, 02h, 02h, 0, 0, 0, 0, 0, 0, 0, 0

sprite_colours:
        db 10, 10, 10, 10, 10, 11, 11, 11, 11, 12, 12, 13, 13, 13, 0, 0
        db 0, 0, 0, 2, 2, 13, 0, 0, 0, 0, 0, 9, 9, 8, 7, 6
        db 10, 10, 9, 9, 8, 8, 7, 6, 0, 0, 0, 0, 0, 0, 0, 0
