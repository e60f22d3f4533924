"""Every page of the phone, by name."""

from collections.abc import Collection
from dataclasses import replace

from coinbowl.views import camera, chat, coins, display, play, sheets, throws
from coinbowl.views.showing import Page, shown_by

PAGES = {
    "play": Page("Table", play.play, "guest"),
    **{
        system.tab.page: Page(system.tab.title, shown.view, system=system)
        for system, shown in shown_by().items()
        if system.tab
    },
    "characters": Page("Characters", sheets.characters, hint="Sheets, arrows, ammunition and coins"),
    "chronicle": Page("Chronicle", hint="The story so far, with your notes"),
    "recap": Page("Recap", hint="The evening in a picture, for the group’s chat", shared=True),
    "rules": Page("House rules", sheets.house_rules, hint="What we play, and how"),
    "throws": Page("Recent throws", throws.throws, hint="What landed, what became of it, and why"),
    "coins": Page("Coins", coins.coins, hint="Teach a coin, say whose it is, and mend what was learnt"),
    "report": Page("Report", needs="gm", hint="Save what the camera saw, when it has misread"),
    "camera": Page("Camera", camera.camera, hint="Choose one, and see what it sees"),
    "send": Page("This camera", camera.camera, shared=True),
    "campaigns": Page("Campaigns", sheets.campaigns, hint="Start, switch or put away"),
    "display": Page(
        "Display", display.display, "guest", "For a tablet or TV at the table’s end", shared=True
    ),
    "overlay": Page("Overlay", display.display, "guest", "A see-through Display, for streaming", shared=True),
    "keyboard": Page("Keyboard", hint="Keys, a key pad or a clicker as the buttons"),
    "gm": Page("GM", chat.chat, "gm", "Keys, time, secrets and the group’s chat"),
    **{
        name: replace(page, needs="gm", system=system)
        for system, shown in shown_by().items()
        for name, page in shown.gm_pages.items()
    },
    "more": Page("More"),
}


def tabs_of(systems: Collection[str]) -> list[str]:
    return [system.tab.page for system in shown_by() if system.tab and system.name in systems]
