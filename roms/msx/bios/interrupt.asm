; The interrupt handlers.

SCAN_INTERVAL   equ 2                   ; frames between two looks at the keyboard

; KEYINT. Games leave their hooks by popping these registers themselves, so the order
; on the stack is part of the interface.
keyint:
        push hl
        push de
        push bc
        push af
        exx
        ex af,af'
        push hl
        push de
        push bc
        push af
        push iy
        push ix
        call H_KEYI
        in a,(VDP_CONTROL)
        or a
        jp p,_done
        ld (STATFL),a
        call H_TIMI
        ei
        call count_frame
        ld a,(MUSICF)
        or a
        call nz,play_music
        ld hl,SCNCNT
        dec (hl)
        jr nz,_done
        ld (hl),SCAN_INTERVAL
        call scan_triggers
        call scan_keyboard
_done:  pop ix
        pop iy
        pop af
        pop bc
        pop de
        pop hl
        ex af,af'
        exx
        pop af
        pop bc
        pop de
        pop hl
        ei
        reti

count_frame:
        ld hl,(JIFFY)
        inc hl
        ld (JIFFY),hl
        ld hl,(INTCNT)
        dec hl
        ld a,h
        or l
        jr nz,_store
        ld hl,(INTVAL)
_store: ld (INTCNT),hl
        ret

nmi_handler:
        call H_NMI
        retn
