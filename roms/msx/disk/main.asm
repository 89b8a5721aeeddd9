; The disk ROM, for page 1 of slot 3-1. It sets up the disk system's memory and starts the
; disk or the program; sectors and files are the business of machines/msx/firmware/.

        include "firmware.inc"
        include "disk/layout.inc"
        include "resident.inc"

DRIVES          equ 2
ROM_END         equ 8000h

; What TRAP_START has loaded.
START_BOOT_SECTOR equ 0
START_COM       equ 1                   ; with the screen's width in C, or 0 to leave it
START_BINARY    equ 2                   ; to start at HL, with its stack at DE
START_BASIC     equ 3

        org DISK_ROM
        db "AB"
        dw init
        entry DSKIO, dskio
        entry DSKCHG, dskchg
        entry GETDPB, getdpb
        entry CHOICE, choice
        entry DSKFMT, dskfmt
        entry MTOFF, done
        entry BASENT, start_basic
        entry DISK_FORMAT, dskfmt
        entry ALL_MOTORS_OFF, done
        entry GETSLT, getslt
        entry NEXT_PROGRAM, next_program

driver  MACRO number
        push ix
        ld ixl,a
        trap number
        pop ix
        ei
        ret
        ENDM

dskio:  driver TRAP_DSKIO
dskchg: driver TRAP_DSKCHG
getdpb: driver TRAP_GETDPB
dskfmt: driver TRAP_FORMAT
choice: ld hl,0                         ; no formats to choose from
done:   ret

getslt: ld a,(MASTER)
        ret

; The BIOS calls this with our slot in IYH. Its stack may be just below DISKVE, so the
; rest of the disk system's work area waits for `boot`.
init:
        ld hl,DISKVE
        ld de,DISKVE+1
        ld bc,WORK_AREA-DISKVE-1
        ld (hl),0
        ldir
        ld hl,resident
        ld de,RESIDENT
        ld bc,resident_end-resident
        ldir
        ld hl,jumps
        ld de,SETROM
        ld bc,WORK_AREA-SETROM
        ldir
        call init_variables
        ld hl,H_PHYD
        ld de,dskio
        call take_hook
        ld hl,H_FORM
        ld de,dskfmt
        call take_hook
        ld hl,H_RUNC
        ld de,boot
        call take_hook
        trap TRAP_DISK_INIT
        ret

jumps:  jp select_disk_rom              ; SETROM
        jp select_ram                   ; SETRAM
        jp copy_in_ram                  ; XFER
        jp aux_input                    ; AUXIN
        ds 9, OPCODE_RET                ; AUXOUT, and BASIC's BLOAD and BSAVE
        jp bdos

init_variables:
        ld a,iyh
        ld (MASTER),a
        ld (DRVTBL+1),a
        ld a,DRIVES
        ld (NMBDRV),a
        ld (DRVTBL),a
        ld hl,DISK_BUFFER
        ld (HIMEM),hl
        ld (HIMSAV),hl
        ld (DOSHIM),hl
        ld (SECBUF),hl
        ld hl,DISK_BUFFER+512
        ld (BUFFER),hl
        ld hl,DISK_BUFFER+1024
        ld (DIRBUF),hl
        ld hl,DPB_A
        ld (DPBLST),hl
        ld hl,DPB_B
        ld (DPBLST+2),hl

; The RAM of page 3 is mapped, so its slot has RAM in every page.
        in a,(PPI_SLOTS)
        rlca
        rlca
        and 3
        ld c,a
        ld b,0
        ld hl,EXPTBL
        add hl,bc
        bit 7,(hl)
        jr z,_store
        ld a,(SECONDARY_SLOTS)
        cpl
        rrca
        rrca
        rrca
        rrca
        and 0Ch
        or SLOT_EXPANDED
        or c
_store: ld h,a
        ld l,a
        ld (RAMAD0),hl
        ld (RAMAD0+2),hl
        ret

; Makes the hook at HL call DE in this ROM.
take_hook:
        ld (hl),OPCODE_CALLF
        inc hl
        ld a,(MASTER)
        ld (hl),a
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        ret

boot:
        ld sp,BDOS_STACK
        ld hl,DISK_WORK
        ld de,DISK_WORK+1
        ld bc,DISKVE-DISK_WORK-1
        ld (hl),0
        ldir
        ld a,OPCODE_JP
        ld (DISK_WORK),a
        ld hl,print_string
        ld (DISK_WORK+1),hl
        ld a,OPCODE_RET
        ld (H_RUNC),a
        ld ix,INITXT
        call call_bios
next_program:
        di
        ld sp,BDOS_STACK
        trap TRAP_START
        cp START_COM
        jr c,start_boot_sector
        jp z,start_com
        cp START_BINARY
        jp z,start_binary
start_basic:
        ld sp,BDOS_STACK
        ld ix,TOTEXT
        call call_bios
        ld de,_message
        call print_string
        trap TRAP_BASIC_DISK
_rest:  jr _rest
_message:
        db CR, LF, "This disk needs Disk BASIC,", CR, LF, "which the built-in firmware", CR, LF
        db "does not have.", CR, LF, "$"

; A boot sector is called twice: with no carry in BASIC's memory map, and then with carry
; and RAM in page 0.
start_boot_sector:
        ld sp,BOOT_SECTOR+200h
        call _call
        call set_up_page_0
        scf
        call _enter
        jr start_basic
_call:  or a
_enter: ld hl,DISKVE
        ld de,SETROM
        ld a,0                          ; a cold start
        ei
        jp BOOT_ENTRY

start_com:
        ld a,c
        or a
        jr z,_memory
        ld (LINL40),a
        ld ix,INITXT
        call call_bios
_memory:
        call set_up_page_0
        ld a,OPCODE_JP
        ld (BDOS_ENTRY),a
        ld hl,bdos
        ld (BDOS_ENTRY+1),hl
        ld hl,BDOS_ENTRY
        ld (6),hl
        ld sp,BDOS_ENTRY-6
        ld hl,0
        push hl
        ld hl,PROGRAM_START
        push hl
        jp select_ram

; A BLOAD binary runs as if BASIC had called it, with the main ROM in pages 0 and 1.
; The switch is made from page 0, since the binary may have been loaded over the resident part.
start_binary:
        ex de,hl
        ld sp,hl
        ld hl,warm_boot
        push hl
        push de
        ld a,(EXPTBL)
        ld h,high DISK_ROM
        ld de,ENASCR                    ; enables interrupts on the way
        push de
        jp ENASLT

set_up_page_0:
        ld a,(RAMAD0)
        ld h,0
        call enaslt
        ld hl,vectors
        ld de,0
        ld bc,vectors_end-vectors
        ldir
        ret

vector  MACRO address, routine
        ds vectors+address-$, 0
        jp routine
        ENDM

vectors:
        jp cpm_bios+3
        db 0, 0
        jp bdos
        vector RDSLT, rdslt
        vector WRSLT, wrslt
        vector CALSLT, calslt
        vector ENASLT, enaslt
        vector CALLF, callf
        vector KEYINT, interrupt
vectors_end:

resident:
        incbin "resident.bin"
resident_end:
        fill_to ROM_END, 0FFh
