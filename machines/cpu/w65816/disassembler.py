"""65816 instructions as 64tass reads them."""

from machines.core.processor import Flow, Instruction, Peek
from machines.cpu.w65816.bus import IN_BANK, following
from machines.cpu.w65816.opcodes import MODES, OPERATIONS, Mode, Op, length_of

_SYNTAX = {
    Mode.IMPLIED: "",
    Mode.ACCUMULATOR: "a",
    Mode.IMMEDIATE: "#{}",
    Mode.BYTE: "#{}",
    Mode.WORD: "#{}",
    Mode.DIRECT_X: "{},x",
    Mode.DIRECT_Y: "{},y",
    Mode.INDIRECT: "({})",
    Mode.INDIRECT_X: "({},x)",
    Mode.INDIRECT_Y: "({}),y",
    Mode.INDIRECT_LONG: "[{}]",
    Mode.INDIRECT_LONG_Y: "[{}],y",
    Mode.STACK: "{},s",
    Mode.STACK_INDIRECT_Y: "({},s),y",
    Mode.ABSOLUTE_X: "{},x",
    Mode.ABSOLUTE_Y: "{},y",
    Mode.LONG_X: "{},x",
    Mode.ABSOLUTE_INDIRECT: "({})",
    Mode.ABSOLUTE_INDIRECT_X: "({},x)",
    Mode.ABSOLUTE_INDIRECT_LONG: "[{}]",
}
_FLOWS = {
    **{Op(branch): Flow.JUMP for branch in range(Op.BCC, Op.BVS + 1)},
    **dict.fromkeys((Op.BRL, Op.JML, Op.JMP), Flow.JUMP),
    **dict.fromkeys((Op.BRK, Op.COP, Op.JSL, Op.JSR), Flow.CALL),
    **dict.fromkeys((Op.RTI, Op.RTL, Op.RTS), Flow.RETURN),
}
_ABSOLUTE = (Mode.ABSOLUTE, Mode.ABSOLUTE_X, Mode.ABSOLUTE_Y)
_LONG = (Mode.LONG, Mode.LONG_X)


def disassemble(
    peek: Peek, address: int, short_a: bool, short_index: bool, data_bank: int = 0
) -> Instruction:
    opcode = peek(address)
    operation, mode = Op(OPERATIONS[opcode]), Mode(MODES[opcode])
    length, flow = length_of(opcode, short_a, short_index), _FLOWS.get(operation, Flow.ONWARD)
    data = bytes(peek(following(address, n, IN_BANK)) for n in range(1, length))
    value = int.from_bytes(data, "little")
    number, target, prefix = f"${value:0{2 * len(data)}x}", None, ""
    in_program_bank = address & ~IN_BANK | value
    if mode in (Mode.RELATIVE, Mode.RELATIVE_LONG):
        target = following(address, length + int.from_bytes(data, "little", signed=True), IN_BANK)
        number = _address_text(target)
    elif mode == Mode.BLOCK:
        number = f"#${data[1]:02x},#${data[0]:02x}"
    elif operation in (Op.JMP, Op.JSR) and mode != Mode.ABSOLUTE_INDIRECT:
        target, number = in_program_bank, _address_text(in_program_bank)
    elif mode in _ABSOLUTE:
        target = data_bank << 16 | value
        prefix = "@w " if value <= 0xFF else ""  # or the assembler picks a shorter mode
    elif mode in _LONG:
        target = value
        prefix = "@l " if value <= 0xFFFF and flow is Flow.ONWARD else ""
    text = f"{operation.name.lower()} {prefix}{_SYNTAX.get(mode, '{}').format(number)}"
    return Instruction(text.rstrip(), length, flow, target, "" if target is None else number)


def _address_text(address: int) -> str:
    return f"${address:0{6 if address > IN_BANK else 4}x}"
