; An MSX-DOS program that checks the system calls against the MSX2 Technical Handbook.
; Run it with the arguments "b:one.txt *.c", on a drive that has no *.TMP or *.NEW.
; It leaves KEPT.NEW, which holds "0123456789".

        include "bios.inc"
        include "work.inc"

BDOS            equ 5
buffer          equ 4000h               ; in page 1, where the disk ROM also is

FCB_RECORD_SIZE equ 14
FCB_SIZE        equ 16
FCB_RECORD      equ 32
FCB_RANDOM      equ 33

        org 100h
        jp start
failures:
        db 0
        include "checks.inc"

dos     MACRO function
        ld c,function
        call BDOS
        ENDM

on_file MACRO function
        ld de,fcb
        dos function
        ENDM

use     MACRO name
        call set_name
        db name
        ENDM

; Clears the FCB, and gives it the 11 characters after the call.
set_name:
        ld hl,fcb
        ld de,fcb+1
        ld bc,36
        ld (hl),0
        ldir
        pop hl
        ld de,fcb+1
        ld c,11
        ldir
        jp (hl)

fcb:    ds 37

start:
        expect_at 5Ch, 2, "first FCB's drive"
        expect_at 5Dh, 'O', "first FCB's name"
        expect_at 74h, '?', "second FCB's wildcard"
        expect_at 80h, 14, "length of the arguments"
        expect_at 82h, 'b', "arguments"
        dos 0Ch
        expect_hl 22h, "version"
        ld a,(EXPTBL)
        ld hl,VDP_DW
        call RDSLT
        expect 98h, "RDSLT under DOS"
        ld hl,0
        ld (JIFFY),hl
        ld (_stack+1),sp
        ld sp,3000h                     ; the BIOS takes this page during an interrupt
        ei
        halt
_stack: ld sp,0
        expect_at JIFFY, 1, "interrupt under DOS"
        ld ix,SUB_VDPSTA
        ld iy,(EXBRSA-1)
        ld a,2
        call CALSLT
        and 0Ch
        expect 0Ch, "sub-ROM under DOS"
        call check_dates
        ld de,buffer
        dos 1Ah
        call check_records
        call check_blocks
        call check_directory
        ld de,_text
        dos 09h
        jp finish
_text:  db "printed", 13, 10, "$"

check_dates:
        ld hl,1987
        ld de,2*256+29
        dos 2Bh
        expect 0FFh, "no 29 February"
        ld hl,1988
        ld de,2*256+29
        dos 2Bh
        dos 2Ah
        expect 1, "a Monday"
        expect_hl 1988, "year"
        ret

check_records:
        use "A       TMP"
        on_file 0Fh
        expect 0FFh, "open a missing file"
        on_file 16h
        expect 0, "create"
        ld b,130                        ; into the second block
_write: push bc
        ld a,b
        ld (buffer),a
        on_file 15h
        pop bc
        djnz _write
        expect_at fcb+12, 1, "current block"
        expect_at fcb+FCB_RECORD, 2, "current record"
        on_file 10h
        expect 0, "close"
        use "a       tmp"
        on_file 0Fh
        ld hl,(fcb+FCB_SIZE)
        expect_hl 130*128, "size"
        on_file 14h
        expect_at buffer, 130, "sequential read"
        ld a,129
        ld (fcb+FCB_RANDOM),a
        on_file 21h
        expect_at buffer, 1, "random read"
        on_file 14h
        on_file 14h
        expect 1, "end of file"
        on_file 24h
        expect_at fcb+FCB_RANDOM, 130, "set random record"
        on_file 22h
        on_file 23h
        expect_at fcb+FCB_RANDOM, 131, "size in records"
        ret

check_blocks:
        use "KEPT    TMP"
        on_file 16h
        ld hl,_digits
        ld de,buffer
        ld bc,12
        ldir
        ld a,1
        ld (fcb+FCB_RECORD_SIZE),a
        ld hl,12
        on_file 26h
        ld a,10
        ld (fcb+FCB_RANDOM),a
        ld hl,0
        on_file 26h
        expect_at fcb+FCB_SIZE, 10, "truncate"
        ld a,4
        ld (fcb+FCB_RECORD_SIZE),a
        ld a,1
        ld (fcb+FCB_RANDOM),a
        ld hl,5
        on_file 27h
        expect 1, "block read past the end"
        expect_hl 2, "records read"
        expect_at buffer+5, '9', "block read"
        expect_at buffer+6, 0, "padding"
        expect_at buffer+8, '8', "nothing beyond"
        expect_at fcb+FCB_RANDOM, 3, "block read moves on"
        ret
_digits:
        db "0123456789ab"

check_directory:
        use "????????TMP"
        on_file 11h
        expect_at buffer+1, 'A', "find first"
        dos 12h
        expect_at buffer+1, 'K', "find next"
        expect_at buffer+29, 10, "size in the entry"
        dos 12h
        expect 0FFh, "no more"
        use "K???????TMP"
        ld hl,_new_name
        ld de,fcb+17
        ld bc,11
        ldir
        on_file 17h
        expect 0, "rename"
        use "????????TMP"
        on_file 13h
        expect 0, "delete"
        on_file 11h
        expect 0FFh, "deleted"
        ret
_new_name:
        db "????????NEW"
