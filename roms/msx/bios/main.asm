; The main ROM, for slot 0 of an MSX1 or an MSX2. All of its code is in page 0, since a
; cartridge takes page 1.
;
; Where a vendor's ROM has BASIC, this one has RST 8, so that a call into BASIC is caught.

        include "firmware.inc"

FONT            equ 1BBFh               ; programs read it here without asking CGTABL
MATH_PACK       equ 2680h
MATH_PACK_END   equ 3900h
ROM_END         equ 8000h

        org 0
        include "entries.asm"
        include "boot.asm"
        include "slots.asm"
        include "calls.asm"
        include "interrupt.asm"
        include "vram.asm"
        include "command.asm"
        include "screen.asm"
        include "clear.asm"
        include "sprites.asm"
        include "console.asm"
        include "keyboard.asm"
        include "joystick.asm"
        include "sound.asm"
        include "pixels.asm"
        include "devices.asm"
        fill_to FONT, OPCODE_RST_8
        incbin "font.bin"
        include "input.asm"
        fill_to MATH_PACK, OPCODE_RST_8
        fill_to MATH_PACK_END, OPCODE_RST_8
        include "basic.asm"
        fill_to ROM_END, OPCODE_RST_8
