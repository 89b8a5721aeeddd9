; The code of a boot sector, from offset 1Eh. It prints the first byte of sector 9 and adds
; one to it on the disk. It then waits for another disk, does the same there, and exits.

        include "bios.inc"

DSKCHG          equ 4013h
SETROM          equ 0F368h
SETRAM          equ 0F36Bh
SECTOR          equ 9
MEDIA           equ 0F9h
buffer          equ 5000h               ; under the disk ROM
parameters      equ 0D000h

        org 0C01Eh
        ret nc
        call changed
        call count
_wait:  call changed
        jr c,_wait
        inc b
        jr nz,_wait
        call count
        ld a,(parameters+1)
        sub MEDIA
        jp debug_exit

changed:
        xor a
        ld hl,parameters
        jp DSKCHG

count:
        or a
        call transfer
        call SETRAM
        ld hl,buffer
        ld a,(hl)
        inc (hl)
        call debug_character
        call SETROM
        scf
transfer:
        ld a,0
        ld bc,1*256+MEDIA
        ld de,SECTOR
        ld hl,buffer
        rst CALLF
        db 0
        dw PHYDIO
        ret

        include "guest.inc"
