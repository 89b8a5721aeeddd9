"""The resources, which share out the hardware."""

from machines.amiga.firmware.calls import A1, A6, D0, D1, Interface, UByte
from machines.amiga.firmware.devices.structures import CiaBase, CiaRegister, CiaSource
from machines.amiga.firmware.exec import interrupts
from machines.amiga.firmware.exec.structures import Interrupt, Library, NodeType, Source
from machines.amiga.firmware.system import System
from machines.amiga.registers import SET, Register
from machines.core.structures import Number, Numbers

CIAA, CIAB = Interface("ciaa.resource"), Interface("ciab.resource")
POTGO, MISC, DISK = (
    Interface("potgo.resource"),
    Interface("misc.resource"),
    Interface("disk.resource"),
)

CIA_A_ADDRESS, CIA_B_ADDRESS = 0xBFE001, 0xBFD000
CIA_PRIORITY = 120
ICR_SET, ICR_SOURCES = 0x80, 0x1F
POT_PULL_UPS = 0xFF00
DRIVE_PRESENT, NO_DRIVE = 0, -1
UNITS = 4


def _start_cia(system: System, base: CiaBase, chip: int, source: Source) -> None:
    base.set(chip=chip, source_mask=1 << source)
    system.machine.write_cia(_number(base), CiaRegister.ICR, ICR_SOURCES)
    system.machine.write_cia(_number(base), CiaRegister.TODLOW, 0)  # which starts the counter
    code = system.rom["cia_server"]
    base.server.set(type=NodeType.INTERRUPT, priority=CIA_PRIORITY, data=base, code=code)
    interrupts.AddIntServer(system, source, base.server)


def _number(base: CiaBase) -> int:
    return int(base.chip == CIA_B_ADDRESS)


@CIAA.setup
def start_cia_a(system: System, base: CiaBase) -> None:
    _start_cia(system, base, CIA_A_ADDRESS, Source.PORTS)


@CIAB.setup
def start_cia_b(system: System, base: CiaBase) -> None:
    _start_cia(system, base, CIA_B_ADDRESS, Source.EXTER)


@CIAA.call(-6)
@CIAB.call(-6)
def AddICRVector(system: System, base: A6[CiaBase], bit: D0[UByte], handler: A1[Interrupt]) -> int:
    vector = base.vector(min(bit, CiaSource.FLAG))
    if owner := vector.node:
        return owner
    vector.set(node=handler, data=handler.data, code=handler.code)
    AbleICR(system, base, ICR_SET | 1 << bit & ICR_SOURCES)
    return 0


@CIAA.call(-12)
@CIAB.call(-12)
def RemICRVector(system: System, base: A6[CiaBase], bit: D0[UByte]) -> None:
    AbleICR(system, base, 1 << bit & ICR_SOURCES)
    base.vector(min(bit, CiaSource.FLAG)).erase()


def _changed(old: int, mask: int) -> int:
    return (old | mask if mask & ICR_SET else old & ~mask) & ICR_SOURCES


def _interrupt_if_due(system: System, base: CiaBase) -> None:
    if base.enabled & base.pending:
        system.machine.write_custom(Register.INTREQ, SET | base.source_mask)


@CIAA.call(-18)
@CIAB.call(-18)
def AbleICR(system: System, base: A6[CiaBase], mask: D0[UByte]) -> int:
    old, base.enabled = base.enabled, _changed(base.enabled, mask)
    system.machine.write_cia(_number(base), CiaRegister.ICR, mask)
    _interrupt_if_due(system, base)
    return old


@CIAA.call(-24)
@CIAB.call(-24)
def SetICR(system: System, base: A6[CiaBase], mask: D0[UByte]) -> int:
    old = (base.pending | system.machine.read_cia(_number(base), CiaRegister.ICR)) & ICR_SOURCES
    base.pending = _changed(old, mask)
    _interrupt_if_due(system, base)
    return old


def claim_cia_a(system: System, source: CiaSource, code: int, data: int) -> None:
    base = CiaBase(system, system.base("ciaa.resource"))
    AddICRVector(system, base, source, interrupts.new_interrupt(system, code, data))


class PotgoBase(Library):
    allocated = Number("H")
    written = Number("H")


@POTGO.setup
def start_potgo(system: System, base: PotgoBase) -> None:
    base.written = POT_PULL_UPS


@POTGO.call(-6)
def AllocPotBits(system: System, base: A6[PotgoBase], bits: D0[int]) -> int:
    granted = bits & ~base.allocated & 0xFFFF
    base.allocated |= granted
    return granted


@POTGO.call(-12)
def FreePotBits(system: System, base: A6[PotgoBase], bits: D0[int]) -> None:
    base.allocated &= ~bits


@POTGO.call(-18)
def WritePotgo(system: System, base: A6[PotgoBase], word: D0[int], mask: D1[int]) -> None:
    value = (base.written & ~mask | word & mask) & 0xFFFF
    system.machine.write_custom(Register.POTGO, value)
    base.written = value & POT_PULL_UPS


class OwnersBase(Library):
    owners = Numbers("I", UNITS)


@MISC.setup
@DISK.setup
def start_owners(system: System, base: OwnersBase) -> None:
    """Every unit starts free."""


@MISC.call(-6)
def AllocMiscResource(system: System, base: A6[OwnersBase], unit: D0[int], name: A1[int]) -> int:
    owner = base.owners[unit % UNITS]
    base.owners[unit % UNITS] = owner or name
    return owner


@DISK.call(-6)
def AllocUnit(system: System, base: A6[OwnersBase], unit: D0[int]) -> bool:
    return not AllocMiscResource(system, base, unit, system.task)


@DISK.call(-12, name="FreeUnit")
@MISC.call(-12)
def FreeMiscResource(system: System, base: A6[OwnersBase], unit: D0[int]) -> None:
    base.owners[unit % UNITS] = 0


@DISK.call(-18)
def GetUnit(system: System, user: A1[int]) -> int:
    """trackdisk.device never holds the hardware, so nobody has to wait for it."""
    return user


@DISK.call(-24)
def GiveUnit(system: System) -> None:
    """See GetUnit."""


@DISK.call(-36, name="ReadUnitID")
@DISK.call(-30)
def GetUnitID(system: System, unit: D0[int]) -> int:
    return DRIVE_PRESENT if system.board.drives[unit % UNITS].connected else NO_DRIVE
