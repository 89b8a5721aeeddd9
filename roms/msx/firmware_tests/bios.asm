; A cartridge that checks the main ROM and the sub-ROM against the MSX2 Technical Handbook
; and the MSX Red Book. On an MSX1 it leaves out what only an MSX2 has.

        include "hardware.inc"
        include "bios.inc"
        include "work.inc"

failures        equ 0C000h
own_slot        equ 0C001h
ticks           equ 0C002h
buffer          equ 0C100h

        org 4000h
        db "AB"
        dw start
        ds 12
        include "checks.inc"

expect_vram MACRO address, value, name
        ld hl,address
        call RDVRM
        expect value, name
        ENDM

; The entry must keep BC, DE and HL.
keeps   MACRO entry, argument, name
        ld bc,1234h
        ld de,5678h
        ld hl,0101h
        ld a,argument
        call entry
        add hl,bc
        add hl,de
        expect_hl 69ADh, name
        ENDM

say     MACRO text
        call print_inline
        db text, 0
        ENDM

print_inline:
        pop hl
_next:  ld a,(hl)
        inc hl
        or a
        jr z,_done
        call CHPUT
        jr _next
_done:  jp (hl)

start:
        xor a
        ld (failures),a
        call RSLREG
        rrca
        rrca
        and 3
        ld (own_slot),a
        call check_slots
        call check_interrupt
        call check_vram
        call check_screens
        call check_console
        call check_keyboard
        call check_pixels
        call check_sound
        ld a,(MSXVER)
        or a
        call nz,check_msx2
        jp finish

check_slots:
        expect_at EXPTBL, 0, "EXPTBL 0"
        ld a,(own_slot)
        ld hl,4001h
        call RDSLT
        expect 'B', "RDSLT"
        ld a,8Bh
        ld hl,4001h
        ld e,5Ah
        call WRSLT
        expect_at 4001h, 'B', "WRSLT switches back"
        ld a,8Bh
        call RDSLT
        expect 5Ah, "WRSLT"
        ld a,(SECONDARY_SLOTS)
        cpl
        ld hl,SLTTBL+3
        xor (hl)
        expect 0, "SLTTBL"
        ld hl,0100h
        ld e,13h                        ; INC DE, and then RET
        ld a,8Bh
        call WRSLT
        inc hl
        ld e,0C9h
        ld a,8Bh
        call WRSLT
        ld de,41h
        ld a,7
        rst CALLF
        db 8Bh
        dw 0100h
        expect 7, "CALLF passes A"
        ld a,e
        expect 42h, "CALLF to page 0"
        ld hl,8000h
        ld a,(own_slot)
        call ENASLT
        call RSLREG
        and 30h
        expect 10h, "ENASLT"
        ld h,80h
        ld a,8Bh
        call ENASLT
        ld hl,5
        ld de,6
        rst DCOMPR
        expect_flags CARRY+ZERO, CARRY, "DCOMPR"
        ei
        ret

check_interrupt:
        di
        ld hl,_hook
        ld (H_TIMI+1),hl
        ld a,0C3h
        ld (H_TIMI),a
        ld hl,0
        ld (ticks),hl
        ld (JIFFY),hl
        ld ix,1234h
        ei
        halt
        halt
        halt
        di
        expect_at ticks, 3, "H.TIMI"
        expect_at JIFFY, 3, "JIFFY"
        push ix
        pop hl
        expect_hl 1234h, "KEYINT keeps IX"
        ld a,0C9h
        ld (H_TIMI),a
        ei
        ret
_hook:  ld ix,ticks
        inc (ix+0)
        ret

check_vram:
        ld bc,0F5h*256+R_BACKDROP
        call WRTVDP
        expect_at RG0SAV+R_BACKDROP, 0F5h, "WRTVDP"
        ld hl,2FFFh
        ld bc,259
        xor a
        call FILVRM
        inc hl
        ld bc,257
        ld a,77h
        call FILVRM
        expect_hl 3000h, "FILVRM keeps HL"
        expect_vram 3100h, 77h, "FILVRM last"
        expect_vram 3101h, 0, "FILVRM beyond"
        ld hl,4000h
        ld de,3000h
        ld bc,256
        call LDIRVM
        expect_vram 3100h, 77h, "LDIRVM beyond"
        ld hl,3000h
        ld de,buffer
        ld bc,2
        call LDIRMV
        expect_at buffer+1, 'B', "LDIRVM and LDIRMV"
        ld a,99h
        ld hl,7001h
        call WRTVRM
        expect_vram 3001h, 99h, "WRTVRM has 14 bits"
        keeps RDVRM, 0, "RDVRM keeps"
        keeps WRTVRM, 0, "WRTVRM keeps"
        ret

check_screens:
        ld hl,RG1SAV
        set 1,(hl)
        ld a,2
        call CHGMOD
        expect_at RG0SAV, 02h, "screen 2 R0"
        expect_at RG0SAV+R_NAME, 06h, "screen 2 R2"
        expect_at RG0SAV+R_COLOUR, 0FFh, "screen 2 R3"
        expect_at RG0SAV+R_PATTERN, 03h, "screen 2 R4"
        expect_at RG0SAV+R_ATTRIBUTE, 36h, "screen 2 R5"
        expect_at RG0SAV+R_SPRITES, 07h, "screen 2 R6"
        expect_vram 1A85h, 85h, "screen 2 names"
        call CLRSPR
        expect_vram 1B04h, 209, "CLRSPR Y"
        expect_vram 1B06h, 4, "CLRSPR pattern"
        ld a,3
        call CALPAT
        expect_hl 3860h, "CALPAT"
        ld a,3
        call CALATR
        expect_hl 1B0Ch, "CALATR"
        call GSPSIZ
        expect 32, "GSPSIZ"
        call DISSCR
        ld a,(RG1SAV)
        and MODE1_DISPLAY
        expect 0, "DISSCR"
        call INIMLT
        expect_vram 0800h+5*32+3, 35, "screen 3 names"
        expect_vram 0800h+23*32+31, 191, "screen 3 last name"
        ld hl,0A01h
        ld (FORCLR),hl
        call INIT32
        expect_vram 201Fh, 1Ah, "screen 1 colours"
        ld hl,(CGTABL)
        ld de,'A'*8+3
        add hl,de
        ld b,(hl)
        ld hl,'A'*8+3
        call RDVRM
        xor b
        expect 0, "font"
        ret

check_console:
        ld a,40
        ld (LINL40),a
        call INITXT
        expect_at RG0SAV+R_BACKDROP, 1Ah, "screen 0 colours"
        say "ab"
        ld a,9
        call CHPUT
        expect_at CSRX, 9, "tab"
        expect_vram 1, 'b', "CHPUT"
        call print_inline
        db 27, "Y", 32+23, 32+38, "xyz", 1, 41h, 0
        expect_vram 22*40+39, 'y', "scrolling"
        expect_vram 23*40, 'z', "wrapping"
        expect_vram 23*40+1, 1, "graphic header"
        expect_vram 1, ' ', "scrolled off"
        call print_inline
        db 11, "1", 13, 10, "234", 13, 27, "L", 0
        expect_vram 80, '2', "ESC L"
        call print_inline
        db 27, "M", 28, 27, "K", 0
        expect_vram 40, '2', "ESC M"
        expect_vram 41, ' ', "ESC K"
        ld hl,5*256+7
        call POSIT
        say "p"
        expect_vram 6*40+4, 'p', "POSIT"
        xor a
        call CLS
        expect_vram 6*40+4, ' ', "CLS"
        expect_at CSRY, 1, "CLS goes home"
        call DSPFNK
        expect_vram 23*40+8, 'a', "DSPFNK"
        call ERAFNK
        expect_vram 23*40+8, ' ', "ERAFNK"
        keeps CHPUT, 13, "CHPUT keeps"
        ld a,37
        ld (LINL40),a
        call INITXT
        say "m"
        expect_vram 2, 'm', "margin"
        ret

check_keyboard:
        call KILBUF
        call CHSNS
        expect_flags ZERO, ZERO, "CHSNS empty"
        ld hl,_typed
        ld de,KEYBUF
        ld (GETPNT),de
        ld bc,6
        ldir
        ld (PUTPNT),de
        call CHGET
        expect 'k', "CHGET"
        call INLIN
        expect_hl BUFMIN, "INLIN"
        expect_at BUF+1, 'c', "INLIN edits"
        expect_at BUF+2, 0, "INLIN ends"
        ld a,8
        call SNSMAT
        expect 0FFh, "SNSMAT"
        ld a,1
        call GTSTCK
        expect 0, "GTSTCK"
        xor a
        call GTTRIG
        expect 0, "GTTRIG"
        call BREAKX
        expect_flags CARRY, 0, "BREAKX"
        ret
_typed: db "kab", 8, "c", 13

check_pixels:
        ld hl,040Fh
        ld (FORCLR),hl
        call INIGRP
        ld bc,300
        ld de,-5
        call SCALXY
        expect_flags CARRY, 0, "SCALXY clips"
        ld h,c
        ld l,e
        expect_hl 0FF00h, "SCALXY"
        ld bc,15
        ld de,15
        call MAPXYC
        call RIGHTC
        call DOWNC
        call FETCHC
        expect 80h, "CMASK"
        expect_hl 0210h, "CLOC"
        ld a,9
        call SETATR
        call SETC
        expect_vram 0210h, 80h, "SETC pattern"
        expect_vram 2210h, 94h, "SETC colour"
        call READC
        expect 9, "READC"
        call LEFTC
        call READC
        expect 4, "READC background"
        ld hl,8
        ld (GRPACX),hl
        ld (GRPACY),hl
        ld a,0DBh                       ; a full block
        call GRPPRT
        expect_vram 010Fh, 0FFh, "GRPPRT pattern"
        expect_vram 210Fh, 0F4h, "GRPPRT colour"
        expect_at GRPACX, 16, "GRPPRT moves on"
        call INIMLT
        ld bc,3
        ld de,9
        call MAPXYC
        call SETC
        expect_vram 0109h, 4Fh, "SETC in screen 3"
        ld a,15
        call PNTINI
        ld a,6
        call SETATR
        ld bc,10
        ld de,9
        call MAPXYC
        call SCANL
        expect_hl 6, "SCANL stops at the boundary"
        ld b,1
        ld de,1
        call SCANR
        expect_hl 60, "SCANR stops at the edge"
        expect_vram 01F9h, 66h, "SCANR paints"
        ld bc,1
        ld de,0
        call MAPXYC
        call TUPC
        expect_flags CARRY, CARRY, "TUPC at the top"
        ld hl,2
        call NSETCX
        expect_vram 0008h, 64h, "NSETCX"
        ret

check_sound:
        call BEEP
        ld a,PSG_VOLUME
        call RDPSG
        expect 0, "BEEP ends"
        ld a,1
        call GTPDL
        expect 255, "GTPDL with nothing to end the pulse"
        ld a,12
        call GTPAD
        ld a,13
        call GTPAD
        expect 1, "GTPAD with every pin high"
        call GICINI
        ld a,PSG_MIXER
        call RDPSG
        expect MIXER_TONES, "GICINI"
        ld hl,_notes
        ld b,6
_put:   ld e,(hl)
        inc hl
        push hl
        push bc
        ld a,1
        call PUTQ
        pop bc
        pop hl
        djnz _put
        ld a,1
        call LFTQ
        expect_hl 121, "LFTQ"
        halt
        ld a,1
        ld (PLYCNT),a
        call STRTMS
        halt
        ld a,PSG_TONE+2
        call RDPSG
        expect 23h, "queued tone"
        ld a,PSG_VOLUME+1
        call RDPSG
        expect 5, "queued volume"
        halt
        halt
        expect_at MUSICF, 0, "music ends"
        ret
_notes: db 60h, 2, 85h, 01h, 23h, 0FFh

        include "bios_msx2.asm"
        ds 8000h-$, 0FFh
