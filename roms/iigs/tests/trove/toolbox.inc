; Tool calls, with 16-bit registers. Values are pushed from left to right.

MMStartUp         = $0202
MMShutDown        = $0302
NewHandle         = $0902
HLock             = $2002
GetHandleSize     = $1802
TLStartUp         = $0201
TLShutDown        = $0301
StartUpTools      = $1801
ShutDownTools     = $1901
UnPackBytes       = $2703
SetPort           = $1B04
MoveTo            = $3A04
PtInRect          = $4F04
EraseRect         = $5504
GlobalToLocal     = $8504
SetFontFlags      = $9804
SetTextFace       = $9A04
SetForeColor      = $A004
DrawString        = $A504
DrawText          = $A704
InitCursor        = $CA04
PPToPort          = $D604
FixAppleMenu      = $1E05
FFStartSound      = $0E08
FFStopSound       = $0F08
Int2Dec           = $260B
NewWindow         = $090E
TaskMaster        = $1D0E
InvalRect         = $3A0E
AlertWindow       = $590E
InsertMenu        = $0D0F
FixMenuBar        = $130F
DrawMenuBar       = $2A0F
HiliteMenu        = $2C0F
NewMenu           = $2D0F
EnableMItem       = $300F
CheckMItem        = $320F
CloseDialog       = $0C15
ModalDialog       = $0F15
GetIText          = $1F15
GetDItemValue     = $2E15
SetDItemValue     = $2F15
GetNewModalDialog = $3215
LoadResource      = $0E1E

; Any error ends the program, with the call's set as its exit code.
tool    .macro number
        ldx #\number
        jsl $E10000
        bcc +
        lda #\number & $FF
        jmp fail
+
        .endm

room    .macro words
        .rept \words
        pha
        .next
        .endm

push_address .macro target
        pea #`(\target)
        pea #<>(\target)
        .endm

push_long .macro value
        pea #(\value) >> 16
        pea #(\value) & $FFFF
        .endm

push_word_at .macro variable
        lda \variable
        pha
        .endm

push_long_at .macro variable
        #push_word_at \variable + 2
        #push_word_at \variable
        .endm

pull    .macro variable
        pla
        sta \variable
        pla
        sta \variable + 2
        .endm
