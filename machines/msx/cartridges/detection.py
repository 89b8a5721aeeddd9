"""Tells from an image's content which mapper it needs, and why.

A program switches banks by storing to its mapper's registers, so its code gives the mapper away.
Each store counts for as much as the bytes around it look like a bank switch, since data holds the
same patterns by chance and variables can lie at the same addresses.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from machines.msx.cartridges.header import PAGE_SIZE, find_header, header_at
from machines.msx.cartridges.kinds import KIB, KINDS

# What a ROM can say of itself, straight after its header.
SIGNATURES = {
    b"ROM_ASC8": "ascii8",
    b"ROM_AS16": "ascii16",
    b"ASCII16X": "ascii16x",
    b"ROM_KON4": "konami",
    b"ROM_KON5": "konami-scc",
    b"ROM_NEO8": "neo8",
    b"ROM_NE16": "neo16",
}
# The addresses that programs use for each mapper's registers. A tie goes to the earlier mapper.
REGISTERS = {
    "ascii16": (0x6000, 0x7000, 0x67FF, 0x77FF),
    "konami": (0x6000, 0x8000, 0xA000),
    "konami-scc": (0x5000, 0x7000, 0x9000, 0xB000),
    "ascii8": (0x6000, 0x6800, 0x7000, 0x7800, 0x67FF, 0x6FFF, 0x77FF, 0x7FFF),
}
ALL_REGISTERS = sorted({address for used in REGISTERS.values() for address in used})
SCC_SWITCH = 0x9000
SCC_ENABLE = 0x988F
R_TYPE_SIZE = 384 * KIB

# How much a store counts.
BARE = 1
IN_CODE = 4
CONVINCING = IN_CODE  # a mapper's lead that leaves no doubt
MOST_FOR_ONE_REGISTER = 4 * IN_CODE

_ADDRESS = b"|".join(re.escape(address.to_bytes(2, "little")) for address in ALL_REGISTERS)
# ld (nn),a
_DIRECT_STORE = re.compile(rb"\x32(%b)" % _ADDRESS)
# ld hl,nn and then ld (hl),n or ld (hl),r; ld de,nn and then ld (de),a
_INDIRECT_STORE = re.compile(rb"\x21(%b)[\x36\x70-\x73\x77]|\x11(%b)\x12" % (_ADDRESS, _ADDRESS))
# What leaves a bank's number in A just before a store, or keeps a copy of it.
_PREPARES_A = re.compile(
    rb"""(?: [\x3e\xc6\xe6\xf6].                 # ld a,n; add a,n; and n; or n
           | [\x3c\xaf\xf1\xf3\x87\x77-\x7e]     # inc a; xor a; pop af; di; add a,a; ld a,r
           | [\x32\x3a].[\xc0-\xff]              # ld (nn),a and ld a,(nn), in RAM
           | [\xdd\xfd]\x7e.                     # ld a,(ix+d)
         )\Z""",
    re.VERBOSE | re.DOTALL,
)
_FOLLOWS_SWITCH = re.compile(rb"[\xc9\xfb\x3c\xcd\xc3]|\x32.[\xc0-\xff]", re.DOTALL)
# ld a,3Fh and ld (9000h),a; ld (hl),3Fh after ld hl,9000h
_SHOWS_SCC = re.compile(rb"\x3e\x3f\x32\x00\x90|\x21\x00\x90.{0,2}\x36\x3f", re.DOTALL)


@dataclass(frozen=True)
class Verdict:
    mapper: str
    reason: str  # completes "it is a cartridge that ..."
    rival: str | None = None  # the next best, where the guess is unsure
    wants_scc: bool = False  # it plays an SCC that it doesn't have


def _stores(image: bytes) -> Iterator[tuple[int, int]]:
    """The address and the weight of each store that may switch a bank."""
    for store in _DIRECT_STORE.finditer(image):
        prepared = _PREPARES_A.search(image, max(0, store.start() - 3), store.start())
        followed = _FOLLOWS_SWITCH.match(image, store.end())
        yield int.from_bytes(store[1], "little"), IN_CODE if prepared or followed else BARE
    for store in _INDIRECT_STORE.finditer(image):
        address = int.from_bytes(store[1] or store[2], "little")
        # From 8000h up, this is more often how RAM is cleared or probed.
        yield address, IN_CODE if address < 2 * PAGE_SIZE else BARE


def _is_variable(image: bytes, address: int) -> bool:
    """Whether the program seems to have RAM there, since it also stores to the next bytes."""
    neighbours = (b"\x32" + (address + n).to_bytes(2, "little") for n in range(1, 5))
    return address >= 2 * PAGE_SIZE and sum(store in image for store in neighbours) >= 2


def _evidence(image: bytes) -> dict[int, int]:
    in_code: Counter[int] = Counter()
    bare: Counter[int] = Counter()
    for address, weight in _stores(image):
        (in_code if weight == IN_CODE else bare)[address] += weight
    return {
        # Pictures and samples repeat themselves, so many bare stores prove no more than two.
        address: min(in_code[address], MOST_FOR_ONE_REGISTER) + min(bare[address], 2 * BARE)
        for address in sorted(in_code | bare)
        if not _is_variable(image, address)
    }


def _scores(image: bytes, evidence: dict[int, int]) -> dict[str, int]:
    scores = {
        name: sum(evidence.get(address, 0) for address in registers)
        for name, registers in REGISTERS.items()
        if len(image) <= KINDS[name].largest
    }
    # ASCII8 explains whatever ASCII16 does, so it needs more than a stray match of its own.
    if "ascii8" in scores and scores["ascii8"] - scores["ascii16"] < IN_CODE:
        scores["ascii8"] = scores["ascii16"] - CONVINCING
    # A program with any mapper may switch on an SCC in another slot.
    if "konami-scc" in scores and not any(evidence.get(n, 0) >= IN_CODE for n in (0x5000, 0xB000)):
        scores["konami-scc"] -= evidence.get(SCC_SWITCH, 0) // 2
    return scores


def _by_code(image: bytes) -> Verdict:
    evidence = _evidence(image)
    scores = _scores(image, evidence) or {"ascii16x": 0}
    best, *others = sorted(scores, key=lambda name: -scores[name])
    used = [address for address in REGISTERS.get(best, ()) if address in evidence]
    if len(image) <= KINDS["plain"].largest:
        switched = [address for address in used if evidence[address] >= IN_CODE]
        # 48 KB and less fit as they are; a small program that seems to switch is probing RAM.
        is_paged = len(image) > 3 * PAGE_SIZE and not header_at(image, PAGE_SIZE)
        if not (is_paged and switched) and not (len(switched) >= 3 and header_at(image, 0)):
            return Verdict("plain", "fits the address space without a mapper")
    if not used:
        return Verdict(best, "is too large to be plain, but shows no bank switch", "ascii8")
    places = ", ".join(f"{address:04X}h" for address in sorted(used))
    is_sure = not others or scores[best] - scores[others[0]] >= CONVINCING
    rival = None if is_sure or (best == "ascii16" and used == [0x7000]) else others[0]
    return Verdict(best, f"switches banks at {places}, as {best} does", rival)


def _by_layout(image: bytes) -> Verdict | None:
    header = find_header(image)
    start = (header.offset if header else 0) + 16
    if declared := SIGNATURES.get(image[start : start + 8]):
        return Verdict(declared, f"names its mapper as {image[start : start + 8].decode()}")
    if len(image) == R_TYPE_SIZE and header_at(image, len(image) - PAGE_SIZE):
        if not header_at(image, 0) or image[-PAGE_SIZE:] == image[15 * PAGE_SIZE : 16 * PAGE_SIZE]:
            return Verdict("r-type", "starts from the last of its 24 banks, as Irem's do")
    return None


def detect(image: bytes) -> Verdict:
    verdict = _by_layout(image) or _by_code(image)
    plays_scc = _SHOWS_SCC.search(image) and SCC_ENABLE.to_bytes(2, "little") in image
    if plays_scc and verdict.mapper != "konami-scc":
        reason = f"{verdict.reason}, and plays an SCC in another slot"
        return Verdict(verdict.mapper, reason, verdict.rival, wants_scc=True)
    return verdict
