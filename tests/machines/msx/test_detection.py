import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from machines.core.data import ROMS
from machines.core.errors import BadFile
from machines.core.files import File
from machines.msx.model import MODEL
from tests.machines.msx.images import BANK, STOP, image, store, word

KIB = 1024
SWITCHES = {
    "konami": (0x6000, 0x8000, 0xA000),
    "konami-scc": (0x5000, 0x7000, 0x9000, 0xB000),
    "ascii8": (0x6000, 0x6800, 0x7000, 0x7800),
    "ascii16": (0x6000, 0x7000),
}


def recognised(content, name="game.rom"):
    return MODEL.recognise(File(name, content))


def switching(addresses):
    return "".join(store(address, 1) for address in addresses) + STOP


@pytest.mark.parametrize("mapper", SWITCHES)
@pytest.mark.parametrize("size", [64, 128, 208, 512])
def test_stores_name_the_mapper(mapper, size):
    match = recognised(image(switching(SWITCHES[mapper]), size * KIB))
    assert (match.options, match.doubts) == ({"mapper": mapper}, {})
    assert f"{SWITCHES[mapper][-1]:04X}h" in match.reason


@pytest.mark.parametrize(
    ("mapper", "code"),
    [
        *((mapper, switching(addresses)) for mapper, addresses in SWITCHES.items()),
        ("ascii16", switching([0x77FF])),
        ("ascii16", "210070 3605" + STOP),
        ("ascii8", switching([0x77FF, 0x7FFF])),
        ("konami", switching([0x8000, 0xA000])),
    ],
)
def test_data_that_looks_like_other_mappers_misleads_nothing(mapper, code):
    chance = random.Random(1)
    data = bytearray(chance.randbytes(240 * KIB))
    for address in (0x5000, 0x6800, 0x7800, 0x8000, 0x9000, 0xA000, 0xB000) * 20:
        place = chance.randrange(len(data) - 3)
        data[place : place + 3] = bytes.fromhex("32" + word(address))
    assert recognised(image(code) + data).options["mapper"] == mapper


def test_variables_in_page_2_are_not_konami_registers():
    variables = [0x8000, 0x8001, 0x8002, 0xA000, 0xA001, 0xA002] * 3
    assert recognised(image(switching([0x7000, *variables]), 128 * KIB)).options == {
        "mapper": "ascii16"
    }


@pytest.mark.parametrize("size", [16, 256])
def test_a_program_that_plays_another_slots_scc_gets_one(size):
    switches = switching(SWITCHES["ascii8"] * (size > 64))
    match = recognised(image(store(0x9000, 0x3F) + store(0x988F, 1) + switches, size * KIB))
    assert match.options["slot2"] == "scc"
    assert match.options["mapper"] == ("ascii8" if size > 64 else "plain")


def test_a_signature_overrules_the_code():
    code = b"ROM_NEO8".hex() + switching(SWITCHES["ascii8"])
    assert recognised(image(code, 128 * KIB)).options["mapper"] == "neo8"


def test_r_type_starts_from_its_last_bank():
    assert recognised(bytes(368 * KIB) + image()).options["mapper"] == "r-type"


def test_an_unsure_guess_says_how_to_overrule_it():
    assert "--set mapper=" in recognised(image(size=128 * KIB)).doubts["mapper"]


@pytest.mark.parametrize(
    ("content", "address"),
    [
        pytest.param(image(size=8 * KIB), "4000", id="8 KB"),
        pytest.param(image()[:18], "4000", id="unpadded"),
        pytest.param(image(init=0x8010), "8000", id="page 2"),
        pytest.param(image(init=0x8010) * 4, "8000", id="overdumped"),
        pytest.param(image(init=0x8010) + b"\xff" * 112 * KIB, "8000", id="padded"),
        pytest.param(image(size=32 * KIB, init=0x8010), "4000", id="32 KB entered in page 2"),
        pytest.param(image(size=32 * KIB) + b"\x01", "4000", id="a byte too many"),
        pytest.param(bytes(16 * KIB) + image(), "0000", id="pages 0 and 1"),
        pytest.param(bytes(16 * KIB) + image(init=0x8010), "4000", id="header in page 2"),
        pytest.param(bytes(16 * KIB) + image(size=32 * KIB), "0000", id="48 KB"),
        pytest.param((bytes(16 * KIB) + image(size=32 * KIB)) * 2, "0000", id="48 KB twice"),
        pytest.param(image(size=48 * KIB) * 2 + b"A note", "4000", id="twice, with a note"),
        pytest.param((image(size=48 * KIB) * 3)[: 128 * KIB], "4000", id="48 KB filling 128"),
        pytest.param(image() + image(size=48 * KIB), "0000", id="64 KB with two headers"),
    ],
)
def test_a_plain_rom_lands_at_its_address(content, address):
    assert recognised(content).options == {"mapper": "plain", "address": address}


@pytest.mark.parametrize(
    "content",
    [
        b"AB\x10\x40",
        image(init=0x5000)[:1000],
        image("cd0050")[:1000],
        image()[:16] + b"\x3e\x01\x21",
        image(store(0x7000, 9) + STOP, 256 * KIB)[: 100 * KIB],
    ],
    ids=["header", "entry", "call", "instruction", "bank"],
)
def test_a_truncated_image_is_refused(content):
    with pytest.raises(BadFile, match="cut short"):
        recognised(content)


@pytest.mark.parametrize(("name", "kind"), [("bios.rom", "BIOS"), ("subrom.rom", "sub-ROM")])
def test_firmware_is_named_for_what_it_is(name, kind):
    with pytest.raises(BadFile, match=f"is an MSX {kind}, not a program.*firmware="):
        recognised((ROMS / "msx" / name).read_bytes())


def test_text_is_no_cartridge():
    assert recognised(b"ABOUT THIS DISK\r\n".ljust(2 * BANK)) is None


@given(st.binary(max_size=300), st.sampled_from([0, 20_000, 70_000]))
def test_any_bytes_after_a_signature_get_a_verdict(content, padding):
    try:
        match = recognised(b"AB" + content + b"\x01" * padding)
    except BadFile as error:
        assert "cut short" in str(error)
    else:
        assert match is None or match.reason
