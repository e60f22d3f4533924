import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinbowl.chat.markup import LONGEST_MESSAGE, as_lines, length
from tests.chat.discord import Posted
from tests.chat.passing import fight, let_pass

TRICKS = [
    *("@everyone", "@here", "<@80351110224678912>", "<@&165511591545143296>", "<#1>", "</cmd:1>", "<t:0:R>"),
    *("**Wren**", "_Wren_", "~~Wren~~", "||Wren||", "`Wren`", "```", "Wren\\", "\\*Wren\\*", ":skull:"),
    *("# Wren", "-# Wren", "> Wren", ">>> Wren", "- Wren", "1. Wren"),
    *("[Wren](https://x.test)", "https://x.test/a_b", "discord.gg/abc"),
]


@pytest.mark.parametrize("trick", TRICKS)
def test_a_name_or_a_note_stays_text(linked, discord, trick):
    table = linked({trick: 12}, rolls=True)
    fight(table)
    let_pass(table)
    table.do("undo")
    let_pass(table)
    assert len(discord.posted) == 2
    for message in discord.posted:
        assert trick in message.shown
        assert (message.markup, message.pings) == ([], [])
        assert message.payload["allowed_mentions"] == {"parse": []}
        assert "@everyone" not in message.content and "@here" not in message.content


@pytest.mark.parametrize(
    "trick", [trick for trick in TRICKS if trick not in ("@everyone", "@here", "Wren\\")]
)
def test_the_stand_in_would_notice(trick):
    raw = Posted({"content": trick}, {}, {})
    assert raw.markup or raw.shown != trick


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*TRICKS, " ", "\n", "\r", "1", ".", "🎲", "é"])).map("".join))
def test_any_text_is_shown_letter_for_letter(text):
    message = Posted({"content": "\n".join(as_lines(text))}, {}, {})
    assert message.markup == []
    assert "".join(message.shown.split()) == "".join(text.split())


@pytest.mark.parametrize("letter", "a*@🎲")
def test_the_longest_note_is_cut_into_lines_that_fit(letter):
    lines = as_lines(letter * 2000)
    assert max(map(length, lines)) <= LONGEST_MESSAGE
    assert "".join(lines).count(letter) == 2000
