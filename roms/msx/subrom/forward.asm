; Entries that the main ROM carries out.

forward MACRO address
        push ix
        ld ix,address
        jp call_main
        ENDM

main_keyint:    forward KEYINT
main_nmi:       forward NMI
main_chgmod:    forward CHGMOD
main_initxt:    forward INITXT
main_init32:    forward INIT32
main_inigrp:    forward INIGRP
main_inimlt:    forward INIMLT
main_settxt:    forward SETTXT
main_sett32:    forward SETT32
main_setgrp:    forward SETGRP
main_setmlt:    forward SETMLT
main_clrspr:    forward CLRSPR
main_calpat:    forward CALPAT
main_calatr:    forward CALATR
main_gspsiz:    forward GSPSIZ
main_chgclr:    forward CHGCLR
main_dspfnk:    forward DSPFNK
main_beep:      forward BEEP
main_gtpad:     forward GTPAD
main_cnvchr:    forward CNVCHR
main_chput:     forward CHPUT
main_cls:
        xor a
        forward CLS

unknown_entry:
        pop hl
        dec hl
        ld a,TRAP_SUBROM_CALL
        forward GIVE_UP

call_main:
        call _far
        pop ix
        ret
_far:   far_call EXPTBL

; PROMPT
prompt:
        ld hl,_text
_next:  ld a,(hl)
        or a
        ret z
        call main_chput
        inc hl
        jr _next
_text:  db "Ok", CR, LF, 0
