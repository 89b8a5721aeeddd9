; Power-on, and booting from a disk.

BOOT_ADDRESS    equ 0x7C00
CLEARED_BYTES   equ 0x600       ; the vectors, the BIOS's data and DOS's
REFRESH_CLOCKS  equ 18
GAME_ADAPTER    equ 0x10        ; in the equipment word's high byte
OPTION_ROM_MARK equ 0xAA55

start:  cli
        cld
        xor ax, ax
        mov es, ax
        mov ss, ax
        mov sp, BOOT_ADDRESS
        xor di, di
        mov cx, CLEARED_BYTES / 2
        rep stosw
        call set_up_chips
        call set_up_vectors
        call set_up_data
        mov ax, TEXT_MODE
        int VIDEO
        mov al, ~(1 << IRQ_TIMER | 1 << IRQ_KEYBOARD | 1 << IRQ_FLOPPY) & 0xFF
        out PIC_MASK, al
        sti
        xor ax, ax
        xor dx, dx
        int DISK
        call start_option_roms
        int BOOTSTRAP

set_up_chips:
        mov si, chip_settings
        xor dh, dh
.next:  cs lodsw
        mov dl, al
        mov al, ah
        out dx, al
        cmp si, chip_settings.end
        jb .next
        ret

chip_settings:                  ; pairs of a port and its value
        db PPI_CONTROL, 0x99    ; ports A and C in, port B out
        db PORT_B, KEYBOARD_CLOCK | KEYBOARD_CLEAR      ; keys wait until there is a buffer
        db DMA_CLEAR, 0
        db DMA_COUNT_0, 0xFF, DMA_COUNT_0, 0xFF
        db DMA_MODE, DMA_SINGLE | DMA_AUTO | DMA_FROM_MEMORY
        db DMA_MASK, 0
        db PIT_CONTROL, PIT_SETUP(PIT_REFRESH, PIT_LOW_BYTE, 2), PIT_REFRESH, REFRESH_CLOCKS
        db PIT_CONTROL, PIT_SETUP(PIT_SYSTEM, PIT_BOTH_BYTES, 3), PIT_SYSTEM, 0, PIT_SYSTEM, 0
        db PIT_CONTROL, PIT_SETUP(PIT_TONE, PIT_BOTH_BYTES, 3), PIT_TONE, 0x33, PIT_TONE, 0x05
        db PIC_COMMAND, 0x13    ; edge-triggered and alone
        db PIC_MASK, IRQ_VECTORS
        db PIC_MASK, 0x09       ; buffered, for an 8088
        db PIC_MASK, 0xFF
.end:

set_up_vectors:
        xor di, di
.cpu:   mov ax, ignore
        call .store
        cmp di, IRQ_VECTORS * 4
        jb .cpu
        mov si, default_vectors
.bios:  cs lodsw
        call .store
        cmp si, default_vectors.end
        jb .bios
        mov word [es:PRINT_SCREEN * 4], print_screen_entry
        ret
.store: stosw
        mov ax, cs
        stosw
        ret

set_up_data:
        use_bios_data
        mov word [bda.kilobytes], 640
        mov ax, bda.keys
        mov [bda.key_head], ax
        mov [bda.key_tail], ax
        mov [bda.keys_start], ax
        mov word [bda.keys_end], bda.seek_status
        in al, PORT_C
        and al, 0x0F
        mov ah, al
        mov al, KEYBOARD_CLOCK | HIGH_SWITCHES
        out PORT_B, al
        in al, PORT_C
        mov cl, 4
        shl al, cl
        or al, ah
        mov ah, GAME_ADAPTER
        mov [bda.equipment], ax
        ret

start_option_roms:
        mov bx, 0xC800
.next:  mov ds, bx
        cmp word [0], OPTION_ROM_MARK
        jne .none
        push bx
        push cs
        mov ax, .back
        push ax
        mov ax, 3
        push_all bx, ax
        retf
.back:  pop bx
.none:  add bx, 2048 / 16
        cmp bx, ROM_SEGMENT
        jb .next
        ret

; Like the PC's own, this asks for no signature. The stack is out of the way of what gets loaded.
bootstrap:
        cli
        mov ax, 0x30
        mov ss, ax
        mov sp, 0x100
        sti
        xor dx, dx
        mov ds, dx
        mov es, dx
        mov bx, BOOT_ADDRESS
        mov cx, 1
        mov ax, 0x0201          ; read one sector
        int DISK
        jc .failed
        xor ax, ax
        jmp 0:BOOT_ADDRESS
.failed:
        mov si, .message
        mov bx, 7
.print: cs lodsb
        mov ah, TELETYPE
        int VIDEO
        cmp al, LINE_FEED
        jne .print
        mov ah, READ_KEY
        int KEYBOARD
        jmp bootstrap
.message:
        db "Put a disk in drive A and press a key.", RETURN, LINE_FEED

no_basic:
        trap TRAP_NO_BASIC
        jmp no_basic
