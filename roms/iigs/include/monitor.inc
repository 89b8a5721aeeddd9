; The firmware's documented variables and vectors.

WNDLFT = $20
WNDWDTH = $21
WNDTOP = $22
WNDBTM = $23
CH = $24
CV = $25
GBASL = $26
BASL = $28
H2 = $2c
V2 = $2d
MASK = $2e
COLOR = $30
INVFLG = $32
PROMPT = $33
CSW = $36
KSW = $38
A1 = $3c
A2 = $3e
A4 = $42
ACC = $45                       ; then X, Y, P and S
RND = $4e
IN = $200
XFERADR = $3ed
BRKV = $3f0
SOFTEV = $3f2
PWREDUP = $3f4
IRQLOC = $3fe

EMULATION_STACK = $010100       ; the stack pointer to use in page 1, for a native program

INTMGRV = $e10010
COPMGRV = $e10014
IRQ_SCAN = $e10028
IRQ_SOUND = $e1002c
IRQ_VBL = $e10030
IRQ_MOUSE = $e10034
IRQ_QTR = $e10038
IRQ_KBD = $e1003c
IRQ_RESPONSE = $e10040
IRQ_SRQ = $e10044
IRQ_1SEC = $e10054
IRQ_OTHER = $e1005c
BREAKVECTOR = $e10070
IRQ_VOLUME = $e100ca
IRQ_SOUNDDATA = $e100cc         ; the DOC's interrupt register, as the interrupt manager read it
BUSY_FLAG = $e100ff
