"""Learning in play, teaching on purpose, and counting."""

from coinbowl.views.chores import chore_view
from coinbowl.views.frame import frame
from coinbowl_vision import Floor
from tests.sitting import disc_showing


def looks(table):
    """As the camera sees them: of heads, and of tails."""
    return [(kind.heads, kind.tails) for kind in table.snapshot.kinds]


def ask(table, truly, seed=0):
    table.do("shoot")
    table.land("?", truly=truly, seed=seed)


def test_a_named_face_teaches_the_other_side_of_the_mount_and_survives_a_restart(table):
    ask(table, "heads")
    table.flip("H")
    ask(table, "tails")
    table.flip("T")
    table.restart()
    assert looks(table) == [(0, 1), (1, 0)]
    assert table.service.purse.read(disc_showing("tails", seed=1)).face == "tails"


def test_undo_takes_the_lesson_back_and_the_right_answer_teaches_anew(table):
    ask(table, "heads")
    table.flip("T")
    table.do("undo")
    assert looks(table) == []
    table.flip("H")
    assert looks(table) == [(0, 1)]


def test_a_correction_replaces_what_was_wrongly_learnt(table):
    ask(table, "heads")
    table.flip("T")
    table.do("correct", result="heads")
    assert looks(table) == [(0, 1)]


def test_a_lesson_that_contradicts_what_is_well_known_is_asked_about_and_not_learnt(table):
    for seed, truly in enumerate(["heads", "tails"] * 3):
        ask(table, truly, seed)
        table.do("flip", result=truly)
    ask(table, "heads", seed=7)
    table.flip("T")
    assert (table.snapshot.quarrel.known.face, table.snapshot.quarrel.face) == ("tails", "heads")
    assert table.service.purse.read(disc_showing("tails", seed=8)).face == "tails"


def test_a_coin_that_missed_the_dish_teaches_nothing(table):
    table.land("?")
    table.wait(3)
    table.shoot("H")
    assert looks(table) == []


def test_a_test_flip_spends_nothing_and_teaches(table):
    table.do("test_flip")
    table.land("?")
    table.do("name_face", result="tails")
    table.do("name_face", result="heads")
    table.do("end_chore")
    assert (table.coins(), looks(table)) == ((12, 0, 0, 0), [(0, 1)])


def teach(table, tails="tails"):
    table.do("teach_coin", name="Groat")
    for truly in ("heads", tails):
        table.see(Floor())
        table.land("?", truly=truly, seed=1)
        table.land("?", truly=truly, seed=2)
        table.do("look")


def test_teaching_on_purpose_shows_what_was_learnt_and_can_be_taken_back(table):
    teach(table)
    learnt = chore_view(table.snapshot)
    assert (learnt.stage, learnt.kind.name, learnt.kind.alike, looks(table)) == (
        "learnt",
        "Groat",
        False,
        [(2, 2)],
    )
    table.do("end_chore", accept=False)
    assert looks(table) == []


def test_teaching_warns_when_the_faces_look_alike(table):
    teach(table, tails="heads")
    assert chore_view(table.snapshot).kind.alike


def test_coins_that_were_not_turned_over_are_not_taught_as_tails(table):
    table.do("teach_coin", name="Groat")
    table.refuses("sees no coin", "look")
    table.land("??")
    table.do("look")
    table.refuses("have not changed", "look")
    assert looks(table) == []


def test_the_lucky_coin_follows_a_rename(sit):
    table = sit({"Wren": 12}, perks=True)
    teach(table)
    table.do("adjust_quiver", character="Wren", perks=["lucky_arrow"], lucky_kind="Groat")
    table.do("rename_coin", coin="Groat", name="Old groat")
    assert table.quiver().lucky_kind == "Old groat"
    table.refuses("No coin is called", "forget_coin", coin="Groat")


def test_a_lucky_coin_that_the_purse_has_lost_is_pointed_out(sit):
    table = sit({"Wren": 12}, perks=True)
    teach(table)
    table.do("adjust_quiver", character="Wren", perks=["lucky_arrow"], lucky_kind="Groat")

    def advice():
        return [alert.text for alert in frame(table.snapshot, "player").alerts if alert.kind == "advice"]

    assert advice() == []
    table.do("forget_coin", coin="Groat")
    assert advice() == ["The camera no longer knows “Groat”: choose the lucky coin again on Wren’s sheet."]
    table.do("adjust_quiver", character="Wren", lucky_kind="")
    assert advice() == []


def test_counting_in_batches_offers_to_correct_the_tally(table):
    table.do("count_coins", character="Wren")
    for batch in ("HTHTHT", "?????"):
        table.see(Floor())
        table.land(batch)
        table.do("look")
    table.refuses("have not changed", "look")
    assert (chore_view(table.snapshot).counted, chore_view(table.snapshot).bowl) == (11, 12)
    table.do("end_chore")
    assert table.coins() == (11, 0, 0, 0)


def test_a_shot_takes_the_floor_back_from_a_chore(table):
    table.do("test_flip")
    table.do("shoot")
    table.land("H")
    assert (table.snapshot.chore, table.coins()) == (None, (11, 0, 1, 0))


def test_two_unknown_coins_at_once_teach_nothing_since_either_could_be_meant(table):
    table.do("shoot")
    table.do("shoot")
    table.land("?", truly="tails")
    table.land("?", truly="heads")
    table.flip("HT")
    assert (table.coins(), looks(table)) == ((10, 0, 1, 1), [])


def test_naming_a_stray_coin_does_not_rewrite_the_shot_before_it(table):
    ask(table.wire(), "heads")
    table.press("heads")
    table.wait(4)
    table.land("?", truly="tails")
    assert table.press("tails") == ["refused"]
    assert (table.coins(), looks(table)) == ((11, 0, 1, 0), [(0, 1)])


def test_a_question_takes_the_buttons_back_from_a_test_flip(sit):
    table = sit({"Wren": 12}, stalk=True, real_dice=True).wire()
    table.do("test_flip")
    table.land("?", truly="tails")
    table.press("tails")
    table.hold("hunt")
    table.press("heads")
    assert (table.snapshot.chore, looks(table)) == (None, [(1, 0)])
