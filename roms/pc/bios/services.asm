; The clock, the disk's guest half, and the services that have little to say.

TICKS_PER_DAY   equ 0x1800B0
TIMED_OUT       equ 0x80
PRINTER_TIMED_OUT equ 0x01
NOT_SUPPORTED   equ 0x86
DISK_INTERRUPTED equ 0x80       ; in bda.seek_status
READ_IN_SERVICE equ 0x0B
READ_REQUESTS   equ 0x0A

tick:   sti
        push_all ds, ax, dx
        use_bios_data
        add word [bda.ticks], 1
        adc word [bda.ticks + 2], 0
        cmp word [bda.ticks + 2], TICKS_PER_DAY >> 16
        jb .motor
        cmp word [bda.ticks], TICKS_PER_DAY & 0xFFFF
        jb .motor
        xor ax, ax
        mov [bda.ticks], ax
        mov [bda.ticks + 2], ax
        mov byte [bda.midnight], 1
.motor: dec byte [bda.motor_ticks]
        jnz .hook
        and byte [bda.motors], 0xF0
        mov al, FLOPPY_ENABLED
        mov dx, FLOPPY_OUTPUT
        out dx, al
.hook:  int TICK_HOOK
        cli
        mov al, END_OF_INTERRUPT
        out PIC_COMMAND, al
        pop_all ds, ax, dx
        iret

; AH = 0 reads the tick count into CX:DX, and 1 sets it. There is no real-time clock.
clock:  cmp ah, 1
        ja fail
        push ds
        use_bios_data
        je .set
        mov dx, [bda.ticks]
        mov cx, [bda.ticks + 2]
        mov al, [bda.midnight]
        jmp .done
.set:   mov [bda.ticks], dx
        mov [bda.ticks + 2], cx
.done:  mov byte [bda.midnight], 0
        pop ds
        iret

disk:   sti
        push_frame
        trap TRAP_DISK
        pop_frame
        iret

disk_irq:
        push_all ds, ax
        use_bios_data
        or byte [bda.seek_status], DISK_INTERRUPTED
        mov al, END_OF_INTERRUPT
        out PIC_COMMAND, al
        pop_all ds, ax
        iret

; Ends an interrupt that nobody has claimed, if it came from the controller.
stray_irq:
        push ax
        mov al, READ_IN_SERVICE
        out PIC_COMMAND, al
        in al, PIC_COMMAND
        test al, ~(1 << IRQ_TIMER | 1 << IRQ_KEYBOARD) & 0xFF
        mov al, READ_REQUESTS
        out PIC_COMMAND, al
        jz .done
        mov al, END_OF_INTERRUPT
        out PIC_COMMAND, al
.done:  pop ax
        iret

equipment:
        push ds
        use_bios_data
        mov ax, [bda.equipment]
        pop ds
        iret

memory_size:
        push ds
        use_bios_data
        mov ax, [bda.kilobytes]
        pop ds
        iret

serial: mov ah, TIMED_OUT
        iret

printer:
        mov ah, PRINTER_TIMED_OUT
        iret

cassette:
        mov ah, NOT_SUPPORTED
fail:   sti
        stc
        retf 2
