"""The kitchen build, cut through its middle, and its three buttons."""

from coinbowl.storage.settings import Settings
from hardware import circuit
from hardware.drawings.svg import COLOURS, FAINT, Sheet

CARD = "#a9793f"


def draw(settings: Settings) -> str:
    sheet = Sheet(820, 560, "The kitchen build: a glass dish over a hole in a box, with the camera below")
    sheet.line((140, 130), (250, 330), (360, 130), colour="none", fill="#fff7cf")
    sheet.text((250, 215), "view", colour="#6b5d00")
    sheet.line((140, 135), (30, 135), (30, 370), (470, 370), (470, 135), (360, 135), colour=CARD, width=6)
    sheet.line((105, 30), (130, 128), (370, 128), (395, 30), colour="#62b4e0", width=7)
    sheet.box((190, 118), (48, 6), "#d4a017")
    sheet.text((214, 103), "coin")
    for x, inward in [(78, 1), (422, -1)]:
        sheet.line((x + 18 * inward, 14), (x + 18 * inward, 130), width=4)
        sheet.line((x, 140), (x, 200), colour=CARD, width=5)
        sheet.box((x + 7 * inward - 4, 174), (8, 20), "#ffd21f")
        sheet.line((x + 20 * inward, 166), (x + 20 * inward, 202), colour=FAINT)
    sheet.box((238, 330), (24, 14), "#333333")
    sheet.box((222, 344), (56, 23), "#2f7d3b")
    for y, start, words in [
        (22, 408, "collar of black paper"),
        (70, 390, "glass dish with a flat, clear bottom"),
        (135, 476, "hole, nearly as wide as the dish’s bottom"),
        (184, 428, "ring: strip and baking paper on a card hoop"),
        (270, 476, "box, black inside"),
        (354, 284, "camera, under the middle of the hole"),
    ]:
        sheet.line((start, y), (495, y), colour=FAINT, width=1)
        sheet.text((502, y), words, "start")

    sheet.text((30, 408), "Each button joins two pins of the Pi’s header, either way round.", "start")
    wired = [button for button in circuit.buttons(settings) if button.name in circuit.KITCHEN_BUTTONS]
    for n, button in enumerate(wired):
        y = 448 + 42 * n
        sheet.text((88, y), f"pin {button.pin}", "end", COLOURS["button"])
        sheet.line((96, y), (210, y), colour=COLOURS["button"], width=3)
        sheet.line((290, y), (404, y), width=3)
        sheet.box((210, y - 15), (80, 30), "#f3d9d9")
        sheet.text((250, y), button.name.upper())
        sheet.text((412, y), f"pin {button.ground}, ground", "start")
    return str(sheet)
