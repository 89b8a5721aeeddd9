; Calls IX in the slot whose ID is stored at `slot`, and returns. Unlike CALSLT it keeps
; IY and the alternate registers, and enables interrupts again if they were enabled.
far_call MACRO slot
        push iy
        exx
        ex af,af'
        push af
        push bc
        push de
        push hl
        call interrupts_enabled
        push af
        ex af,af'
        exx
        ld iy,(slot-1)
        call calslt
        exx
        ex af,af'
        pop af
        jp po,$+4
        ei
        pop hl
        pop de
        pop bc
        pop af
        ex af,af'
        exx
        pop iy
        ret
        ENDM
