"""Writes docs/compatibility.md: python -m tests.suites.compatibility

Each program of the corpus is a row of programs.tsv. Its tests are in its machine's suite, named
"PROGRAM VERDICT", with a note of what a look at the picture showed. A row's remark follows the
note, or stands in place of a test.
"""

import csv
from collections import Counter
from pathlib import Path

from emu.testing import suites
from machines import registry

FOLDER = Path(__file__).parent
PAGE = FOLDER.parents[1] / "docs/compatibility.md"
VERDICTS = {
    "plays": "Scripted keys get into the game, or a demo runs as far as the row says",
    "works": "A tool, system or test does the job that the row names",
    "starts": "It reaches its first screens; the suite tries no more",
    "fails": "It goes wrong as the row says",
}
SIGNS = {
    "text": "text",
    "until_text": "text",
    "output": "text",
    "screen_sha256": "exact picture",
    "min_colours": "colours",
    "motion": "motion",
    "sound": "sound",
    "memory": "memory",
    "exit_code": "exit code",
    "fault": "message",
}
INTRODUCTION = """\
# Compatibility

Other people's programs, each run headless by a test in [`tests/suites/`](../tests/suites). They
run on the built-in firmware, with no options but those shown. A model looked at each test's last
picture and wrote its row; the test holds only the signs under "Checked", for the emulated time
given there. No game was played to its end.

| Result | Meaning |
|---|---|
"""
METHOD = """\
## Running the suites

The programs aren't ours, so none is in this repository.
[`programs.tsv`](../tests/suites/programs.tsv) gives each one's repository, commit and path. Save
them in one folder as `MACHINE/NAME.EXT`, with the extension in lower case. `kcmunchkin` needs its
whole repository, as `amiga/kcmunchkin-files`.

```
export EMU_CORPUS=~/corpus
emu test tests/suites/msx.toml            # or pytest tests/suites, which skips missing files
python -m tests.suites.compatibility      # writes this page
```

Checks that need Python, such as comparisons with other emulators and longer games, are in
`tests/machines/`.
"""


def programs(machine):
    with (FOLDER / "programs.tsv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["machine"] == machine]


def results(machine):
    """Each program's verdicts, with their tests."""
    found = {program["name"]: [] for program in programs(machine)}
    for test in suites.read(FOLDER / f"{machine}.toml"):
        name, verdict = test.name.split()
        assert name in found and verdict in VERDICTS, f"{test.name!r} isn't PROGRAM VERDICT"
        found[name].append((verdict, test))
    return found


def _cells(verdict, test, remark):
    keys = test.keys
    words = [f"--program {keys['program']}"] if "program" in keys else []
    options = keys.get("options", {})
    words += [f"--set {key}={options[key]}" for key in options if key != "firmware"]
    note = keys["note"] + (f" (`{' '.join(words)}`)" if words else "")
    note += f". {remark}" if remark else ""
    signs = dict.fromkeys(sign for key, sign in SIGNS.items() if key in keys)
    bound = "up to " * ("until_text" in keys or "exit_code" in keys)
    return verdict, note, f"{', '.join(signs)}; {bound}{keys['seconds']:,g} s"


def _section(machine):
    found = results(machine)
    yield f"## {registry.model(machine).title}\n"
    yield "| Program | Source | Result | What happens | Checked |\n|---|---|---|---|---|"
    for program in programs(machine):
        name, repository = program["name"], program["repository"]
        rows = [_cells(*result, program["remark"]) for result in found[name]]
        assert rows or program["remark"], f"{name} has neither a test nor a remark"
        for cells in rows or [("", program["remark"], "")]:
            source = f"[{repository}](https://github.com/{repository})"
            yield f"| {' | '.join((name, source, *cells))} |"
    yield ""


def _totals():
    """A program with several tests counts once, by the first."""
    yield f"| Machine | {' | '.join(VERDICTS)} | no test of its own |"
    yield "|---" * (len(VERDICTS) + 2) + "|"
    for machine in registry.NAMES:
        counts = Counter(tests[0][0] if tests else None for tests in results(machine).values())
        cells = [registry.model(machine).title, *(counts[key] for key in (*VERDICTS, None))]
        yield f"| {' | '.join(map(str, cells))} |"
    yield ""


def page():
    lines = [*(f"| {verdict} | {meaning} |" for verdict, meaning in VERDICTS.items()), ""]
    lines += _totals()
    for machine in registry.NAMES:
        lines += _section(machine)
    return INTRODUCTION + "\n".join([*lines, METHOD])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
