; The MSX2's sub-ROM, for page 0 of slot 3-0. It has the palette, the clock and drawing in
; the bitmap screens; screen modes and text it passes on to the main ROM.
;
; Unused space holds RST 8, which here reports a call to an entry that we lack.

        include "firmware.inc"
        include "far_call.inc"

ROM_END         equ 4000h

; An entry is four bytes: EI and a jump.
sub_entry MACRO address, routine
        fill_to address, OPCODE_RST_8
        ei
        jp routine
        ENDM

        org 0
        db "CD"
        entry SYNCHR, unknown_entry
        entry RDSLT, rdslt
        entry WRSLT, wrslt
        entry CALSLT, calslt
        entry ENASLT, enaslt
        fill_to MSXVER, 0
        db 1                            ; for the routines shared with the main ROM
        entry CALLF, callf
        entry KEYINT, main_keyint
        entry NMI, main_nmi
        sub_entry SUB_DOGRPH, draw_line
        sub_entry SUB_GRPPRT, grpprt
        sub_entry SUB_MAPXYC, mapxyc
        sub_entry SUB_READC, readc
        sub_entry SUB_SETATR, setatr
        sub_entry SUB_SETC, setc
        sub_entry SUB_NVBXLN, nvbxln
        sub_entry SUB_NVBXFL, nvbxfl
        sub_entry SUB_CHGMOD, main_chgmod
        sub_entry SUB_INITXT, main_initxt
        sub_entry SUB_INIT32, main_init32
        sub_entry SUB_INIGRP, main_inigrp
        sub_entry SUB_INIMLT, main_inimlt
        sub_entry SUB_SETTXT, main_settxt
        sub_entry SUB_SETT32, main_sett32
        sub_entry SUB_SETGRP, main_setgrp
        sub_entry SUB_SETMLT, main_setmlt
        sub_entry SUB_CLRSPR, main_clrspr
        sub_entry SUB_CALPAT, main_calpat
        sub_entry SUB_CALATR, main_calatr
        sub_entry SUB_GSPSIZ, main_gspsiz
        sub_entry SUB_GETPAT, fetch_glyph
        sub_entry SUB_WRTVRM, nwrvrm
        sub_entry SUB_RDVRM, nrdvrm
        sub_entry SUB_CHGCLR, main_chgclr
        sub_entry SUB_CLS, main_cls
        sub_entry SUB_DSPFNK, main_dspfnk
        sub_entry SUB_WRTVDP, wrtvdp
        sub_entry SUB_VDPSTA, read_status
        sub_entry SUB_SETPAG, setpag
        sub_entry SUB_INIPLT, iniplt
        sub_entry SUB_RSTPLT, rstplt
        sub_entry SUB_GETPLT, getplt
        sub_entry SUB_SETPLT, setplt
        sub_entry SUB_BEEP, main_beep
        sub_entry SUB_PROMPT, prompt
        sub_entry SUB_BLTVV, bltvv
        sub_entry SUB_BLTVM, bltvm
        sub_entry SUB_BLTMV, bltmv
        sub_entry SUB_NEWPAD, main_gtpad
        sub_entry SUB_CHGMDP, chgmdp
        sub_entry SUB_REDCLK, redclk
        sub_entry SUB_WRTCLK, wrtclk
        fill_to 0200h, OPCODE_RST_8

        include "slots.asm"
        include "vram.asm"
        include "command.asm"
        include "glyph.asm"
        include "subrom/forward.asm"
        include "subrom/palette.asm"
        include "subrom/drawing.asm"
        include "subrom/copying.asm"
        include "subrom/clock.asm"
        fill_to ROM_END, OPCODE_RST_8
