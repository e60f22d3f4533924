"""The chronicle as a file. In each format, what players typed stays text."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice

import msgspec

from coinbowl.views.chronicle import Line, date_of

WARNING = "This is the GM’s copy. It holds secrets, so keep it from the players."


def batched(text: Iterator[str]) -> Iterator[str]:
    while batch := "".join(islice(text, 500)):
        yield batch


def _dice(line: Line) -> str:
    return "; ".join(
        f"{roll.label}: {', '.join(f'd{sides} {face}' for sides, face in roll.dice)}" for roll in line.rolls
    )


def _plain(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]#|~!$]|^[-+=]|(?<=\d)[.)](?= .)", r"\\\g<0>", text)
    return html.escape(escaped, quote=False)


def as_markdown(campaign: str, lines: Iterable[Line], secrets: bool) -> Iterator[str]:
    yield f"# {_plain(campaign)}\n"
    if secrets:
        yield f"\n> {WARNING}\n"
    evening = 0
    for (number, combat), part in groupby(lines, lambda line: (line.evening, line.combat)):
        for place, line in enumerate(part):
            if place == 0:
                if number != evening:
                    yield f"\n## Evening {number}: {date_of(line.time)}\n"
                yield f"\n### Combat {combat}\n\n" if combat else "\n---\n\n" if number == evening else "\n"
                evening = number
            dice = f" ({_plain(_dice(line))})" if line.rolls else ""
            note, faces = "**Note:** " if line.note else "", f" ({line.faces})" if line.faces else ""
            yield f"- {note}{_plain(line.text)}{faces}{dice}\n"


def _cell(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _row(*cells: object) -> str:
    row = io.StringIO()
    # Quoting every cell keeps it whole in a spreadsheet that also splits on semicolons.
    csv.writer(row, quoting=csv.QUOTE_ALL).writerow(cells)
    return row.getvalue()


def as_csv(campaign: str, lines: Iterable[Line], secrets: bool) -> Iterator[str]:
    # Without the byte-order mark, Excel misreads accents.
    yield "\ufeff" + _row("step", "time", "evening", "combat", "kind", "text", "dice", "faces")
    for line in lines:
        kind = "note" if line.note else "play"
        text, dice = _cell(line.text), _cell(_dice(line))
        yield _row(line.step, line.time, line.evening, line.combat, kind, text, dice, line.faces)


def as_json(campaign: str, lines: Iterable[Line], secrets: bool) -> Iterator[str]:
    name, flag = (msgspec.json.encode(value).decode() for value in (campaign, secrets))
    yield f'{{"campaign": {name}, "secrets": {flag}, "lines": ['
    for place, line in enumerate(lines):
        yield f"{',' if place else ''}\n{msgspec.json.encode(line).decode()}"
    yield "\n]}\n"


FORMATS: dict[str, tuple[str, Callable[[str, Iterable[Line], bool], Iterator[str]]]] = {
    "md": ("text/markdown", as_markdown),
    "csv": ("text/csv", as_csv),
    "json": ("application/json", as_json),
}
