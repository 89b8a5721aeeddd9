; What these cartridges share. Each copies itself to RAM, so that it can switch every bank and
; every other page, and calls its `tests` with itself in pages 1 and 2. It prints a line for each
; test to the debug port, shows the verdict, and exits with the number of checks that failed.
; It needs a slot that isn't expanded.

        include "hardware.inc"
        include "bios.inc"
        include "vdp/macros.asm"

NUMBER          equ 17FFh               ; where in each 8 KB bank its number is
OPEN_BUS        equ 0FFh

STORE macro address, value
        ld a,value
        ld (address),a
        endm

EXPECT_MEMORY macro address, value
        ld a,(address)
        EXPECT value
        endm

; The 8 KB banks at 4000h, 6000h, 8000h and A000h.
EXPECT_BANKS macro first, second, third, fourth
        EXPECT_MEMORY 4000h+NUMBER, first
        EXPECT_MEMORY 6000h+NUMBER, second
        EXPECT_MEMORY 8000h+NUMBER, third
        EXPECT_MEMORY 0A000h+NUMBER, fourth
        endm

OUTPUT macro port, value
        ld a,value
        out (port),a
        endm

        org 0C000h
header: db "AB"
        dw 4000h+enter-header
        ds 12

enter:  di
        ld hl,4000h
        ld de,header
        ld bc,NUMBER
        ldir
        jp start

start:  in a,(PPI_SLOTS)
        push af
        and 0CFh
        ld b,a
        and 0Ch
        rlca
        rlca
        or b
        out (PPI_SLOTS),a
        STORE failures, 0
        call tests
        pop af
        out (PPI_SLOTS),a
        ld hl,passed_text
        ld a,(failures)
        or a
        jr z,verdict
        ld hl,failed_text
verdict:
        ld a,(hl)
        inc hl
        or a
        jr z,finish
        call CHPUT
        jr verdict
finish: ld a,(failures)
        jp debug_exit

passed_text: db "All tests passed",13,10,0
failed_text: db "Some tests FAILED",13,10,0

; Puts page 1's slot into page 0 as well.
show_in_page_0:
        in a,(PPI_SLOTS)
        ld b,a
        rrca
        rrca
        and 03h
        or b
        out (PPI_SLOTS),a
        ret

        include "vdp/checks.asm"
        include "guest.inc"
