"""Every page of the phone, by name."""

from dataclasses import replace

from coinbowl.views import coins, play, sheets
from coinbowl.views.showing import Page, shown_by

PAGES = {
    "play": Page("Table", play.play),
    **{
        system.tab.page: Page(system.tab.title, shown.view, system=system)
        for system, shown in shown_by().items()
        if system.tab
    },
    "characters": Page("Characters", sheets.characters, hint="Sheets, arrows, ammunition and coins"),
    "chronicle": Page("Chronicle", hint="The story so far, with your notes"),
    "rules": Page("House rules", sheets.house_rules, "player", "What we play, and how"),
    "coins": Page("Coins", coins.coins, "player", "Teach the table a coin"),
    "camera": Page("Camera", coins.coins, "player", "What it sees, and the buzzer"),
    "campaigns": Page("Campaigns", sheets.campaigns, "player", "Start, switch or put away"),
    "display": Page("Display", play.play, hint="For a tablet or TV at the table’s end"),
    "gm": Page("GM", needs="gm", hint="Keys, time and secrets"),
    **{
        name: replace(page, needs="gm", system=system)
        for system, shown in shown_by().items()
        for name, page in shown.gm_pages.items()
    },
    "more": Page("More"),
}
