import pytest

from machines.core import programs

PATHS = ["GAME.EXE", "OLD/GAME.EXE", "tools/Edit.Sys16#b30000", "C/list"]


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("game", "GAME.EXE"),
        ("a:\\old\\game", "OLD/GAME.EXE"),
        ("Tools:Edit", PATHS[2]),
        ("edit.sys16", PATHS[2]),
        ("LIST", "C/list"),
        ("ame", None),
        ("game.com", None),
    ],
)
def test_a_name_as_users_type_it(wanted, found):
    assert programs.named(PATHS, wanted) == [found] * bool(found)


@pytest.mark.parametrize(
    ("title", "paths", "likely"),
    [
        ("quest2.zip", "QUEST1.EXE QUEST2.EXE", "QUEST2.EXE"),
        ("Moon Bugs (1983)(Someone)[a].tar.gz", "EDITOR.COM MOONBUGS.COM", "MOONBUGS.COM"),
        ("Big.Fight", "Big.Editor Big.Fight.System", "Big.Fight.System"),
        ("1.zip", "2.COM A.COM INSTALL.EXE", "2.COM A.COM"),
        ("x", "SETUP.EXE", "SETUP.EXE"),
    ],
)
def test_the_likeliest(title, paths, likely):
    assert programs.likeliest(paths.split(), title) == likely.split()
