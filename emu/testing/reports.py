"""Outcomes for the terminal, as JUnit XML, and as one HTML page. Guest text stays text in each."""

import base64
import html
from collections import Counter
from xml.etree import ElementTree

from emu.messages import printable
from emu.testing.outcomes import Outcome
from emu.testing.suites import Test

Results = list[tuple[Test, Outcome]]

JUNIT_TAGS = {"failed": "failure", "error": "error", "skipped": "skipped"}
STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
section { border-left: 4px solid #d33; margin: 2rem 0; padding-left: 1rem }
h1, h2 { margin-bottom: .3rem; overflow-wrap: anywhere }
.pictures { display: flex; flex-wrap: wrap; gap: 1rem }
figure { margin: 0; flex: 0 1 22rem }
img { width: 100%; aspect-ratio: 4 / 3; image-rendering: pixelated }
pre { background: #8882; padding: .6rem; overflow-x: auto; font-size: .85rem }
table { border-collapse: collapse; width: 100% }
td, th { text-align: left; padding: .2rem 1rem .2rem 0; border-bottom: 1px solid #8884 }
.passed { color: #2a8a3e } .failed, .error { color: #d33 } .skipped { color: #888 }
"""


def _plain(text: str) -> str:
    return printable(text, keep="\n\t")


def summary(results: Results) -> str:
    counts = Counter(outcome.result for _, outcome in results)
    line = f"{counts['passed']} passed, {counts['failed'] + counts['error']} failed"
    return line + f", {counts['skipped']} skipped" * bool(counts["skipped"])


def details(outcome: Outcome) -> str:
    lines = list(outcome.problems)
    if outcome.command:
        lines += [
            f"screenshot: {outcome.pictures['actual']}",
            f"to look into it: {outcome.command}",
        ]
    return "\n".join(map(printable, lines))


def junit(name: str, results: Results) -> bytes:
    counts = Counter(outcome.result for _, outcome in results)
    totals = {
        "tests": str(len(results)),
        "failures": str(counts["failed"]),
        "errors": str(counts["error"]),
        "skipped": str(counts["skipped"]),
        "time": f"{sum(outcome.host_seconds for _, outcome in results):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, name=printable(name))
    for test, outcome in results:
        names = {"name": printable(test.name), "classname": printable(test.suite.stem)}
        case = ElementTree.SubElement(suite, "testcase", names, time=f"{outcome.host_seconds:.3f}")
        if tag := JUNIT_TAGS.get(outcome.result):
            element = ElementTree.SubElement(case, tag, message=printable(outcome.problems[0]))
            element.text = _plain(f"{details(outcome)}\n\n{outcome.instructions}".strip())
        if outcome.output:
            ElementTree.SubElement(case, "system-out").text = _plain(outcome.output)
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document


def _escaped(text: str) -> str:
    return html.escape(_plain(text))


def _failure_section(number: int, test: Test, outcome: Outcome) -> str:
    problems = "".join(f"<li>{_escaped(problem)}</li>" for problem in outcome.problems)
    figures = "".join(
        f'<figure><img alt="{name}" src="data:image/png;base64,'
        f'{base64.b64encode(path.read_bytes()).decode()}"><figcaption>{name}</figcaption></figure>'
        for name, path in outcome.pictures.items()
    )
    texts = {"Text on screen": outcome.text, "Output": outcome.output}
    texts |= {"Last instructions": outcome.instructions}
    folded = "".join(
        f"<details><summary>{title}</summary><pre>{_escaped(text)}</pre></details>"
        for title, text in texts.items()
        if text.strip()
    )
    command = f"<pre>{_escaped(outcome.command)}</pre>" if outcome.command else ""
    return (
        f'<section id="t{number}"><h2>{_escaped(test.name)}</h2><ul>{problems}</ul>'
        f'<div class="pictures">{figures}</div>{folded}{command}</section>'
    )


def page(name: str, results: Results) -> bytes:
    sections, rows = [], []
    for number, (test, outcome) in enumerate(results):
        label = _escaped(test.name)
        if outcome.result in ("failed", "error"):
            sections.append(_failure_section(number, test, outcome))
            label = f'<a href="#t{number}">{label}</a>'
        note = outcome.problems[0] if outcome.result == "skipped" else test.keys.get("note", "")
        rows.append(
            f'<tr><td>{label}</td><td class="{outcome.result}">{outcome.result}</td>'
            f"<td>{outcome.host_seconds:.2f} s</td><td>{_escaped(note)}</td></tr>"
        )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{_escaped(name)}: {summary(results)}</title><style>{STYLE}</style>"
        f"<h1>{_escaped(name)}</h1><p>{summary(results)}</p>{''.join(sections)}"
        f"<table><tr><th>Test</th><th>Result</th><th>Time</th><th>Note</th></tr>{''.join(rows)}</table>"
        "</html>\n"
    ).encode()
