"""Tells from an image's content which mapper it needs, and why.

A program switches banks by storing to its mapper's registers, so its code gives the mapper away.
Each store counts for as much as the bytes around it look like a bank switch, since data holds the
same patterns by chance and variables can lie at the same addresses.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from machines.msx.cartridges.header import PAGE_SIZE, find_header, header_at, used_size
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
MOST_STORES = 5000
# call, jp, ret, ld hl, ld a, its loads and stores, push hl, pop hl, cp
COMMON_OPCODES = bytes.fromhex("cd c3 c9 21 3e 32 3a e5 e1 fe")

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


def _weight(image: bytes, position: int, fits_context: bool) -> int:
    """Two of three signs make a store code: its context, its place, and its neighbourhood."""
    around = image[max(0, position - 64) : position + 64]
    is_dense = sum(map(around.count, COMMON_OPCODES)) >= 12  # 5 in random bytes
    return IN_CODE if fits_context + (position < PAGE_SIZE) + is_dense >= 2 else BARE


def _stores(image: bytes) -> Iterator[tuple[int, int]]:
    """The address and the weight of each store that may switch a bank."""
    for store in islice(_DIRECT_STORE.finditer(image), MOST_STORES):
        prepared = _PREPARES_A.search(image, max(0, store.start() - 3), store.start())
        fits_context = bool(prepared or _FOLLOWS_SWITCH.match(image, store.end()))
        yield int.from_bytes(store[1], "little"), _weight(image, store.start(), fits_context)
    for store in islice(_INDIRECT_STORE.finditer(image), MOST_STORES):
        address = int.from_bytes(store[1] or store[2], "little")
        # From 8000h up, this is more often how RAM is cleared or probed.
        yield address, _weight(image, store.start(), True) if address < 2 * PAGE_SIZE else BARE


def _is_variable(image: bytes, address: int) -> bool:
    """Whether the program seems to have RAM there, since it also stores to the next bytes."""
    neighbours = (b"\x32" + (address + n).to_bytes(2, "little") for n in range(1, 5))
    return address >= 2 * PAGE_SIZE and sum(store in image for store in neighbours) >= 2


def _evidence(image: bytes) -> dict[int, int]:
    in_code: Counter[int] = Counter()
    bare: Counter[int] = Counter()
    for address, weight in _stores(image):
        (in_code if weight == IN_CODE else bare)[address] += weight
    # Pictures and samples repeat themselves, so bare stores count only for want of better.
    weights, most = (in_code, MOST_FOR_ONE_REGISTER) if in_code else (bare, 2 * BARE)
    return {
        address: min(weight, most)
        for address, weight in weights.items()
        if not _is_variable(image, address)
    }


def _score(mapper: str, evidence: dict[int, int]) -> int:
    weights = {address: evidence.get(address, 0) for address in REGISTERS[mapper]}
    if mapper == "konami-scc" and max(weights[0x5000], weights[0xB000]) < IN_CODE:
        # A program with any mapper may switch on the SCC of another slot.
        weights[SCC_SWITCH] = min(weights[SCC_SWITCH], 1)
    # Each shares registers with ASCII16, and is no rival to that unless its others are used.
    own = [weights[address] for address in weights if address not in REGISTERS["ascii16"]]
    return sum(weights.values()) - (CONVINCING if own and not any(own) else 0)


def _is_plain(image: bytes, switched: int) -> bool:
    """A small program that seems to switch a bank or two is probing for RAM or an SCC."""
    size = used_size(image)
    if size > KINDS["plain"].largest:
        return False
    if header_at(image, PAGE_SIZE) or not header_at(image, 0):
        return True
    return switched < (1 if len(image) > 3 * PAGE_SIZE else 3)


def _by_code(image: bytes) -> Verdict:
    evidence = _evidence(image)
    fitting = [name for name in REGISTERS if len(image) <= KINDS[name].largest]
    scores = {name: _score(name, evidence) for name in fitting} or {"ascii16x": 0}
    best, *others = sorted(scores, key=lambda name: -scores[name])
    used = sorted(address for address in REGISTERS.get(best, ()) if address in evidence)
    if _is_plain(image, sum(evidence[address] >= IN_CODE for address in used)):
        return Verdict("plain", "fits the address space without a mapper")
    if not used:
        rival = "ascii8" if "ascii8" in fitting else "neo16"
        return Verdict(best, "is too large to be plain, but shows no bank switch", rival)
    places = ", ".join(f"{address:04X}h" for address in used)
    reason = f"switches banks at {places}, as {best} does"
    is_sure = not others or scores[best] - scores[others[0]] >= CONVINCING
    return Verdict(best, reason, None if is_sure else others[0])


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


def switched_banks(image: bytes, mapper: str) -> set[int]:
    """The banks that the first page's code asks for by `ld a,n`."""
    stores = re.finditer(rb"\x3e(.)\x32(%b)" % _ADDRESS, image[:PAGE_SIZE], re.DOTALL)
    registers = REGISTERS.get(mapper, ())
    return {store[1][0] for store in stores if int.from_bytes(store[2], "little") in registers}
