; The V9938's status registers and command engine. The sub-ROM has a copy of this file.

; A = status register A. Register 0 is chosen again, for the interrupt handler's sake.
read_status:
        di
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_STATUS
        out (VDP_CONTROL),a
        in a,(VDP_CONTROL)
        push af
        xor a
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_STATUS
        ei
        out (VDP_CONTROL),a
        pop af
        ret

wait_for_command:
        ld a,S_COMMAND
        call read_status
        and COMMAND_BUSY
        jr nz,wait_for_command
        ret

; Once the engine is free, disables interrupts and aims VDP_INDIRECT at register A.
open_command:
        push af
        call wait_for_command
        pop af
        di
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_INDIRECT
        out (VDP_CONTROL),a
        ret

; Sends HL to the next two command registers.
send_word:
        ld a,l
        out (VDP_INDIRECT),a
        ld a,h
        out (VDP_INDIRECT),a
        ret

; HL = the pixels in a line of this bitmap screen.
screen_width:
        ld hl,256
        ld a,(SCRMOD)
        and 0FEh
        cp 6
        ret nz
        inc h
        ret
