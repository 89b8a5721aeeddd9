; From power-on to the cartridge.

BOOT_STACK      equ 0F0A0h              ; where BASIC's stack is when cartridges start
RAM_PROBE       equ 0EF00h
RAM_BOTTOM      equ 8000h
HEADER_TEXT     equ 8
ATTRIBUTE_BASIC equ 80h                 ; in SLTATR
MODE_128K       equ 04h
ID_50_HZ        equ 80h

chkram:
        im 1
        ld a,PPI_MODE
        out (PPI_CONTROL),a
        ld a,50h                        ; cassette motor and CAPS lamp off
        out (PPI_ROW),a
        xor a
        ld bc,4*256+MAPPER+3
_segment:
        out (c),a
        inc a
        dec c
        djnz _segment

; There is no stack until RAM is found. The search runs downwards, so that it ends
; before it writes to a cartridge. D and E hold the slots of pages 2 and 3.
        ld hl,RAM_PROBE
        ld d,0F0h
_primary:
        ld a,d
        out (PPI_SLOTS),a
        ld e,0
_secondary:
        ld a,e
        ld (SECONDARY_SLOTS),a
        ld a,(hl)
        cpl
        ld (hl),a
        cp (hl)
        cpl
        ld (hl),a
        jr z,_found
        ld a,e
        add a,50h
        ld e,a
        jr nc,_secondary
        ld a,d
        sub 50h
        ld d,a
        jr nc,_primary
        halt
_found:
        ld sp,BOOT_STACK
        call init_work_area
        call find_expanded_slots
        call chkslz
        call init_vdp
        call initio
        call init32
        ld ix,SUB_INIPLT
        ld a,(EXBRSA)
        or a
        call nz,extrom
        ld hl,start_cartridge
        call each_slot

; A cartridge that wants the disk drives returns from INIT and waits on H.STKE.
; The disk ROM waits on H.RUNC.
        call H_STKE
        ld hl,SLTATR
        ld b,64
_attribute:
        ld a,(hl)
        and ATTRIBUTE_BASIC
        ld a,TRAP_BASIC_CARTRIDGE
        jp nz,give_up
        inc hl
        djnz _attribute
        call H_RUNC
        ld a,TRAP_NOTHING_STARTED
        jp give_up

init_work_area:
        ld hl,WORK_AREA
        ld bc,SECONDARY_SLOTS-WORK_AREA
        xor a
        call fill_memory
        ld hl,H_KEYI
        ld bc,HOOKS_END-H_KEYI
        ld a,OPCODE_RET
        call fill_memory
        ld hl,OLDKEY
        ld bc,2*KEY_ROWS
        ld a,0FFh
        call fill_memory
        call load_defaults
        ld hl,RAM_BOTTOM
        ld (BOTTOM),hl
        inc hl
        ld (TXTTAB),hl
        ld hl,WORK_AREA
        ld (HIMEM),hl
        ld hl,BOOT_STACK
        ld (STKTOP),hl
        ld hl,BOOT_STACK+200            ; above BASIC's string space
        ld (MEMSIZ),hl
        ld hl,0FFFFh                    ; no BASIC line is running
        ld (CURLIN),hl
        ld a,','
        ld (BUFMIN),a
        jp inifnk

load_defaults:
        ld hl,work_area_defaults
        ld de,WORK_AREA
        ld bc,work_area_defaults_end-work_area_defaults
        ldir
        ld hl,FONT
        ld (CGPNT+1),hl
        xor a
        ld (CGPNT),a
        ret

; Fills BC bytes, at least two, from HL with A.
fill_memory:
        ld (hl),a
        ld d,h
        ld e,l
        inc de
        dec bc
        ldir
        ret

work_area_defaults:
; RDPRIM, WRPRIM and CLPRIM switch page 0 away, so they live in RAM. Programs call them,
; and rely on their registers.
        out (PPI_SLOTS),a
        ld e,(hl)
        jr _restore
        out (PPI_SLOTS),a
        ld (hl),e
_restore:
        ld a,d
        out (PPI_SLOTS),a
        ret
        out (PPI_SLOTS),a
        ex af,af'
        call WORK_AREA+_jump-work_area_defaults
        ex af,af'
        pop af
        out (PPI_SLOTS),a
        ex af,af'
        ret
_jump:  jp (ix)
        ds 20                           ; USRTAB
        db 39, 29, 29, 24, 14           ; LINL40, LINL32, LINLEN, CRTCNT, CLMLST
;          name   colour pattern attribute sprites
        dw 0000h, 0000h, 0800h, 0000h, 0000h
        dw 1800h, 2000h, 0000h, 1B00h, 3800h
        dw 1800h, 2000h, 0000h, 1B00h, 3800h
        dw 0800h, 0000h, 0000h, 1B00h, 3800h
        db 1, 1, 1, 0                   ; CLIKSW, CSRY, CSRX, CNSDFG
        db 0, MODE1_16K+MODE1_INTERRUPT, 0, 0, 0, 0, 0, 0
        db 0, 0FFh                      ; STATFL, TRGFLG
        db 15, 4, 4                     ; FORCLR, BAKCLR, BDRCLR
        jp 0                            ; MAXUPD
        jp 0                            ; MINUPD
        db 15                           ; ATRBYT
        dw QUETAB                       ; QUEUES
        db 0FFh, 1, REPEAT_DELAY        ; FRCNEW, SCNCNT, REPCNT
        dw KEYBUF, KEYBUF               ; PUTPNT, GETPNT
        db 83, 92, 38, 45, 15           ; cassette timing at 1200 baud,
        db 37, 45, 14, 22, 31           ; at 2400 baud,
        db 83, 92, 38, 45, 15           ; and now
        dw 256, 256                     ; ASPCT1, ASPCT2
        db ':'                          ; ENDPRG
work_area_defaults_end:

; Fills EXPTBL and SLTTBL. Page 3 is away while a slot is tried, so nothing is pushed.
find_expanded_slots:
        in a,(PPI_SLOTS)
        ld d,a
        and 3Fh
        ld c,a
        ld ix,EXPTBL
        ld hl,SECONDARY_SLOTS
_slot:  ld a,c
        out (PPI_SLOTS),a
        ld a,(hl)
        cpl
        ld e,a
        xor 0F0h
        ld (hl),a
        xor (hl)
        ld b,a                          ; all ones if it read back inverted
        ld (hl),e
        ld a,d
        out (PPI_SLOTS),a
        inc b
        jr nz,_next
        ld (ix+0),SLOT_EXPANDED
        ld (ix+SLTTBL-EXPTBL),e
_next:  inc ix
        ld a,c
        add a,40h
        ld c,a
        jr nc,_slot
        ret

; Calls HL for every slot, with its ID in C.
each_slot:
        ld de,EXPTBL
        ld c,0
_primary:
        ld a,(de)
        or c
        ld c,a
_secondary:
        push bc
        push de
        push hl
        call jump_hl
        pop hl
        pop de
        pop bc
        ld a,c
        add a,4
        ld c,a
        jp p,_next
        bit 4,c
        jr z,_secondary
_next:  inc de
        inc a
        and 3
        ld c,a
        jr nz,_primary
        ret

jump_hl:
        jp (hl)

; Reads DE from HL in slot C, and moves HL on. Sets Z if it is zero.
read_slot_word:
        push bc
        ld a,c
        call rdslt
        pop bc
        inc hl
        push af
        push bc
        ld a,c
        call rdslt
        pop bc
        inc hl
        ld d,a
        pop af
        ld e,a
        or d
        ret

; CHKSLZ: finds the sub-ROM, and sets carry if there is one.
chkslz:
        ld hl,_try
        call each_slot
        ld a,(EXBRSA)
        add a,0FFh
        ret
_try:   ld hl,0
        call read_slot_word
        ld hl,'C'+256*'D'
        call dcompr
        ret nz
        ld a,c
        ld (EXBRSA),a
        ret

start_cartridge:
        ld hl,4000h
        push bc
        call _page
        pop bc
        ld hl,8000h
_page:  call read_slot_word
        ld a,e
        cp 'A'
        ret nz
        ld a,d
        cp 'B'
        ret nz
        call read_slot_word
        jr z,_extensions
        push bc
        push hl
        push de
        pop ix
        ld a,c                          ; cartridges take their slot from A, C or IYH
        push af
        pop iy
        call calslt
        pop hl
        pop bc

; SLTATR gets a bit for each of STATEMENT, DEVICE and TEXT that the header has.
_extensions:
        ld b,0
_word:  call read_slot_word
        add a,0FFh
        rr b
        ld a,l
        cp HEADER_TEXT+2
        jr nz,_word
        ld a,c
        and 3
        rlca
        rlca
        ld e,a
        ld a,c
        rrca
        rrca
        and 3
        or e
        sla h
        rla
        sla h
        rla
        ld e,a
        ld d,0
        ld hl,SLTATR
        add hl,de
        ld (hl),b
        ret

init_vdp:
        in a,(VDP_CONTROL)              ; drops half a control word from before a reset
        ld a,(MSXVER)
        or a
        ret z
        ld a,MODE_128K
        ld (MODE),a
        ld bc,R_SCROLL
_clear: ld a,c
        cp R_MODE3
        jr z,_timing
        call write_register
        dec c
        jr _clear
_timing:
        ld a,(IDBYT0)
        and ID_50_HZ
        jr z,_set
        ld b,MODE3_PAL
_set:   call write_register
        ld bc,MODE2_64K_CHIPS*256+R_MODE2
        jp write_register

; INITIO
initio:
        ld a,PSG_CONTROL
        ld e,8Fh                        ; joystick port 1, its pins released, kana lamp off
        call wrtpsg
        ld a,0FFh
        out (PRINTER_STATUS),a
        jp gicini
