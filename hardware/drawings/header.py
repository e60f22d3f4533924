"""The Pi's header, with what goes on each pin."""

from coinbowl.storage.settings import Settings
from hardware import circuit
from hardware.drawings.svg import COLOURS, FAINT, Sheet

MIDDLE, TOP, PITCH = 330, 92, 27


def draw(settings: Settings) -> str:
    uses = {
        circuit.FIVE_VOLTS: ("5 V: the ring’s + wire", "power"),
        circuit.RAIL_GROUND: (f"ground: breadboard {circuit.RAIL}", "ground"),
    }
    for feed in circuit.feeds(settings):
        uses[feed.pin] = f"{feed.name}: breadboard {feed.hole}", feed.name
    for button in circuit.buttons(settings):
        uses[button.pin] = f"{button.name.upper()} button", "button"
        uses[button.ground] = f"ground: {button.name.upper()} button", "ground"

    sheet = Sheet(660, 700, "The Pi’s 40-pin header, with what goes on each pin")
    sheet.text((MIDDLE, 22), "The Pi from above, with its header along the right-hand edge", size=15)
    sheet.text((MIDDLE, 56), "↑ the end with the memory card")
    sheet.text((MIDDLE, 650), "↓ the end with the USB sockets")
    sheet.text((MIDDLE, 678), "Odd pins are the inner row. Even pins run along the board’s edge.")
    sheet.box((MIDDLE - 32, TOP - 17), (64, 19 * PITCH + 34), "#e9f2e9")
    for number, label in circuit.HEADER.items():
        side = -1 if number % 2 else 1
        x, y = MIDDLE + 15 * side, TOP + (number - 1) // 2 * PITCH
        anchor = "end" if side < 0 else "start"
        if number in uses:
            words, kind = uses[number]
            sheet.line((x, y), (x + 92 * side, y), colour=COLOURS[kind], width=3)
            sheet.text((x + 100 * side, y), words, anchor, COLOURS[kind])
            sheet.dot((x, y), 12, COLOURS[kind])
            sheet.text((x, y), str(number), colour="white", size=12)
            sheet.text((x + 25 * side, y - 9), label, anchor, "#555555", 10)
        else:
            sheet.dot((x, y), 11, "white", FAINT)
            sheet.text((x, y), str(number), colour=FAINT, size=11)
    return str(sheet)
