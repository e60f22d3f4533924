"""Learning, on purpose and in play, and taking it back."""

import random

import cv2
import numpy as np
import pytest

from coinbowl_vision import Kind, Purse, VisionError
from coinbowl_vision.coins import kept
from coinbowl_vision.coins.disc import FACES
from tests.vision.mint import coin, design, disc_of, teach

HEADS, TAILS = coin(1).values()


def play(purse, flips, slip=None):
    """Flip, and answer each ask truly but for the one numbered `slip`. Gives the asks and wrong reads."""
    toss, asks, wrong = random.Random(0), 0, 0
    for flip in range(flips):
        face, other = toss.sample(FACES, 2)
        disc = disc_of(coin(1)[face], flip)
        said = purse.read(disc).face
        wrong += said == other
        if said is None:
            purse.teach(disc, other if asks == slip else face)
            asks += 1
    return asks, wrong


def test_from_nothing_it_soon_stops_asking(purse):
    asks, wrong = play(purse, 30)
    assert asks <= 6
    assert wrong == 0
    assert [kind.name for kind in purse.kinds()] == [
        "Table coin",
        "Table coin 2",
    ]  # nothing says that they are one


@pytest.mark.parametrize("slip", [0, 1])
def test_one_slip_among_the_first_answers_gives_no_wrong_read(purse, slip):
    asks, wrong = play(purse, 30, slip)
    assert wrong == 0
    assert asks <= 10


def test_a_slip_against_what_is_well_known_is_named_and_does_no_harm(purse):
    teach(purse, "penny", coin(1))
    assert "contradicts what is known of “penny”" in purse.teach(disc_of(HEADS, 10), "tails").warning
    assert purse.read(disc_of(HEADS, 11)).face == "heads"


def test_photos_taught_as_the_other_face_are_named(purse):
    teach(purse, "penny", coin(1))
    lesson = purse.teach(disc_of(HEADS, 10), "tails", kind="other")
    assert "looks just like the heads of “penny”" in lesson.warning


def test_a_lesson_in_play_joins_the_kind_that_it_matches(purse):
    teach(purse, "penny", coin(1))
    lesson = purse.teach(disc_of(HEADS, 10), "heads")
    assert (lesson.kind, lesson.warning) == ("penny", None)


def test_a_lesson_can_be_taken_back_after_a_restart(purse, tmp_path):
    teach(purse, "penny", coin(1))
    purse.teach(disc_of(design(9), 0), "tails", lesson="step 7")
    assert purse.read(disc_of(design(9), 1)).face == "tails"
    purse = Purse(tmp_path / "coins")
    purse.unlearn("")
    purse.unlearn("step 7")
    assert purse.read(disc_of(design(9), 1)).face is None
    assert Purse(tmp_path / "coins").kinds() == (Kind("penny", 3, 3, alike=False),)


def test_a_view_that_was_wrong_has_its_faces_exchanged_and_no_other_has(purse, tmp_path):
    teach(purse, "certain", coin(2), looks=1)
    purse.teach_all([(disc_of(HEADS, 0), "tails"), (disc_of(TAILS, 0), "heads")], kind="penny", view="below")
    purse.teach(disc_of(HEADS, 1), "heads", kind="penny", view="older")
    purse.change_view("below", "above", swap=True)
    purse.change_view("older", "moved", swap=False)
    purse.change_view("", "all", swap=True)
    for opened in (purse, Purse(tmp_path / "coins")):
        assert opened.views() == {"above", "moved"}
        faces = (HEADS, TAILS, *coin(2).values())
        assert [opened.read(disc_of(face, 100)).face for face in faces] == [*FACES, *FACES]


def test_a_look_from_another_table_has_no_view(purse, tmp_path):
    purse.teach(disc_of(HEADS, 0), "heads", view="below")
    other = Purse(tmp_path / "other")
    other.merge(purse.export())
    assert (other.kinds(), other.views()) == (purse.kinds(), set())


def test_looks_are_bounded_and_a_rare_design_is_not_crowded_out(purse):
    teach(purse, "euro", {"heads": design(9), "tails": TAILS}, looks=1)
    purse.teach_all([(disc_of(HEADS, seed), "heads") for seed in range(20)], kind="euro")
    assert purse.kinds()[0].heads == 16
    assert purse.read(disc_of(design(9), 1)).face == "heads"


def test_kinds_are_bounded(purse, monkeypatch):
    monkeypatch.setattr(kept, "MOST_KINDS", 1)
    teach(purse, "one", coin(1), looks=1)
    with pytest.raises(VisionError, match="forget one first"):
        teach(purse, "two", coin(2), looks=1)
    assert [kind.name for kind in purse.kinds()] == ["one"]


def test_a_look_keeps_nothing_of_the_room(purse):
    teach(purse, "penny", coin(1), looks=1)
    look = cv2.imdecode(np.frombuffer(purse.portrait("penny", "heads"), np.uint8), cv2.IMREAD_GRAYSCALE)
    assert look[:16, :16].max() == 0
    assert look[80, 80] > 0
    assert purse.portrait("shilling", "heads") is None


def test_renaming_and_forgetting_last(purse, tmp_path):
    teach(purse, "one", coin(1), looks=1), teach(purse, "two", coin(2), looks=1)
    purse.rename("one", " Kč 10 ")
    purse.forget("two")
    purse = Purse(tmp_path / "coins")
    assert purse.read(disc_of(HEADS, 5)).kind == "Kč 10"
    assert purse.read(disc_of(coin(2)["heads"], 5)).face is None


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("three", "x", "No coin is called"),
        ("one", "two", "already"),
        ("one", " ", "1 to 40"),
        ("one", "x" * 41, "1 to 40"),
    ],
)
def test_a_bad_name_is_refused(purse, old, new, words):
    teach(purse, "one", coin(1), looks=1), teach(purse, "two", coin(2), looks=1)
    with pytest.raises(VisionError, match=words):
        purse.rename(old, new)
    assert [kind.name for kind in purse.kinds()] == ["one", "two"]


def test_an_export_teaches_another_table_once(purse, taught):
    purse.merge(taught.export())
    purse.merge(taught.export())
    assert purse.kinds() == taught.kinds()


@pytest.mark.parametrize(
    ("export", "words"),
    [
        (b"", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"format": 1, "looks": [{"kind": "x", "face": "heads", "picture": "AAAA"}]}', "damaged"),
        (b'{"format": 2}', "newer"),
        (b" " * 33_000_000, "more than 32 MB"),
    ],
    ids=range(5),
)
def test_a_bad_export_is_refused_and_changes_nothing(purse, export, words):
    with pytest.raises(VisionError, match=words):
        purse.merge(export)
    assert purse.kinds() == ()
