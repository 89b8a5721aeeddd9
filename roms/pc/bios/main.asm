; The BIOS: 16 KB at F000:C000. The code comes first. The upper half holds the entry points and
; tables at the addresses that programs know from the PC's listing.

        cpu 8086
        org 0xC000
%include "hardware.inc"
%include "bios.inc"
%include "guest.inc"
%include "firmware.inc"

ROM_SEGMENT     equ 0xF000
MODEL_XT        equ 0xFE

%macro place 1
        times (%1) - 0xC000 - ($ - $$) db 0xFF
%endmacro

%macro entry 3
        place %1
%2:     jmp %3
%endmacro

%macro use_bios_data 0
        mov ds, [cs:bios_data]
%endmacro

%include "start.asm"
%include "services.asm"
%include "keyboard.asm"
%include "video.asm"
%include "characters.asm"

bios_data:      dw BIOS_DATA
video_segment:  dw VIDEO_SEGMENT
upper_font:     incbin "font.bin", 1024

        place 0xE000
        db "retroemu: for IBM PC software", 0   ; programs look for "IBM" at E00Eh
        entry 0xE05B, reset_entry, start
        entry 0xE2C3, nmi_entry, ignore
        entry 0xE6F2, bootstrap_entry, bootstrap
        entry 0xE739, serial_entry, serial
        entry 0xE82E, keyboard_entry, keyboard
        entry 0xE987, key_irq_entry, key_irq
        entry 0xEC59, disk_entry, disk
        entry 0xEF57, disk_irq_entry, disk_irq

        place 0xEFC7
disk_parameters:
        db 0xCF, 0x02           ; the controller's Specify bytes
        db 37                   ; ticks until the motor stops
        db 2, 9                 ; 512-byte sectors, nine to a track
        db 0x2A, 0xFF, 0x50     ; gap, data length, gap when formatting
        db 0xF6                 ; filler
        db 25, 4                ; head settling in ms, motor start in eighths of a second

        entry 0xEFD2, printer_entry, printer
        entry 0xF065, video_entry, video

        place 0xF0A4
video_parameters:               ; the 6845's registers for 40 columns, 80 columns and graphics
        db 56, 40, 45, 10, 31, 6, 25, 28, 2, 7, 6, 7, 0, 0, 0, 0
        db 113, 80, 90, 10, 31, 6, 25, 28, 2, 7, 6, 7, 0, 0, 0, 0
        db 56, 40, 45, 10, 127, 6, 100, 112, 2, 1, 6, 7, 0, 0, 0, 0
        db 97, 80, 82, 15, 25, 6, 25, 25, 2, 13, 11, 12, 0, 0, 0, 0     ; and for monochrome
page_sizes:     dw 0x0800, 0x1000, VIDEO_SIZE, VIDEO_SIZE
mode_columns:   db 40, 40, 80, 80, 40, 40, 80, 80
mode_bytes:     db 0x2C, 0x28, 0x2D, 0x29, 0x2A, 0x2E, 0x1E, 0x29

        entry 0xF841, memory_size_entry, memory_size
        entry 0xF84D, equipment_entry, equipment
        entry 0xF859, cassette_entry, cassette

        place 0xFA6E
font:   incbin "font.bin", 0, 1024

        entry 0xFE6E, clock_entry, clock
        entry 0xFEA5, tick_entry, tick

        place 0xFEF3
default_vectors:                ; 08h to 1Fh
        dw tick_entry, key_irq_entry, stray_irq, stray_irq
        dw stray_irq, stray_irq, disk_irq_entry, stray_irq
        dw video_entry, equipment_entry, memory_size_entry, disk_entry
        dw serial_entry, cassette_entry, keyboard_entry, printer_entry
        dw no_basic, bootstrap_entry, clock_entry, ignore
        dw ignore, video_parameters, disk_parameters, upper_font
.end:

        place 0xFF53
ignore: iret
print_screen_entry:
        iret                    ; there is no printer

        place 0xFFF0
        jmp ROM_SEGMENT:reset_entry
        db "01/01/85", 0
        db MODEL_XT, 0
