"""The purse learns only what is known, and whatever it learns can be taken back whole."""

import pytest

from coinbowl_vision import Disc, Kind, Purse, VisionError
from coinbowl_vision.coins import kept
from tests.vision.mint import coin, design, disc_of, teach

HEADS, TAILS = coin(1).values()
DIE = disc_of(design(7), 0).jpeg()


def names(purse):
    return [kind.name for kind in purse.kinds()]


def reopened(tmp_path):
    return Purse(tmp_path / "coins")


def test_each_stranger_starts_a_kind_of_its_own_and_its_later_looks_join_it(purse):
    teach(purse, "Wren's", coin(1))
    shown = [(10, 0), (11, 0), (10, 1), (11, 1)]
    kinds = [purse.teach(disc_of(design(seed), light), "heads").kind for seed, light in shown]
    assert kinds == ["Table coin", "Table coin 2"] * 2
    assert purse.kinds()[2] == Kind("Wren's", 3, 3, alike=False)


def test_a_coins_other_face_is_known_by_its_owner_size_and_colour(purse):
    purse.teach(Disc(disc_of(HEADS, 0).pixels, 50), "heads")
    tails = disc_of(TAILS, 1).pixels
    assert purse.other_half(Disc(tails, 51), "tails", ["table coin", "gone"]) == "Table coin"
    for disc, face in [
        (Disc(tails, 56), "tails"),
        (Disc(tails[..., ::-1], 50), "tails"),
        (Disc(tails, 50), "heads"),
    ]:
        assert purse.other_half(disc, face, ["Table coin"]) is None


def test_a_new_kind_never_takes_a_name_that_is_claimed(purse):
    purse.set_claimed(["table coin"])
    assert purse.teach(disc_of(HEADS, 0), "heads").kind == "Table coin 2"


def test_a_claimed_table_coin_stays_a_rival_to_a_kind_with_its_design(purse):
    purse.teach(disc_of(HEADS, 0), "heads")
    teach(purse, "Bram's", coin(1))
    assert purse.read(disc_of(HEADS, 9)).rivals == ()
    purse.set_claimed(["Table coin"])
    reading = purse.read(disc_of(HEADS, 9))
    assert {reading.kind, *reading.rivals} == {"Bram's", "Table coin"}


def test_another_tables_table_coin_is_another_coin(purse, tmp_path):
    other = Purse(tmp_path / "other")
    purse.teach(disc_of(HEADS, 0), "heads"), other.teach(disc_of(design(10), 0), "heads")
    for export in (other.export(), other.export(), purse.export()):
        purse.merge(export)
    assert purse.kinds() == (Kind("Table coin", 1, 0, False), Kind("Table coin 2", 1, 0, False))


def test_in_a_full_purse_the_stalest_unclaimed_stranger_makes_room(purse, monkeypatch):
    monkeypatch.setattr(kept, "MOST_KINDS", 3)
    for seed in (10, 11, 12):
        purse.teach(disc_of(design(seed), 0), "heads")
    purse.set_claimed(["Table coin"])
    purse.teach(disc_of(HEADS, 0), "heads", kind="penny", lesson="new")
    assert names(purse) == ["Table coin", "Table coin 3", "penny"]
    purse.unlearn("new")
    assert names(purse) == ["Table coin", "Table coin 2", "Table coin 3"]


def test_a_lesson_taken_back_brings_back_the_looks_that_made_room_for_it(purse, tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "MOST_LOOKS", 3)
    teach(purse, "penny", coin(1))
    before = purse.looks()
    purse.teach_all([(disc_of(HEADS, seed), "heads") for seed in (3, 4)], kind="penny", lesson="late")
    assert purse.kinds()[0].heads == 3
    reopened(tmp_path).unlearn("late")
    assert reopened(tmp_path).looks() == before


def test_a_block_that_fails_leaves_the_purse_its_file_and_its_backup_as_they_were(
    purse, tmp_path, monkeypatch
):
    monkeypatch.setattr(kept, "MOST_LOOKS", 3)
    teach(purse, "penny", coin(1)), teach(purse, "cent", coin(2), looks=1)
    purse.back_up()
    before, backup = purse.looks(), tmp_path / "coins" / "purse.backup.sqlite"
    backed_up = backup.read_bytes()
    with pytest.raises(OSError, match="journal"), purse.together():
        purse.teach(disc_of(HEADS, 3), "heads", kind="penny")
        purse.forget("cent")
        purse.swap_faces("penny")
        purse.bag.teach(DIE, "d20", 17)
        purse.back_up()
        raise OSError("the journal is full")
    for opened in (purse, reopened(tmp_path)):
        assert (opened.looks(), opened.bag.looks) == (before, ())
        assert opened.read(disc_of(HEADS, 9)).face == "heads"
    assert backup.read_bytes() == backed_up


def test_a_block_that_stands_reaches_the_backup(purse, tmp_path):
    teach(purse, "penny", coin(1), looks=1)
    purse.back_up()
    with purse.together():
        purse.rename("penny", "cent")
    (tmp_path / "coins" / "purse.sqlite").unlink()
    assert names(reopened(tmp_path)) == ["cent"]


def test_each_look_says_where_it_came_from_and_when(tmp_path):
    purse, other = Purse(tmp_path / "coins", lambda: 1e9), Purse(tmp_path / "other", lambda: 2e9)
    purse.teach(disc_of(HEADS, 0), "heads", kind="penny", origin="tipped")
    purse.teach(disc_of(HEADS, 1), "heads")
    other.merge(purse.export())
    assert [(look.origin, look.when) for look in reopened(tmp_path).looks()] == [
        ("tipped", 1e9),
        ("play", 1e9),
    ]
    assert {(look.origin, look.when) for look in other.looks()} == {("import", 2e9)}


@pytest.mark.parametrize(
    ("shown", "face", "kind", "against"),
    [
        (HEADS, "heads", None, None),
        (HEADS, "heads", "penny", None),
        (HEADS, "heads", "a new kind", None),
        (design(10), "tails", "penny", None),
        (HEADS, "tails", None, ("penny", "heads")),
        (HEADS, "tails", "PENNY", ("penny", "heads")),
        (HEADS, "tails", "a new kind", ("penny", "heads")),
        (HEADS, "heads", "cent", ("penny", "heads")),
    ],
)
def test_what_contradicts_a_known_look_is_told_with_its_picture(purse, shown, face, kind, against):
    teach(purse, "penny", coin(1), looks=1), teach(purse, "cent", coin(2), looks=1)
    found = purse.contradiction(disc_of(shown, 9), face, kind)
    assert (found and (found.kind, found.face)) == against
    assert not found or found.picture == purse.portrait(*against)


def test_a_forgotten_kind_comes_back_with_its_tag(purse, tmp_path):
    teach(purse, "penny", coin(1), looks=1)
    before = purse.looks()
    purse.forget("penny", lesson="step 4")
    teach(purse, "cent", coin(2), looks=1)
    assert names(purse) == ["cent"]
    reopened(tmp_path).unlearn("step 4")
    assert reopened(tmp_path).looks()[:2] == before


def test_an_overruled_answer_turns_a_slip_over_or_else_the_whole_kind(purse):
    teach(purse, "penny", coin(1), looks=1)
    purse.teach(disc_of(HEADS, 1), "tails", kind="penny")
    purse.overrule("penny", disc_of(HEADS, 2), "heads")
    assert purse.kinds() == (Kind("penny", 2, 1, alike=False),)
    before = purse.looks()
    purse.overrule("penny", disc_of(HEADS, 2), "tails", lesson="step 4")
    assert [purse.read(disc_of(face, 9)).face for face in (HEADS, TAILS)] == ["tails", "heads"]
    purse.unlearn("step 4")
    assert purse.looks() == before


def test_swapped_faces_are_read_the_other_way(purse, tmp_path):
    teach(purse, "penny", coin(1), looks=1), teach(purse, "cent", coin(2), looks=1)
    purse.swap_faces("Penny")
    shown = (HEADS, TAILS, coin(2)["heads"])
    assert [reopened(tmp_path).read(disc_of(face, 9)).face for face in shown] == ["tails", "heads", "heads"]


def test_one_look_can_be_turned_moved_or_dropped_and_two_halves_joined(purse):
    purse.teach(disc_of(HEADS, 0), "heads"), purse.teach(disc_of(TAILS, 0), "heads")
    heads, tails = (look.id for look in purse.looks())
    purse.turn_look("Table coin 2", tails)
    purse.join("Table coin 2", "Table coin")
    assert purse.kinds() == (Kind("Table coin", 1, 1, alike=False),)
    purse.move_look("Table coin", heads, None)
    purse.drop_look("Table coin", tails)
    assert purse.kinds() == (Kind("Table coin 2", 1, 0, alike=False),)
    with pytest.raises(VisionError, match="no longer kept"):
        purse.drop_look("Table coin 2", tails)


def test_what_is_learnt_of_dice_is_exported_backed_up_and_taken_back(purse, tmp_path):
    purse.bag.teach(DIE, "d20", 17, lesson="first")
    purse.bag.teach(DIE, "d20", 11, lesson="second")
    assert [look.face for look in purse.bag.looks] == [11]
    purse.unlearn("second")
    purse.back_up()
    (tmp_path / "coins" / "bag.sqlite").unlink()
    other = Purse(tmp_path / "other")
    other.merge(purse.export())
    for opened in (reopened(tmp_path), other):
        assert [(look.kind, look.face, look.picture) for look in opened.bag.looks] == [("d20", 17, DIE)]


@pytest.mark.parametrize(
    ("picture", "face", "words"), [(DIE, 7, "A d6 has no 7"), (DIE[:999], 6, "damaged")], ids=range(2)
)
def test_a_die_that_cannot_be_is_refused(purse, picture, face, words):
    with pytest.raises(VisionError, match=words):
        purse.bag.teach(picture, "d6", face)
