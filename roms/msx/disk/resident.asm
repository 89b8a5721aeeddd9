; The part of the disk system that lives in page 3, where it works whatever the other pages
; hold. From there the slot routines can change the secondary slots of the RAM's own primary
; slot only, which is the one that this machine has expanded.

        include "firmware.inc"
        include "disk/layout.inc"

        public cpm_bios, bdos, warm_boot, interrupt, call_bios, print_string, aux_input
        public select_disk_rom, select_ram, copy_in_ram, rdslt, wrslt, calslt, callf, enaslt

END_OF_FILE     equ 1Ah

        org RESIDENT

; CP/M programs find this table through the jump at 0, and change only its low byte.
cpm_bios:
        jp warm_boot
        jp warm_boot
        jp console_status
        jp read_key
        ld a,c
        jp write_character

warm_boot:
        ld sp,BDOS_STACK
        call select_disk_rom
        jp NEXT_PROGRAM

; SETROM, SETRAM: put the disk ROM or RAM in page 1, and keep every register.
select_disk_rom:
        push af
        ld a,(MASTER)
        jr select_page_1
select_ram:
        push af
        ld a,(RAMAD1)
select_page_1:
        push hl
        push de
        push bc
        ld h,high DISK_ROM
        call enaslt
        pop bc
        pop de
        pop hl
        pop af
        ei
        ret

; XFER: LDIR with RAM in page 1, for a caller in the disk ROM.
copy_in_ram:
        call select_ram
        ldir
        jr select_disk_rom

; The interrupt while RAM is in page 0. The BIOS is about to take that page, and its hooks
; perhaps others, so the stack moves to page 3.
interrupt:
        push hl
        push af
        ld hl,0
        add hl,sp
        ld a,h
        cp high BOOT_SECTOR
        jr nc,_safe
        ld sp,INTERRUPT_STACK
_safe:  push hl
        push ix
        ld ix,KEYINT
        call call_bios
        pop ix
        pop hl
        ld sp,hl
        pop af
        pop hl
        ei
        ret

        include "far_call.inc"
call_bios:
        far_call EXPTBL

; Function C of MSX-DOS, on a stack of its own.
bdos:
        ld (callers_stack),sp
        ld sp,BDOS_STACK
        call dispatch
        ld sp,(callers_stack)
        ei
        ret

callers_stack:
        dw 0

dispatch:
        ld a,c
        cp CONSOLE_FUNCTIONS
        jr c,_console
        trap TRAP_BDOS
        ret
_console:
        ld hl,_result
        push hl
        ld hl,console_functions
        ld b,0
        add hl,bc
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,e
        jp (hl)
_result:                                ; CP/M returns it in BA and HL alike
        ld l,a
        ld h,0
        ld b,h
        or a
        ret

        include "disk/console.asm"
        include "slots.asm"

        IF $ > RESIDENT_END
        .ERROR The resident part has grown into the stack
        ENDIF
