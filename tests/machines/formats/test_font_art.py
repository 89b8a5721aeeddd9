import pytest

from machines.formats import font_art

ART = "; two glyphs\n\n" + "#....... ......##\n" * 7 + "........ ########\n"


def test_glyphs_come_one_after_another():
    assert font_art.parse(ART) == b"\x80" * 7 + b"\x00" + b"\x03" * 7 + b"\xff"
    assert (
        font_art.parse(ART, leftmost_lowest=True) == b"\x01" * 7 + b"\x00" + b"\xc0" * 7 + b"\xff"
    )


@pytest.mark.parametrize("last", ["........", "........ ####o###"])
def test_a_slip_in_the_art_is_refused(last):
    with pytest.raises(ValueError):
        font_art.parse(ART.replace("........ ########", last))
