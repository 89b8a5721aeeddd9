; VDP registers and video memory. The sub-ROM has a copy of this file.
; Everything here that addresses the VDP enables interrupts, as programs expect.

MODE_16_BIT     equ 08h                 ; in MODE: full addresses in screens 0 to 3 too

; WRTVDP: writes B to register C, and to its copy in the work area. Changes AF.
wrtvdp:
        call write_register
        ei
        ret

; WRTVDP that leaves interrupts disabled.
write_register:
        ld a,b
        di
        out (VDP_CONTROL),a
        ld a,c
        or VDP_REGISTER
        out (VDP_CONTROL),a
        ld a,c
        cp R_SCROLL+1
        ret nc
        push hl
        ld hl,RG0SAV
        cp R_MODE2
        jr c,_save
        ld hl,RG8SAV-R_MODE2
_save:  add a,l
        ld l,a
        ld (hl),b
        pop hl
        ret

; RDVDP: A = status register 0.
rdvdp:
        in a,(VDP_CONTROL)
        ret

; RDVRM, NRDVRM: A = the byte at HL.
nrdvrm:
        call nsetrd
        jr read_data
rdvrm:
        call setrd
read_data:
        ex (sp),hl                      ; the VDP needs this long to fetch the byte
        ex (sp),hl
        in a,(VDP_DATA)
        ret

; WRTVRM, NWRVRM: writes A to HL.
nwrvrm:
        push af
        call nstwrt
        jr write_data
wrtvrm:
        push af
        call setwrt
write_data:
        pop af
        out (VDP_DATA),a
        ret

; SETRD, NSETRD: gets the VDP ready to read from HL. Changes AF.
; SETRD and SETWRT stay in the 16 KB that were last chosen.
nsetrd:
        call select_bank
setrd:
        ld a,l
        di
        out (VDP_CONTROL),a
        ld a,h
        and 3Fh
        ei
        out (VDP_CONTROL),a
        ret

; SETWRT, NSTWRT: gets the VDP ready to write to HL. Changes AF.
nstwrt:
        call select_bank
setwrt:
        ld a,l
        di
        out (VDP_CONTROL),a
        ld a,h
        and 3Fh
        or VDP_WRITE
        ei
        out (VDP_CONTROL),a
        ret

; Chooses the 16 KB that hold HL, counted from the active page.
select_bank:
        ld a,(MSXVER)
        or a
        ret z
        push bc
        ld b,0
        ld a,(SCRMOD)
        cp BITMAP_SCREENS
        jr c,_page
        cp WIDE_SCREENS
        ld a,(ACPAGE)
        jr c,_narrow
        add a,a
_narrow:
        add a,a
        ld b,a
_page:  ld a,h
        rlca
        rlca
        and 3
        add a,b
        and 7
        di
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_VRAM_BANK
        out (VDP_CONTROL),a
        pop bc
        ret

; The block transfers take 14-bit addresses in the screens of the MSX1, and else 16-bit.
select_bank_for_screen:
        ld a,(SCRMOD)
        cp MSX2_SCREENS
        jr nc,select_bank
        ld a,(MODE)
        and MODE_16_BIT
        jr nz,select_bank
        ret

; Turns the count in BC into B bytes and then A - 1 rounds of 256.
split_count:
        ld a,c
        dec bc
        inc b
        ld c,b
        ld b,a
        ld a,c
        ret

; FILVRM, BIGFIL: fills BC bytes from HL with A. Returns BC = 0.
; The three loops below leave a TMS9918 the 29 cycles a byte that it needs.
bigfil:
        push af
        call select_bank
        jr fill_block
filvrm:
        push af
        call select_bank_for_screen
fill_block:
        call setwrt
        call split_count
        pop af
_byte:  out (VDP_DATA),a
        nop
        djnz _byte
        dec c
        jr nz,_byte
        ret

; LDIRMV: copies BC bytes from HL in VRAM to DE. Returns DE after them, and BC = 0.
ldirmv:
        call select_bank_for_screen
        call setrd
        ex de,hl
        call split_count
        ld c,VDP_DATA
_byte:  ini
        jp nz,_byte
        dec a
        jr nz,_byte
        ld c,a
        ex de,hl
        ret

; LDIRVM: copies BC bytes from HL to DE in VRAM. Returns the end of the source in DE,
; the VRAM address in HL and BC = 0; games carry on from those.
ldirvm:
        ex de,hl
        call select_bank_for_screen
        call setwrt
        ex de,hl
        call split_count
        ld c,VDP_DATA
_byte:  outi
        jp nz,_byte
        dec a
        jr nz,_byte
        ld c,a
        ex de,hl
        ret
