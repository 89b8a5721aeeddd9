; Checks the video chip: a V9938, or on an MSX1 a TMS9918. Prints a line for each test to the
; debug port, shows the verdict, and exits with the number of checks that failed.

        include "hardware.inc"
        include "bios.inc"
        include "vdp/macros.asm"

        org 4000h
        db "AB"
        dw start
        ds 12

start:  di
        xor a
        ld (failures),a
        call test_access
        call test_sprite_mode_1
        ld a,(MSXVER)
        or a
        call nz,test_v9938
        call INITXT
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

passed_text: db "VDP tests passed",13,10,0
failed_text: db "VDP tests FAILED",13,10,0

test_v9938:
        call test_addressing
        call test_sprite_mode_2
        call test_beam
        call test_commands
        call test_durations
        REGISTER R_STATUS,0
        ret

        include "vdp/checks.asm"
        include "vdp/chip.asm"
        include "vdp/memory.asm"
        include "vdp/sprites.asm"
        include "vdp/beam.asm"
        include "vdp/commands.asm"
        include "guest.inc"

        ds 8000h-$,0FFh
