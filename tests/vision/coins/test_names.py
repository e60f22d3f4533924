"""One rule for every name: the game's and the purse's, which cannot import each other."""

import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from coinbowl.cli import main
from coinbowl.rules.fields import same_name, tidy
from coinbowl.rules.questions import Refused
from coinbowl_vision import Purse, VisionError
from coinbowl_vision.coins.names import folded, tidy_name
from tests.vision.coins.test_store import STORED
from tests.vision.mint import coin, teach

FAMILY, PERSIAN = "\U0001f468\u200d\U0001f469\u200d\U0001f467", "\u0645\u06cc\u200c\u0631\u0648\u062f"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
NAMES = {
    "  Ten \t crowns\n": "Ten crowns",
    "Kc\u030c": "Kč",
    "Wren\u202enerw": "Wrennerw",
    "\u2067Li\u200bon\u2069\U000e0041": "Lion",
    **{name: name for name in (FAMILY, PERSIAN, WALES, "\u2764\ufe0f", "\U0001fae9")},
    **dict.fromkeys(["\x1b[31mRed", "a\x9b", "two\nlines", "two\u2028lines", "a\rb", "a\0"]),
    **dict.fromkeys(["", " ", "\u200b", "\u200d\u200c", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u202e"]),
}
AWKWARD = st.text(st.sampled_from(sorted({*"".join(NAMES), *"ßSİé"})) | st.characters(), max_size=12)


def by_both(name):
    results = []
    for rule in (tidy, tidy_name):
        try:
            results.append(rule(name))
        except (Refused, VisionError):
            results.append(None)
    return results


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_name_is_tidied_or_refused(name):
    assert by_both(name) == [NAMES[name]] * 2


@settings(max_examples=300, derandomize=True, deadline=None)
@given(AWKWARD, AWKWARD)
def test_the_game_and_the_purse_agree_on_any_name(name, other):
    games, purses = by_both(name)
    assert games == purses
    for second in (other, name.upper(), name + other[:1]):
        assert same_name(name, second) == (folded(name) == folded(second))
    assert games is None or by_both(games) == [games, games]


def test_every_spelling_of_a_name_is_one_kind(purse):
    for name in ("Écu", "e\u0301cu", "ÉCU\u200d", " écu\u202c"):
        assert teach(purse, name, coin(1), looks=1)[0].kind == "Écu"
    purse.merge(purse.export().replace("Écu".encode(), "e\u0301CU".encode()))
    assert [kind.name for kind in purse.kinds()] == ["Écu"]
    with pytest.raises(VisionError, match="control characters"):
        purse.rename("écu", "\x1b[2J")


def test_a_name_from_before_the_rule_opens_prints_safely_and_can_be_changed(tmp_path):
    (file := tmp_path / "coins" / "purse.sqlite").parent.mkdir()
    file.write_bytes((STORED / "format-1" / "purse.sqlite").read_bytes())
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE looks SET kind = ?", ["\x1b[31mRed\n\u202e"])
    shown = CliRunner().invoke(main, ["coins", "--data", tmp_path], color=True).stdout
    assert r"\x1b[31mRed\n\u202e" in shown
    purse = Purse(file.parent)
    assert purse.export()
    purse.rename(r"\x1b[31mRed\n\u202e", "Red")
    assert [kind.name for kind in purse.kinds()] == ["Red"]
