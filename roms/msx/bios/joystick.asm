; The joystick ports: sticks, triggers, paddles and the mouse.

TRIGGER_1       equ 10h
TRIGGER_2       equ 20h
FIRST_MOUSE_CALL equ 12
PAD_CALLS       equ 20

; A = the pins of port A (0 or 1), a 0 for each that is pulled down.
read_joystick:
        push bc
        ld b,03h                        ; release this port's trigger pins
        ld c,not (CONTROL_PORT_2+CONTROL_PULSE_1)
        or a
        jr z,_select
        ld b,CONTROL_PORT_2+0Ch
        ld c,not CONTROL_PULSE_2
_select:
        ld a,PSG_CONTROL
        di
        call rdpsg
        and c
        or b
        out (PSG_WRITE),a
        ld a,PSG_JOYSTICK
        call rdpsg
        ei
        pop bc
        ret

; GTSTCK: A = the direction of stick A, where stick 0 is the cursor keys.
; 0 is the centre, and 1 to 8 go clockwise from up.
gtstck:
        push hl
        or a
        jr z,_keys
        dec a
        call read_joystick
        ld hl,_stick_directions
        jr _look
_keys:  call read_cursor_row
        rrca
        rrca
        rrca
        rrca
        ld hl,_key_directions
_look:  cpl
        and 0Fh
        call add_hl_a
        ld a,(hl)
        pop hl
        or a
        ret
_stick_directions:                      ; by right, left, down, up
        db 0, 1, 5, 0, 7, 8, 6, 7, 3, 2, 4, 3, 0, 1, 5, 0
_key_directions:                        ; by right, down, up, left
        db 0, 7, 1, 8, 5, 6, 0, 7, 3, 0, 2, 1, 4, 5, 3, 0

read_cursor_row:
        push bc
        ld a,CURSOR_ROW
        call snsmat
        pop bc
        ret

; GTTRIG: A = FFh if trigger A is down, or else 0. Trigger 0 is the space bar, 1 and 2
; are the first buttons of the two sticks, and 3 and 4 their second.
gttrig:
        or a
        jr nz,_stick
        call read_cursor_row
        and 1
        jr _answer
_stick: push bc
        dec a
        ld b,TRIGGER_1
        cp 2
        jr c,_port
        ld b,TRIGGER_2
_port:  and 1
        call read_joystick
        and b
        pop bc
_answer:
        sub 1
        sbc a,a
        ret

; Called from the interrupt: keeps TRGFLG, with the space bar in bit 0 and the buttons
; in bits 4 to 7.
scan_triggers:
        ld a,1
        call read_joystick
        and TRIGGER_1+TRIGGER_2
        rlca
        rlca
        ld b,a
        xor a
        call read_joystick
        and TRIGGER_1+TRIGGER_2
        or b
        ld b,a
        ld a,(NEWKEY+CURSOR_ROW)
        and 1
        or b
        ld (TRGFLG),a
        ret

; Disables interrupts and selects port A (0 or 1). Returns PSG_CONTROL's value in D, with
; pin 8 low, and that pin's bit in E.
select_port:
        or a
        ld de,CONTROL_PULSE_1
        jr z,_select
        ld de,CONTROL_PORT_2*256+CONTROL_PULSE_2
_select:
        ld a,PSG_CONTROL
        di
        call rdpsg
        and not CONTROL_PORT_2
        or d
        or e
        xor e
        ld d,a
        out (PSG_WRITE),a
        ret

toggle_pin_8:
        ld a,PSG_CONTROL
        out (PSG_ADDRESS),a
        ld a,d
        xor e
        ld d,a
        out (PSG_WRITE),a
        ld a,PSG_JOYSTICK
        out (PSG_ADDRESS),a
        ret

; GTPDL: A = the position of paddle A, from 1 to 12: the length of its answer to a pulse.
gtpdl:
        inc a
        srl a
        ld b,a
        ld c,80h
        ld a,0
        rla
_pin:   rlc c
        djnz _pin
        call select_port
        call toggle_pin_8
        call toggle_pin_8
_count: in a,(PSG_READ)
        and c
        jr z,_done
        inc b
        jr nz,_count
        dec b
_done:  ld a,b
        ei
        ret

; GTPAD: calls 12 and 16 read the mouse in port 1 or 2, and the two calls after each give
; its movement. There is no touch pad or light pen, so the calls below 12 give 0: not touched.
gtpad:
        cp PAD_CALLS
        jr nc,_nothing
        sub FIRST_MOUSE_CALL
        jr c,_nothing
        ld b,a
        and 3
        jr z,_mouse
        cp 2
        ld a,(XSAVE)
        ret c
        ld a,(YSAVE)
        ret z
_nothing:
        xor a
        ret
_mouse: ld a,b
        call select_port
        ld b,20                         ; the first nibble takes longest
        call _movement
        ld (XSAVE),a
        ld b,8
        call _movement
        ld (YSAVE),a
        ei
        or 0FFh
        ret
_movement:
        call _nibble
        rlca
        rlca
        rlca
        rlca
        ld c,a
        ld b,8
        call _nibble
        or c
        neg
        ret
_nibble:
        call toggle_pin_8
_wait:  djnz _wait
        in a,(PSG_READ)
        and 0Fh
        ret
