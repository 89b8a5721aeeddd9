; The system work area and its hooks, by their documented names.

WORK_AREA       equ 0F380h

; Slots and memory
RDPRIM          equ 0F380h
WRPRIM          equ 0F385h
CLPRIM          equ 0F38Ch
MEMSIZ          equ 0F672h
STKTOP          equ 0F674h
TXTTAB          equ 0F676h
EXBRSA          equ 0FAF8h
HOKVLD          equ 0FB20h
BOTTOM          equ 0FC48h
HIMEM           equ 0FC4Ah
EXPTBL          equ 0FCC1h
SLTTBL          equ 0FCC5h
SLTATR          equ 0FCC9h
SLTWRK          equ 0FD09h

; Screen
LINL40          equ 0F3AEh
LINL32          equ 0F3AFh
LINLEN          equ 0F3B0h
CRTCNT          equ 0F3B1h
TXTNAM          equ 0F3B3h
T32NAM          equ 0F3BDh
T32COL          equ 0F3BFh
GRPNAM          equ 0F3C7h
GRPCOL          equ 0F3C9h
GRPCGP          equ 0F3CBh
MLTNAM          equ 0F3D1h
MLTCGP          equ 0F3D5h
RG0SAV          equ 0F3DFh
RG1SAV          equ 0F3E0h
STATFL          equ 0F3E7h
FORCLR          equ 0F3E9h
BAKCLR          equ 0F3EAh
BDRCLR          equ 0F3EBh
CGPNT           equ 0F91Fh
NAMBAS          equ 0F922h
CGPBAS          equ 0F924h
PATBAS          equ 0F926h
ATRBAS          equ 0F928h
DPPAGE          equ 0FAF5h
ACPAGE          equ 0FAF6h
MODE            equ 0FAFCh
SCRMOD          equ 0FCAFh
OLDSCR          equ 0FCB0h
RG8SAV          equ 0FFE7h
RG9SAV          equ 0FFE8h

; Console
CSRY            equ 0F3DCh
CSRX            equ 0F3DDh
CNSDFG          equ 0F3DEh
LPTPOS          equ 0F415h
PRTFLG          equ 0F416h
BUFMIN          equ 0F55Dh
BUF             equ 0F55Eh
TTYPOS          equ 0F661h
FNKSTR          equ 0F87Fh
LINTTB          equ 0FBB2h
CODSAV          equ 0FBCCh
FNKSWI          equ 0FBCDh
LINWRK          equ 0FC18h
PATWRK          equ 0FC40h
GRPHED          equ 0FCA6h
ESCCNT          equ 0FCA7h
CSRSW           equ 0FCA9h
CSTYLE          equ 0FCAAh

; Graphics
ATRBYT          equ 0F3F2h
ASPCT1          equ 0F40Bh
ASPCT2          equ 0F40Dh
CLOC            equ 0F92Ah
CMASK           equ 0F92Ch
CSAVEA          equ 0F942h
CSAVEM          equ 0F944h
LOGOPR          equ 0FB02h
BRDATR          equ 0FCB2h
GXPOS           equ 0FCB3h
GYPOS           equ 0FCB5h
GRPACX          equ 0FCB7h
GRPACY          equ 0FCB9h

; The VDP command that the sub-ROM is about to give, in the order of its registers
SX              equ 0F562h
SY              equ 0F564h
DX              equ 0F566h
DY              equ 0F568h
NX              equ 0F56Ah
NY              equ 0F56Ch
CDUMMY          equ 0F56Eh
ARGT            equ 0F56Fh
L_OP            equ 0F570h

; Keyboard, pointing devices and time
CLIKSW          equ 0F3DBh
TRGFLG          equ 0F3E8h
SCNCNT          equ 0F3F6h
REPCNT          equ 0F3F7h
PUTPNT          equ 0F3F8h
GETPNT          equ 0F3FAh
XSAVE           equ 0FAFEh
YSAVE           equ 0FB00h
BASROM          equ 0FBB1h
OLDKEY          equ 0FBDAh
NEWKEY          equ 0FBE5h
KEYBUF          equ 0FBF0h
INTFLG          equ 0FC9Bh
JIFFY           equ 0FC9Eh
INTVAL          equ 0FCA0h
INTCNT          equ 0FCA2h
CAPST           equ 0FCABh

; Music queues
QUEUES          equ 0F3F3h
QUETAB          equ 0F959h
VOICAQ          equ 0F975h
VOICEN          equ 0FB38h
MUSICF          equ 0FB3Fh
PLYCNT          equ 0FB40h
VCBA            equ 0FB41h

; BASIC
CURLIN          equ 0F41Ch
VALTYP          equ 0F663h
PTRFIL          equ 0F864h

; Hooks: five bytes each, a RET until somebody takes one
H_KEYI          equ 0FD9Ah
H_TIMI          equ 0FD9Fh
H_CHPU          equ 0FDA4h
H_DSPC          equ 0FDA9h
H_ERAC          equ 0FDAEh
H_DSPF          equ 0FDB3h
H_ERAF          equ 0FDB8h
H_TOTE          equ 0FDBDh
H_CHGE          equ 0FDC2h
H_INIP          equ 0FDC7h
H_KEYC          equ 0FDCCh
H_KYEA          equ 0FDD1h
H_NMI           equ 0FDD6h
H_PINL          equ 0FDDBh
H_QINL          equ 0FDE0h
H_INLI          equ 0FDE5h
H_RUNC          equ 0FECBh
H_STKE          equ 0FEDAh
H_ISFL          equ 0FEDFh
H_OUTD          equ 0FEE4h
H_CHRG          equ 0FF48h
H_PHYD          equ 0FFA7h
H_FORM          equ 0FFACh
H_LPTO          equ 0FFB6h
H_LPTS          equ 0FFBBh
EXTBIO          equ 0FFCAh
HOOKS_END       equ 0FFE7h
