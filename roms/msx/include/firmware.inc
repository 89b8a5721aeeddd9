; What the main ROM, the sub-ROM and the disk ROM share.

        include "hardware.inc"
        include "bios.inc"
        include "work.inc"

; Writing one of these to TRAP_PORT calls machines/msx/firmware/. Saved states hold the
; firmware that they ran on, so a number never changes its meaning.
TRAP_PORT       equ 2Dh
TRAP_CONSOLE    equ 1                   ; C was printed
TRAP_NO_DEVICE  equ 2                   ; the entry at HL has failed for want of its device
TRAP_BASIC_CALL equ 3                   ; HL in the BASIC interpreter was called
TRAP_SUBROM_CALL equ 4                  ; HL in the sub-ROM is no entry that we have
TRAP_BASIC_CARTRIDGE equ 5
TRAP_NOTHING_STARTED equ 6
TRAP_BASIC_DISK equ 7
TRAP_MATH       equ 8                   ; the stack holds AF and the address that was called
TRAP_DISK_INIT  equ 16
TRAP_START      equ 17                  ; loads the next program; A = one of the START_ values
TRAP_BDOS       equ 18
TRAP_DSKIO      equ 19                  ; these three get the drive in IXL, since A is taken
TRAP_DSKCHG     equ 20
TRAP_GETDPB     equ 21
TRAP_FORMAT     equ 22

trap    MACRO number
        ld a,number
        out (TRAP_PORT),a
        ENDM

OPCODE_JP       equ 0C3h
OPCODE_RET      equ 0C9h
OPCODE_RST_8    equ 0CFh
OPCODE_CALLF    equ 0F7h

; Fills the ROM up to an address.
fill_to MACRO address, value
        IF $ > address
        .ERROR The code has grown into a fixed address
        ENDIF
        ds address-$, value
        ENDM

entry   MACRO address, routine
        fill_to address, 0
        jp routine
        ENDM

; Not a documented entry: how the other ROMs reach `give_up` in the main ROM.
GIVE_UP         equ 01B0h

TEXT_SCREENS    equ 2                   ; screens below this hold text
MULTICOLOUR     equ 3
MSX2_SCREENS    equ 4                   ; from here on, sprite mode 2
BITMAP_SCREENS  equ 5
WIDE_SCREENS    equ 7                   ; from here on, 256 bytes a line
SCREEN_COUNT    equ 9

GRAPHIC_HEADER  equ 01h
CTRL_C          equ 03h
BACKSPACE       equ 08h
TAB             equ 09h
LF              equ 0Ah
CR              equ 0Dh
CTRL_U          equ 15h
ESC             equ 1Bh
DELETE          equ 7Fh
