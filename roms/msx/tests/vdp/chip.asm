; Working the chip, with interrupts off and slowly enough for any screen mode.

; B to register C.
write_register:
        ld a,b
        out (VDP_CONTROL),a
        ld a,c
        or VDP_REGISTER
        out (VDP_CONTROL),a
        ret

select_status:
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+R_STATUS
        out (VDP_CONTROL),a
        ret

; Status register A to A. Leaves S#0 selected. Not for the TMS9918.
read_status:
        call select_status
        in a,(VDP_CONTROL)
        push af
        xor a
        call select_status
        pop af
        ret

; E to R#0 and D to R#1. Returns when the chip has taken them over.
set_screen:
        ld b,e
        ld c,R_MODE0
        call write_register
        ld a,d
        or MODE1_16K
        ld b,a
        ld c,R_MODE1
        call write_register
        ld b,20
settle: djnz settle
        ret

; Returns as the display period ends, with S#0 cleared.
await_frame:
        in a,(VDP_CONTROL)
await_flag:
        in a,(VDP_CONTROL)
        rlca
        jr nc,await_flag
        ret

; Waits 30 cycles for each of DE.
delay:  dec de
        ld a,d
        or e
        jr nz,delay
        ret

seek_write:
        set 6,h
seek_read:
        ld c,VDP_CONTROL
        out (c),l
        out (c),h
        ret

peek_vram:
        call seek_read
read_next:
        ex (sp),hl
        ex (sp),hl
        in a,(VDP_DATA)
        ret

poke_vram:
        ld b,1
; B times A, from HL on.
fill_vram:
        call seek_write
fill_next:
        out (VDP_DATA),a
        ex (sp),hl
        ex (sp),hl
        djnz fill_next
        ret

; The 15 bytes after the call go to R#32 and on.
start_command:
        REGISTER R_INDIRECT,R_SX
        pop hl
        ld bc,256*15+VDP_INDIRECT
        otir
        jp (hl)

; HL counts the rounds of 43 cycles that it takes.
await_command:
        ld a,S_COMMAND
        call select_status
        ld hl,0
command_busy:
        inc hl
        in a,(VDP_CONTROL)
        and COMMAND_BUSY
        nop
        jp nz,command_busy
        jp select_status
