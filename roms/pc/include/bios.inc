; The BIOS's interrupts and its data area.

PRINT_SCREEN    equ 0x05
VIDEO           equ 0x10
DISK            equ 0x13
KEYBOARD        equ 0x16
BOOTSTRAP       equ 0x19
CLOCK           equ 0x1A
BREAK_HOOK      equ 0x1B
TICK_HOOK       equ 0x1C
VIDEO_PARAMETERS equ 0x1D
UPPER_FONT      equ 0x1F

TELETYPE        equ 0x0E        ; VIDEO's function
READ_KEY        equ 0x00        ; KEYBOARD's
PEEK_KEY        equ 0x01

BIOS_DATA       equ 0x40
struc bda
                resb 0x10
.equipment      resw 1
                resb 1
.kilobytes      resw 1
                resw 1
.shifts         resb 1
.held_keys      resb 1
.alt_number     resb 1
.key_head       resw 1
.key_tail       resw 1
.keys           resw 16
.seek_status    resb 1
.motors         resb 1
.motor_ticks    resb 1
.disk_status    resb 1
.disk_result    resb 7
.video_mode     resb 1
.columns        resw 1
.page_size      resw 1
.page_start     resw 1
.cursors        resw 8
.cursor_shape   resw 1
.page           resb 1
.crtc_port      resw 1
.cga_mode       resb 1
.cga_colour     resb 1
                resb 5
.ticks          resd 1
.midnight       resb 1
.break          resb 1
.reset_flag     resw 1
                resb 12
.keys_start     resw 1
.keys_end       resw 1
endstruc
