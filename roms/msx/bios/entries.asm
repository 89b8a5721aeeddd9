; The jump table, and the bytes in it that describe the machine.

        di
        jp chkram
        dw FONT                         ; CGTABL
        db VDP_DATA, VDP_DATA           ; VDP_DR, VDP_DW
        entry SYNCHR, synchr
        entry RDSLT, rdslt
        entry CHRGTR, chrgtr
        entry WRSLT, wrslt
        entry OUTDO, outdo
        entry CALSLT, calslt
        entry DCOMPR, dcompr
        entry ENASLT, enaslt
        entry GETYPR, getypr
; The emulator sets these three for its model, so the code must read them.
        db 11h                          ; IDBYT0: 60 Hz, M-D-Y, international characters
        db 11h                          ; IDBYT1: international keyboard and BASIC
        db 1                            ; MSXVER: MSX2
        entry CALLF, callf
        entry KEYINT, keyint
        entry INITIO, initio
        entry INIFNK, inifnk
        entry DISSCR, disscr
        entry ENASCR, enascr
        entry WRTVDP, wrtvdp
        entry RDVRM, rdvrm
        entry WRTVRM, wrtvrm
        entry SETRD, setrd
        entry SETWRT, setwrt
        entry FILVRM, filvrm
        entry LDIRMV, ldirmv
        entry LDIRVM, ldirvm
        entry CHGMOD, chgmod
        entry CHGCLR, chgclr
        entry NMI, nmi_handler
        entry CLRSPR, clrspr
        entry INITXT, initxt
        entry INIT32, init32
        entry INIGRP, inigrp
        entry INIMLT, inimlt
        entry SETTXT, settxt
        entry SETT32, sett32
        entry SETGRP, setgrp
        entry SETMLT, setmlt
        entry CALPAT, calpat
        entry CALATR, calatr
        entry GSPSIZ, gspsiz
        entry GRPPRT, grpprt
        entry GICINI, gicini
        entry WRTPSG, wrtpsg
        entry RDPSG, rdpsg
        entry STRTMS, strtms
        entry CHSNS, chsns
        entry CHGET, chget
        entry CHPUT, chput
        entry LPTOUT, lptout
        entry LPTSTT, lptstt
        entry CNVCHR, cnvchr
        entry PINLIN, pinlin
        entry INLIN, inlin
        entry QINLIN, qinlin
        entry BREAKX, breakx
        entry ISCNTC, iscntc
        entry CKCNTC, iscntc
        entry BEEP, beep
        entry CLS, cls
        entry POSIT, posit
        entry FNKSB, fnksb
        entry ERAFNK, erafnk
        entry DSPFNK, dspfnk
        entry TOTEXT, totext
        entry GTSTCK, gtstck
        entry GTTRIG, gttrig
        entry GTPAD, gtpad
        entry GTPDL, gtpdl
        call no_cassette                ; TAPION
        call no_cassette                ; TAPIN
        entry TAPIOF, stop_cassette
        call no_cassette                ; TAPOON
        call no_cassette                ; TAPOUT
        entry TAPOOF, stop_cassette
        entry STMOTR, stmotr
        entry LFTQ, lftq
        entry PUTQ, putq
        entry RIGHTC, rightc
        entry LEFTC, leftc
        entry UPC, upc
        entry TUPC, tupc
        entry DOWNC, downc
        entry TDOWNC, tdownc
        entry SCALXY, scalxy
        entry MAPXYC, mapxyc
        entry FETCHC, fetchc
        entry STOREC, storec
        entry SETATR, setatr
        entry READC, readc
        entry SETC, setc
        entry NSETCX, nsetcx
        entry GTASPC, gtaspc
        entry PNTINI, pntini
        entry SCANR, scanr
        entry SCANL, scanl
        entry CHGCAP, chgcap
        entry CHGSND, chgsnd
        entry RSLREG, rslreg
        entry WSLREG, wslreg
        entry RDVDP, rdvdp
        entry SNSMAT, snsmat
        entry PHYDIO, phydio
        entry FORMAT, format
        entry ISFLIO, isflio
        entry OUTDLP, outdlp
        entry GETVCP, getvcp
        entry GETVC2, getvc2
        entry KILBUF, kilbuf
        entry CALBAS, calbas
        entry SUBROM, subrom
        entry EXTROM, extrom
        entry CHKSLZ, chkslz
        entry CHKNEW, chknew
        entry EOL, eol
        entry BIGFIL, bigfil
        entry NSETRD, nsetrd
        entry NSTWRT, nstwrt
        entry NRDVRM, nrdvrm
        entry NWRVRM, nwrvrm
        fill_to GIVE_UP, OPCODE_RST_8
        jp give_up
