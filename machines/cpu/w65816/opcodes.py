"""The opcode matrix, which both the CPU and the disassembler decode by."""

from enum import IntEnum, auto

from machines.core.jit import inline, table


class Op(IntEnum):
    """In groups, so that a comparison tells an operation's kind."""

    # These read an operand as wide as A...
    ADC, AND, BIT, CMP, EOR, LDA, ORA, SBC = range(8)
    # ...or as X and Y.
    CPX, CPY, LDX, LDY = range(8, 12)
    STX, STY, STA, STZ = range(12, 16)
    ASL, DEC, INC, LSR, ROL, ROR, TRB, TSB = range(16, 24)
    BCC, BCS, BEQ, BMI, BNE, BPL, BRA, BVC, BVS = range(24, 33)
    BRK, BRL, COP, JML, JMP, JSL, JSR, RTI, RTL, RTS = range(33, 43)
    PEA, PEI, PER, PHA, PHB, PHD, PHK, PHP, PHX, PHY = range(43, 53)
    PLA, PLB, PLD, PLP, PLX, PLY = range(53, 59)
    DEX, DEY, INX, INY, TAX, TAY, TSX, TXY, TYX = range(59, 68)
    TCD, TCS, TDC, TSC, TXA, TXS, TYA, XBA = range(68, 76)
    CLC, CLD, CLI, CLV, REP, SEC, SED, SEI, SEP, XCE = range(76, 86)
    MVN, MVP, NOP, STP, WAI, WDM = range(86, 92)


class Mode(IntEnum):
    IMPLIED = 0
    ACCUMULATOR = auto()
    IMMEDIATE = auto()  # as wide as the register
    BYTE = auto()
    WORD = auto()
    RELATIVE = auto()
    RELATIVE_LONG = auto()
    BLOCK = auto()
    DIRECT = auto()
    DIRECT_X = auto()
    DIRECT_Y = auto()
    INDIRECT = auto()
    INDIRECT_X = auto()
    INDIRECT_Y = auto()
    INDIRECT_LONG = auto()
    INDIRECT_LONG_Y = auto()
    STACK = auto()
    STACK_INDIRECT_Y = auto()
    ABSOLUTE = auto()
    ABSOLUTE_X = auto()
    ABSOLUTE_Y = auto()
    LONG = auto()
    LONG_X = auto()
    ABSOLUTE_INDIRECT = auto()
    ABSOLUTE_INDIRECT_X = auto()
    ABSOLUTE_INDIRECT_LONG = auto()


# Each mode's symbol in the data sheet, and the bytes of its operand.
_MODES = {
    "i": (Mode.IMPLIED, 0), "A": (Mode.ACCUMULATOR, 0), "#": (Mode.IMMEDIATE, 1),
    "#b": (Mode.BYTE, 1), "#w": (Mode.WORD, 2), "r": (Mode.RELATIVE, 1),
    "rl": (Mode.RELATIVE_LONG, 2), "xyc": (Mode.BLOCK, 2), "d": (Mode.DIRECT, 1),
    "d,x": (Mode.DIRECT_X, 1), "d,y": (Mode.DIRECT_Y, 1), "(d)": (Mode.INDIRECT, 1),
    "(d,x)": (Mode.INDIRECT_X, 1), "(d),y": (Mode.INDIRECT_Y, 1), "[d]": (Mode.INDIRECT_LONG, 1),
    "[d],y": (Mode.INDIRECT_LONG_Y, 1), "d,s": (Mode.STACK, 1),
    "(d,s),y": (Mode.STACK_INDIRECT_Y, 1), "a": (Mode.ABSOLUTE, 2), "a,x": (Mode.ABSOLUTE_X, 2),
    "a,y": (Mode.ABSOLUTE_Y, 2), "al": (Mode.LONG, 3), "al,x": (Mode.LONG_X, 3),
    "(a)": (Mode.ABSOLUTE_INDIRECT, 2), "(a,x)": (Mode.ABSOLUTE_INDIRECT_X, 2),
    "[a]": (Mode.ABSOLUTE_INDIRECT_LONG, 2),
}  # fmt: skip

# Operation, mode, and the cycles with 8-bit registers in emulation mode; four opcodes a line.
_MATRIX = """
BRK #b 7    ORA (d,x) 6   COP #b 7    ORA d,s 4
TSB d 5     ORA d 3       ASL d 5     ORA [d] 6
PHP i 3     ORA # 2       ASL A 2     PHD i 4
TSB a 6     ORA a 4       ASL a 6     ORA al 5

BPL r 2     ORA (d),y 5   ORA (d) 5   ORA (d,s),y 7
TRB d 5     ORA d,x 4     ASL d,x 6   ORA [d],y 6
CLC i 2     ORA a,y 4     INC A 2     TCS i 2
TRB a 6     ORA a,x 4     ASL a,x 7   ORA al,x 5

JSR a 6     AND (d,x) 6   JSL al 8    AND d,s 4
BIT d 3     AND d 3       ROL d 5     AND [d] 6
PLP i 4     AND # 2       ROL A 2     PLD i 5
BIT a 4     AND a 4       ROL a 6     AND al 5

BMI r 2     AND (d),y 5   AND (d) 5   AND (d,s),y 7
BIT d,x 4   AND d,x 4     ROL d,x 6   AND [d],y 6
SEC i 2     AND a,y 4     DEC A 2     TSC i 2
BIT a,x 4   AND a,x 4     ROL a,x 7   AND al,x 5

RTI i 6     EOR (d,x) 6   WDM #b 2    EOR d,s 4
MVP xyc 7   EOR d 3       LSR d 5     EOR [d] 6
PHA i 3     EOR # 2       LSR A 2     PHK i 3
JMP a 3     EOR a 4       LSR a 6     EOR al 5

BVC r 2     EOR (d),y 5   EOR (d) 5   EOR (d,s),y 7
MVN xyc 7   EOR d,x 4     LSR d,x 6   EOR [d],y 6
CLI i 2     EOR a,y 4     PHY i 3     TCD i 2
JML al 4    EOR a,x 4     LSR a,x 7   EOR al,x 5

RTS i 6     ADC (d,x) 6   PER rl 6    ADC d,s 4
STZ d 3     ADC d 3       ROR d 5     ADC [d] 6
PLA i 4     ADC # 2       ROR A 2     RTL i 6
JMP (a) 5   ADC a 4       ROR a 6     ADC al 5

BVS r 2     ADC (d),y 5   ADC (d) 5   ADC (d,s),y 7
STZ d,x 4   ADC d,x 4     ROR d,x 6   ADC [d],y 6
SEI i 2     ADC a,y 4     PLY i 4     TDC i 2
JMP (a,x) 6 ADC a,x 4     ROR a,x 7   ADC al,x 5

BRA r 2     STA (d,x) 6   BRL rl 4    STA d,s 4
STY d 3     STA d 3       STX d 3     STA [d] 6
DEY i 2     BIT # 2       TXA i 2     PHB i 3
STY a 4     STA a 4       STX a 4     STA al 5

BCC r 2     STA (d),y 6   STA (d) 5   STA (d,s),y 7
STY d,x 4   STA d,x 4     STX d,y 4   STA [d],y 6
TYA i 2     STA a,y 5     TXS i 2     TXY i 2
STZ a 4     STA a,x 5     STZ a,x 5   STA al,x 5

LDY # 2     LDA (d,x) 6   LDX # 2     LDA d,s 4
LDY d 3     LDA d 3       LDX d 3     LDA [d] 6
TAY i 2     LDA # 2       TAX i 2     PLB i 4
LDY a 4     LDA a 4       LDX a 4     LDA al 5

BCS r 2     LDA (d),y 5   LDA (d) 5   LDA (d,s),y 7
LDY d,x 4   LDA d,x 4     LDX d,y 4   LDA [d],y 6
CLV i 2     LDA a,y 4     TSX i 2     TYX i 2
LDY a,x 4   LDA a,x 4     LDX a,y 4   LDA al,x 5

CPY # 2     CMP (d,x) 6   REP #b 3    CMP d,s 4
CPY d 3     CMP d 3       DEC d 5     CMP [d] 6
INY i 2     CMP # 2       DEX i 2     WAI i 3
CPY a 4     CMP a 4       DEC a 6     CMP al 5

BNE r 2     CMP (d),y 5   CMP (d) 5   CMP (d,s),y 7
PEI (d) 6   CMP d,x 4     DEC d,x 6   CMP [d],y 6
CLD i 2     CMP a,y 4     PHX i 3     STP i 3
JML [a] 6   CMP a,x 4     DEC a,x 7   CMP al,x 5

CPX # 2     SBC (d,x) 6   SEP #b 3    SBC d,s 4
CPX d 3     SBC d 3       INC d 5     SBC [d] 6
INX i 2     SBC # 2       NOP i 2     XBA i 3
CPX a 4     SBC a 4       INC a 6     SBC al 5

BEQ r 2     SBC (d),y 5   SBC (d) 5   SBC (d,s),y 7
PEA #w 5    SBC d,x 4     INC d,x 6   SBC [d],y 6
SED i 2     SBC a,y 4     PLX i 4     XCE i 2
JSR (a,x) 8 SBC a,x 4     INC a,x 7   SBC al,x 5
"""
_WORDS = _MATRIX.split()

OPERATIONS = table("B", [Op[name] for name in _WORDS[0::3]])
MODES = table("B", [_MODES[symbol][0] for symbol in _WORDS[1::3]])
LENGTHS = table("B", [1 + _MODES[symbol][1] for symbol in _WORDS[1::3]])
CYCLES = table("B", map(int, _WORDS[2::3]))


@inline
def is_short(operation: int, short_a: bool, short_index: bool) -> bool:
    """Whether an operation that reads, stores or modifies works on one byte."""
    return short_index if Op.CPX <= operation <= Op.STY else short_a


@inline
def length_of(opcode: int, short_a: bool, short_index: bool) -> int:
    if MODES[opcode] == Mode.IMMEDIATE and not is_short(OPERATIONS[opcode], short_a, short_index):
        return LENGTHS[opcode] + 1
    return LENGTHS[opcode]
