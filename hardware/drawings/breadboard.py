"""The breadboard, hole by hole, with the light, the buzzer and the ring on their wires."""

from coinbowl.storage.settings import Settings
from hardware import circuit
from hardware.circuit import LEADS, RAIL, Part
from hardware.drawings.svg import COLOURS, FAINT, INK, Point, Sheet

LEFT, TOP, PITCH, COLUMNS = 60, 110, 25, 30
ROWS = {row: TOP + PITCH * (n + 2 * (n > 4)) for n, row in enumerate("abcdefghij")}
RAIL_Y = ROWS["j"] + 3 * PITCH
BELOW = RAIL_Y + 70


def _x(column: int) -> float:
    return LEFT + PITCH * (column - 1)


def _place(hole: str) -> Point:
    return _x(int(hole[1:])), ROWS[hole[0]]


def draw(settings: Settings) -> str:
    sheet = Sheet(900, 690, "The breadboard, with the light, the buzzer and the ring’s driver")
    _board(sheet)
    for feed in circuit.feeds(settings):
        x, y = _place(feed.hole)
        aside = x + PITCH / 2  # clear of the column's number
        _wire(sheet, feed.name, (x, y), (aside, y - 10), (aside, 52))
        sheet.text((aside, 20), feed.name, colour=COLOURS[feed.name])
        sheet.text((aside, 38), f"pin {feed.pin}", colour=COLOURS[feed.name])
    _wire(sheet, "ground", (_x(29), RAIL_Y), (_x(29), BELOW))
    sheet.text((_x(29) + 8, BELOW - 6), f"pin {circuit.RAIL_GROUND}, ground", "start")
    for part in circuit.PARTS:
        _part(sheet, part)
    _light(sheet)
    _buzzer(sheet)
    _ring(sheet)
    return str(sheet)


def _board(sheet: Sheet) -> None:
    sheet.box((20, TOP - 40), (_x(COLUMNS) + 10, RAIL_Y - TOP + 70), "#f6f3ea", FAINT)
    sheet.box((21, ROWS["e"] + 32), (_x(COLUMNS) + 8, 11), "#e2ddcd", "none")
    sheet.line((LEFT - 10, RAIL_Y + 14), (_x(COLUMNS) + 10, RAIL_Y + 14), colour=COLOURS["blue"])
    sheet.text((36, RAIL_Y), "−", size=18)
    for row, y in ROWS.items():
        sheet.text((36, y), row)
    for column in range(1, COLUMNS + 1):
        sheet.text((_x(column), TOP - 22), str(column), size=11)
        for y in [*ROWS.values(), RAIL_Y]:
            sheet.dot((_x(column), y), 3, "#b9b4a5")


def _wire(sheet: Sheet, kind: str, *points: Point) -> None:
    """It is plugged in at its first point."""
    sheet.line(*points, colour=COLOURS[kind], width=3)
    sheet.dot(points[0], 6, COLOURS[kind])


def _part(sheet: Sheet, part: Part) -> None:
    x, y = _place(part.legs[0])
    legs = [(x, RAIL_Y) if leg == RAIL else _place(leg) for leg in part.legs]
    if part.kind == "mosfet":
        sheet.box((x - 14, y - 30), (2 * PITCH + 28, 42), "#d9d9d9")
        for (leg, _), letter in zip(legs, "GDS", strict=True):
            sheet.text((leg, y - 17), letter)
        sheet.box((x + 70, y - 32), (104, 54), "white", FAINT)
        for line, words in enumerate([f"{part.name}: its", "printed side", "faces row j"]):
            sheet.text((x + 76, y - 21 + 16 * line), words, "start", size=12)
    else:
        sheet.line(*legs, width=3 if part.kind == "link" else 2)
    if part.kind == "resistor":
        middle = (y + legs[1][1]) / 2
        sheet.box((x - 7, middle - 19), (14, 38), "#e3c08a")
        if RAIL in part.legs:
            sheet.text((x - 12, middle), part.name, "end")
        else:
            sheet.text((x + 12, middle), part.name, "start")
    for leg in legs:
        sheet.dot(leg, 5, INK)


def _light(sheet: Sheet) -> None:
    """Its legs are drawn in their usual order."""
    for n, name in enumerate(["red", "−", "green", "blue"]):
        hole, leg = LEADS[f"light {name}"], 116 + 22 * n
        if hole == RAIL:
            _wire(sheet, "ground", (_x(4), RAIL_Y), (_x(4), BELOW - 25), (leg, BELOW + 10))
        else:
            x, y = _place(hole)
            aside = x + PITCH / 2  # past the rail's holes, not into one
            _wire(sheet, name, (x, y), (aside, y + 25), (aside, BELOW - 25), (leg, BELOW + 10))
        sheet.line((leg, BELOW + 10), (leg, BELOW + 70), colour=FAINT)
    sheet.dot((149, BELOW + 102), 40, "#fffbe0", INK)
    sheet.box((103, BELOW + 66), (92, 16), "#fffbe0")
    sheet.text((149, BELOW + 106), "light")
    sheet.text((205, BELOW + 45), "red, −, green, blue:", "start")
    sheet.text((205, BELOW + 63), "the longest leg is −", "start")


def _buzzer(sheet: Sheet) -> None:
    x, y = _place(LEADS["buzzer +"])
    aside = x + PITCH / 2
    _wire(sheet, "buzzer", (x, y), (aside, y + 25), (aside, BELOW))
    _wire(sheet, "ground", (x + 2 * PITCH, RAIL_Y), (x + 2 * PITCH, BELOW))
    sheet.dot((aside + 19, BELOW + 12), 35, "#d9d9d9", INK)
    sheet.text((aside + 5, BELOW - 3), "+", size=16)
    sheet.text((aside + 19, BELOW + 18), "buzzer")


def _ring(sheet: Sheet) -> None:
    x, y = _place(LEADS["ring −"])
    aside = x + PITCH / 2
    _wire(sheet, "ring", (x, y), (aside, y + 25), (aside, BELOW + 65), (aside - 40, BELOW + 65))
    sheet.line((aside - 40, BELOW + 95), (_x(29), BELOW + 95), colour=COLOURS["power"], width=3)
    sheet.text((_x(29) + 8, BELOW + 95), f"pin {circuit.FIVE_VOLTS}, 5 V", "start", COLOURS["power"])
    sheet.box((aside - 200, BELOW + 52), (160, 56), "#ffe98a")
    sheet.text((aside - 132, BELOW + 80), "ring (LED strip)")
    sheet.text((aside - 52, BELOW + 65), "−", size=16)
    sheet.text((aside - 52, BELOW + 95), "+", size=16)
