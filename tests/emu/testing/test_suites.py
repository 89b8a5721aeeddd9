import codecs
import shutil
from xml.etree import ElementTree

import pytest

from emu.testing import pool, reports, runner, suites
from emu.testing.outcomes import Outcome
from tests.emu.helpers import DEMO, ROOT, emu_main, emu_process, refusal

HEAD = '[[test]]\nname = "a"\nfile = "table.rom"\nseconds = 1\n'


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/example", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def break_the_rom(project):
    rom = project / "table.rom"
    rom.write_bytes(rom.read_bytes().replace(b"\x11\x07\x00", b"\x11\x08\x00"))


def test_the_example_passes_and_leaves_nothing(project, capsys):
    assert emu_main("test", "suite.toml") == 0
    assert capsys.readouterr().out.endswith("2 passed, 0 failed\n")
    assert not (project / "emu-report").exists()


def test_a_failure_shows_why_and_opens_in_the_debugger(project):
    break_the_rom(project)
    assert emu_main("test", "suite.toml", "--report", "out", "--junit", "out/junit.xml") == 1
    messages = [
        failure.get("message") for failure in ElementTree.parse("out/junit.xml").iter("failure")
    ]
    assert "9 x 7 = 72" in messages[0] and "pixels differ" in messages[1]
    assert (project / "out/index.html").read_text("utf-8").count("<img") == 4
    (folder,) = project.glob("out/looks-right-*")
    assert "<debug_exit>" in (folder / "instructions.txt").read_text()
    words = ["debug", "table.rom", "--state", folder / "failure.state", "--symbols", "table.sym"]
    assert emu_process(*words, cwd=project, input="print/d word[total]").stdout == "360\n"


def test_update_writes_the_reference(project):
    break_the_rom(project)
    assert emu_main("test", "suite.toml", "-k", "looks", "--update") == 0
    assert emu_main("test", "suite.toml", "-k", "looks") == 0


def test_each_expectation_can_fail(project):
    break_the_rom(project)
    cases = {
        'text = "63"': "failed",
        'output = "PASS"': "failed",
        'until_text = "63"': "failed",
        'absent = "72"': "failed",
        'absent = "63"': "passed",
        'text = "63"\ninsert = "1:a:${NOT_SET}/b.dsk"': "skipped",
        "exit_code = 1": "failed",
        'fault = "BASIC"': "failed",
        "sound = true": "failed",
        "min_colours = 2": "passed",
        "min_colours = 3": "failed",
        "max_cycles = 1000": "failed",
        "registers = { a = 1 }": "failed",
        'memory = { "$4000" = "AC" }': "failed",
        'memory = { "$4000" = [65, 66] }': "passed",
        'screen = "missing.png"': "failed",
        'screen = { file = "table.png", ignore = [[70, 20, 20, 80]] }': "passed",
        'screen = "table.png"\npixels = 400': "passed",
        'screen = "table.png"\ntolerance = 255': "passed",
        'text = "63"\nknown_failure = "eight"': "skipped",
        'text = "72"\nknown_failure = "eight"': "failed",
        'text = "72"\noptions = { mapper = "sega" }': "error",
    }
    text = "".join(HEAD.replace('"a"', f'"{n}"') + f"{case}\n" for n, case in enumerate(cases))
    (project / "s.toml").write_text(text)
    results = pool.run_all(suites.read(project / "s.toml"), 1, project / "out", False)
    assert dict(zip(cases, (outcome.result for _, outcome in results), strict=True)) == cases


@pytest.mark.parametrize(("file", "moves"), [(DEMO, True), ("table.rom", False)])
def test_motion_is_told_from_a_still_picture(project, file, moves):
    for expected in (True, False):
        head = f"[[test]]\nname = 'a'\nfile = '{file}'\nseconds = 3\n"
        (project / "s.toml").write_text(f"{head}motion = {str(expected).lower()}")
        outcome = runner.run_test(suites.read(project / "s.toml")[0], project / "out")
        assert outcome.result == ("passed" if expected == moves else "failed")


def test_a_hang_and_a_crash_fail_alone(project, monkeypatch):
    long = (
        f"[[test]]\nname = '{{}}'\nfile = '{DEMO}'\nseconds = 1e7\nsound = true\ntimeout = {{}}\n"
    )
    (project / "s.toml").write_text(
        long.format("hangs", 0.2) + long.format("crashes", 99) + HEAD + "exit_code = 0"
    )
    give = pool._Worker.give

    def give_and_kill(worker, test):
        give(worker, test)
        if test.name == "crashes":
            worker.process.kill()

    monkeypatch.setattr(pool._Worker, "give", give_and_kill)
    results = pool.run_all(suites.read(project / "s.toml"), 1, project / "out", False)
    hung, crashed, last = (outcome for _, outcome in results)
    assert "timeout" in hung.problems[0] and "crashed" in crashed.problems[0]
    assert last.result == "passed"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "has no tests"),
        ("[test]\nname = 'a'", "has no tests"),
        (HEAD, "line 1: 'a' expects nothing"),
        (
            HEAD + "exit_code = 0\n\n" + HEAD + "txet = 'x'",
            "line 11: there is no key 'txet'; use text",
        ),
        (HEAD + "until_text = 'x'\nmotion = true", "line 6: motion needs"),
        (HEAD + "exit_code = '0'", "line 5: exit_code must be a whole number, without quotes"),
        (HEAD + "text = ''", "line 5: text must be"),
        (HEAD + "exit_code = true", "line 5: exit_code must be"),
        (HEAD + "screen = { file = 'a', fuzz = 1 }", "line 5: screen has no key 'fuzz'"),
        (HEAD + "text = 'x'\npress = 'space'", "line 6: press takes"),
        ((HEAD + "text = 'x'\n") * 2, "line 7: another test is named"),
        ("[[test]]\nname = 'a'\ntext = 'x'", "has no file"),
        ("[[tests]]\nname = 'a'", "line 1: there is no key 'tests'"),
        (HEAD + "text = ", "isn't valid TOML"),
    ],
)
def test_mistakes_are_named_with_their_line(project, capsys, text, told):
    (project / "s.toml").write_text(text)
    assert told in refusal(capsys, "test", "s.toml")


def test_a_suite_reads_the_same_however_it_was_saved(project):
    path = project / "suite.toml"
    expected = [test.keys for test in suites.read(path)]
    text = path.read_text().replace("[[test]]", "[[Test]]").replace("exit_code", "Exit-Code")
    path.write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n\r\n").encode())
    assert [test.keys for test in suites.read(path)] == expected


def test_guest_text_stays_text(project):
    hostile = "<script>]]>&\x1b[2J\x00\ufffe"
    test = suites.Test(project / "s.toml", 1, {"name": hostile})
    outcome = Outcome("failed", [hostile], text=hostile, output=hostile, instructions=hostile)
    case = ElementTree.fromstring(reports.junit(hostile, [(test, outcome)])).find(".//testcase")
    assert case.find("system-out").text.startswith("<script>]]>&\\x1b")
    assert b"<script>" not in reports.page(hostile, [(test, outcome)])
    assert "\x1b" not in reports.details(outcome)


def test_pytest_collects_suites_and_spreads_them(project, pytester, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    words = [project, "-p", "emu.testing.plugin", "-n", "2"]
    break_the_rom(project)
    result = pytester.runpytest_subprocess(*words)
    result.assert_outcomes(passed=3, failed=3)
    result.stdout.fnmatch_lines(["*word?total? is 360*"])


def test_no_break_spaces_count_only_inside_quotes(project):
    (project / "s.toml").write_text(HEAD + "# it's\n\xa0text\xa0=\xa0'a\xa0b'", "utf-8")
    assert suites.read(project / "s.toml")[0].keys["text"] == "a\xa0b"


def test_a_name_that_the_terminal_cannot_show(project):
    (project / "s.toml").write_text(HEAD.replace('"a"', '"Zoë"') + "exit_code = 0", "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert emu_process("test", "s.toml", cwd=project, **ascii_only).returncode == 0
