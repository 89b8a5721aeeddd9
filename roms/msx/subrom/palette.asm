; The palette and the pages. The VDP's palette can't be read, so VRAM keeps a copy.

COLOURS         equ 16

; CHGMDP: CHGMOD, and then the standard palette.
chgmdp:
        call main_chgmod

; INIPLT: sets the standard palette. Changes AF, BC, DE.
iniplt:
        push hl
        ld hl,standard_palette
        ld d,0
_colour:
        ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        call setplt
        inc d
        ld a,d
        cp COLOURS
        jr nz,_colour
        pop hl
        ret

; RSTPLT: sets the palette from its copy. Changes AF, BC, DE.
rstplt:
        ld d,0
_colour:
        ld a,d
        call getplt
        ld a,b
        ld e,c
        call send_colour
        inc d
        ld a,d
        cp COLOURS
        jr nz,_colour
        ret

; GETPLT: colour A, as red and blue in B and green in C.
getplt:
        push hl
        call palette_address
        call nrdvrm
        ld b,a
        inc hl
        call nrdvrm
        ld c,a
        pop hl
        ret

; SETPLT: gives colour D the red and blue in A and the green in E. Changes AF.
setplt:
        push hl
        push af
        ld a,d
        call palette_address
        pop af
        call nwrvrm
        push af
        ld a,e
        out (VDP_DATA),a
        pop af
        pop hl
send_colour:
        push af
        ld a,d
        di
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_PALETTE
        out (VDP_CONTROL),a
        pop af
        out (VDP_PALETTE),a
        ld a,e
        ei
        out (VDP_PALETTE),a
        ret

; HL = where VRAM keeps colour A in this screen.
palette_address:
        push de
        push af
        ld a,(SCRMOD)
        or a
        jr nz,_screen
        ld a,(RG0SAV)
        and MODE0_SCREEN
        jr z,_screen
        ld a,SCREEN_COUNT
_screen:
        add a,a
        ld e,a
        ld d,0
        ld hl,_tables
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop af
        and COLOURS-1
        add a,a
        ld l,a
        ld h,0
        add hl,de
        pop de
        ret
_tables:                                ; screens 0 to 8, and 80 columns
        dw 0400h, 2020h, 1B80h, 2020h, 1B80h, 7680h, 7680h, 0FA80h, 0FA80h, 0F00h

standard_palette:                       ; green, red, blue
        dw 000h, 000h, 611h, 733h, 117h, 327h, 151h, 627h
        dw 171h, 373h, 661h, 664h, 411h, 265h, 555h, 777h

; SETPAG: shows page DPPAGE, with that page's sprites. Changes AF.
setpag:
        ld a,(SCRMOD)
        cp BITMAP_SCREENS
        ret c
        push de
        push bc
        cp WIDE_SCREENS
        ld a,(DPPAGE)
        ld e,a                          ; E = the sprite tables' address divided by 32 KB
        jr c,_names
        rl e
        inc e
_names: rrca
        rrca
        rrca
        or 1Fh
        ld b,a
        ld c,R_NAME
        call wrtvdp
        ld b,e
        ld c,R_ATTRIBUTE_HIGH
        call wrtvdp
        ld a,(RG0SAV+R_SPRITES)
        and 0Fh
        ld b,a
        ld a,e
        rlca
        rlca
        rlca
        rlca
        or b
        ld b,a
        ld c,R_SPRITES
        call wrtvdp
        pop bc
        pop de
        ret
