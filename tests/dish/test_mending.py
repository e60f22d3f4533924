"""When it misreads: each verdict has its reason, one tap mends it, and only what is known is learnt."""

import numpy as np
import pytest

from coinbowl.dish.check_up import Try, score
from coinbowl.dish.throws import ThrownDie, Unthrown
from coinbowl.views.chores import chore_view, quarrel_view
from coinbowl.views.frame import frame
from coinbowl.views.throws import landings, throws
from coinbowl_vision import Floor
from coinbowl_vision.floor import Die, Passed
from coinbowl_vision.pictures import jpeg
from coinbowl_vision.watching.health import ADVICE
from tests.dish.counts import KEPT, LOST, UNTOUCHED
from tests.sitting import disc_showing


@pytest.fixture
def table(sit):
    table = sit({"Wren": 12, "Bram": 12}, settings={"mount": "above"}).claim(Wren="Silver", Bram="Copper")
    table.service.attach_camera(lambda: None)
    return table


def mend(table, was, **fields):
    table.do("mend_landing", landing=table.snapshot.verdicts[-1].id, was=was, **fields)


def looks(table):
    return {kind.name: (kind.heads, kind.tails) for kind in table.snapshot.kinds}


def pass_over(table, why, x=320, grey=120):
    picture = jpeg(np.full((32, 32, 3), grey, np.uint8))
    thing = "unknown" if why == "unnamed" else "coin"
    table.see(Floor(passed=(Passed(table.now, thing, why, x, 240, 30, picture),), size=(640, 480)))


def test_what_the_camera_passes_over_has_a_verdict_in_a_players_words(table):
    pass_over(table, "slid")
    pass_over(table, "unnamed")
    assert [(one.thing, one.verdict) for one in landings(table.snapshot)] == [
        ("coin", "passed"),
        ("unknown", "passed"),
    ]
    assert landings(table.snapshot)[0].why == "It slid from where a coin lay, so it is not a new flip."
    assert table.notice == "Something landed that I can’t make out. If it counts, throw only that again."


def test_a_stack_is_called_one_until_the_next_coin_lands(table):
    table.see(Floor(passed=(Passed(table.now, "unknown", "unnamed", 9, 9, 9, stacked=True),), size=(64, 48)))
    assert table.notice.startswith("Two things may have stopped one on the other")
    assert "on or under another" in landings(table.snapshot)[0].why
    table.land("H", kind="Silver")
    assert "Two things" not in (table.notice or "")


def test_a_thing_that_is_not_made_out_has_one_banner_until_the_next_coin_lands(table):
    def banners():
        return [alert.kind for alert in frame(table.snapshot, "player").alerts]

    pass_over(table, "unnamed")
    table.see(Floor(advice=ADVICE["faint"], complaint="faint"))
    assert banners() == ["advice"]
    table.see(Floor())
    assert banners() == ["notice"]
    table.land("H", kind="Silver")
    assert table.notice is None


@pytest.mark.parametrize("why", ["slid", "unnamed"])
def test_a_missed_flip_is_counted_with_one_tap(table, why):
    pass_over(table, why)
    mend(table, "tails", character="Bram")
    assert (table.coins("Bram"), table.verdicts, table.question) == (LOST, ["counted"], None)
    table.do("undo")
    assert table.coins("Bram") == UNTOUCHED


@pytest.mark.parametrize(
    ("was", "whose", "wren", "bram"),
    [
        ("tails", None, LOST, UNTOUCHED),
        ("nothing", None, UNTOUCHED, UNTOUCHED),
        ("tails", "Bram", UNTOUCHED, LOST),
    ],
)
def test_a_counted_coin_is_mended_in_one_step(table, was, whose, wren, bram):
    table.land("H", kind="Silver")
    mend(table, was, character=whose)
    assert (table.coins(), table.coins("Bram")) == (wren, bram)
    table.do("undo")
    assert (table.coins(), table.verdicts, table.snapshot.verdicts[0].result) == (KEPT, ["counted"], "heads")


def test_after_the_search_the_verdict_is_mended_and_the_player_is_told_what_is_left(table):
    table.land("H", kind="Silver")
    table.do("search")
    mend(table, "tails")
    assert (table.coins(), table.snapshot.verdicts[0].result) == (UNTOUCHED, "tails")
    assert "too late" in table.notice


@pytest.mark.parametrize("mending", [{"type": "withdraw"}, {"type": "reassign", "character": "Bram"}])
def test_an_unknown_coin_is_a_new_kind_and_mending_its_shot_takes_that_back(table, mending):
    table.land("?", truly="tails")
    table.answer("Silver")
    table.answer("tails")
    assert looks(table) == {"Copper": (1, 0), "Silver": (1, 0), "Table coin": (0, 1)}
    assert throws(table.snapshot, "player").throws[0][0].unclaimed == "Table coin"
    table.do(mending["type"], flip=1, **{name: value for name, value in mending.items() if name != "type"})
    assert looks(table) == {"Copper": (1, 0), "Silver": (1, 0)}


def test_a_kind_that_nobody_has_named_or_claimed_is_asked_about_each_time(table):
    table.land("H", kind="Table coin")
    assert table.question.prompt == "Whose shot was that?"


@pytest.fixture
def mistaught(sit):
    """Its faces were taught the wrong way round, and a player has just corrected a flip."""
    table = sit({"Wren": 12}, settings={"mount": "above"})
    for face, other in (("heads", "tails"), ("tails", "heads")):
        table.service.purse.teach_all([(disc_showing(face, seed), other) for seed in (1, 2)], kind="Penny")
    table.do("claim_coin", character="Wren", coin="Penny")
    table.land_as_read("heads")
    table.do("correct", result="heads")
    return table


@pytest.mark.parametrize(("right", "then"), [("answer", (10, 0, 2, 0)), ("known", (10, 0, 1, 1))])
def test_an_answer_that_contradicts_what_is_known_shows_both_pictures_and_asks(mistaught, right, then):
    view = quarrel_view(mistaught.snapshot)
    assert (view.kind, view.known, view.answer, looks(mistaught)) == (
        "Penny",
        "tails",
        "heads",
        {"Penny": (2, 2)},
    )
    mistaught.do("settle_lesson", right=right)
    mistaught.wait(5)
    mistaught.land_as_read("heads")
    assert (mistaught.coins(), mistaught.snapshot.quarrel) == (then, None)


def test_with_no_phone_the_coin_is_asked_about_and_a_second_answer_settles_it(mistaught):
    for asked in (True, False):
        mistaught.wait(5)
        mistaught.land_as_read("heads")
        assert bool(mistaught.question) == asked
        if asked:
            mistaught.flip("H")
    assert mistaught.coins() == (9, 0, 3, 0)


def test_a_check_up_runs_from_three_buttons_and_ends_with_its_score_and_a_cure(table):
    assert table.wire().hold("heads") == ["done"]
    for _ in range(17):
        table.land("H", kind="Silver")
    table.land("?", truly="tails")
    table.press("tails")
    for x in (40, 90):
        pass_over(table, "unnamed", x, grey=20)
        table.press("shoot")
    assert chore_view(table.snapshot).to_go == (0, 6)
    assert table.signals == ["done", "done"]  # for the press, and for the twentieth flip
    assert table.hold("heads") == ["done"]
    told = "17 read, 1 asked, 2 missed, both at the left edge, where the light is poor."
    told += " Light that part of the dish."
    assert (table.notice, table.coins(), table.snapshot.chore) == (told, UNTOUCHED, None)
    table.restart()
    assert table.snapshot.check_up == told


def test_a_check_up_blames_a_stack_on_the_coins_that_were_left_and_not_on_the_floor(table):
    table.wire().hold("heads")
    table.land("H", kind="Silver")
    stack = Passed(table.now, "unknown", "unnamed", 32, 24, 9, stacked=True)
    table.see(Floor(passed=(stack,), size=(64, 48)))
    table.press("shoot")
    table.hold("heads")
    assert table.notice.endswith("Take each coin out before the next flip, so that none lands on another.")


def test_a_check_up_grows_out_of_a_test_flip_and_takes_dice(table):
    table.do("test_flip")
    table.land("H", kind="Silver")
    table.do("check_up")
    for _ in range(2):
        table.throw(("d20", 6))
    table.do("mark_try", mark="wrong")
    table.land("H", kind="Silver")
    table.do("mark_try", mark="nothing")
    table.do("end_chore")
    assert table.notice.startswith("2 read, 1 wrong, 1 invented")


def test_one_coin_of_a_searchs_handful_can_be_mended(table):
    table.do("set_house_rules", rules={"search": "reflip"})
    table.land("HH", kind="Silver")
    table.do("search")
    table.land("TT", kind="Silver")
    table.wait(1)
    table.do("mend_landing", landing=table.snapshot.verdicts[-2].id, was="heads")
    assert (table.coins(), [v.result for v in table.snapshot.verdicts[-2:]]) == (LOST, ["heads", "tails"])


def test_mending_a_check_ups_flip_scores_it_and_spends_nothing(table):
    table.do("check_up")
    table.land("H", kind="Silver")
    mend(table, "tails", character="Wren")
    table.do("end_chore")
    assert (table.coins(), table.notice[:15]) == (UNTOUCHED, "0 read, 1 wrong")


@pytest.mark.parametrize("ending", ["search", "flee"])
@pytest.mark.parametrize("next_fight", [False, True])
def test_a_coin_that_was_passed_over_in_a_fight_that_is_over_is_no_shot_of_another(table, ending, next_fight):
    pass_over(table, "slid")
    missed = table.snapshot.verdicts[-1].id
    table.land("H", kind="Silver")
    table.do(ending)
    if next_fight:
        table.land("H", kind="Silver")
    table.do("mend_landing", landing=missed, was="tails", character="Bram")
    assert (table.coins("Bram"), table.snapshot.state.in_combat) == (UNTOUCHED, next_fight)
    assert "too late" in table.notice
    assert not throws(table.snapshot, "player").throws[-1][0].may_be_shot


def test_a_coin_from_before_the_search_settles_none_of_its_flips(table):
    table.do("set_house_rules", rules={"search": "reflip"})
    table.land("H", kind="Silver")
    pass_over(table, "slid")
    table.do("search")
    mend(table, "tails", character="Wren")
    assert (table.question.kind, table.verdicts[-1]) == ("flip", "passed")


@pytest.mark.parametrize("then", [["search", "undo"], ["withdraw"]])
def test_a_fight_that_was_reopened_or_never_was_still_takes_a_missed_shot(table, then):
    table.land("H", kind="Silver")
    pass_over(table, "slid")
    for command in then:
        table.do(command, **({"flip": 1} if command == "withdraw" else {}))
    mend(table, "tails", character="Bram")
    assert table.coins("Bram") == LOST


def test_a_coin_that_is_missed_after_the_search_opens_the_next_fight(table):
    table.land("H", kind="Silver")
    table.do("search")
    pass_over(table, "slid")
    mend(table, "tails", character="Bram")
    assert table.coins("Bram") == LOST


@pytest.mark.parametrize("nudged", [False, True])
def test_what_a_check_up_passed_over_is_scored_as_missed_and_spends_nothing(table, nudged):
    table.do("check_up")
    if nudged:
        table.land("H", kind="Silver", doubt="nudge")
    else:
        pass_over(table, "slid")
    assert not throws(table.snapshot, "player").throws[0][0].may_be_shot
    mend(table, "heads", character="Wren")
    assert (table.coins(), chore_view(table.snapshot).tally) == (UNTOUCHED, "0 read, 1 missed")
    table.do("mark_try", mark="nothing")
    assert table.snapshot.chore.tries == ()


def test_after_a_check_up_its_flip_is_a_shot_only_if_it_is_given_an_archer(table):
    table.do("check_up")
    table.land("?", truly="tails")
    table.do("end_chore")
    table.do("shoot", character="Wren")
    mend(table, "tails")
    assert (table.coins(), looks(table)["Table coin"]) == ((11, 1, 0, 0), (0, 1))
    mend(table, "tails", character="Wren")
    assert (table.coins(), looks(table)["Table coin"]) == (LOST, (0, 1))
    mend(table, "nothing")
    assert (table.coins(), "Table coin" in looks(table)) == (UNTOUCHED, False)


def test_what_is_said_in_a_check_up_reaches_recent_throws_and_the_report(table, monkeypatch):
    said = []
    monkeypatch.setattr(table.service.lookout.recorder, "said", lambda time, what: said.append(what.result))
    table.do("check_up")
    table.land("?", truly="tails")
    table.do("name_face", result="tails")
    assert landings(table.snapshot)[-1].result == "tails"
    table.do("mark_try", mark="nothing")
    assert (said, landings(table.snapshot)[-1].why[-9:]) == (["tails", "nothing"], "no throw.")


def test_a_mend_that_came_too_late_can_be_made_once_the_search_is_undone(table):
    table.land("?", truly="tails")
    table.do("shoot", character="Wren")
    table.flip("H")
    table.do("search")
    mend(table, "tails")
    table.do("undo")
    assert throws(table.snapshot, "player").throws[0][0].in_game == "heads"
    mend(table, "tails")
    assert (table.coins(), looks(table)["Table coin"]) == (LOST, (0, 1))


def test_a_missed_flip_that_was_taken_for_a_nudge_is_scored_once(table):
    table.do("check_up")
    table.land("H", kind="Silver", doubt="nudge")
    table.do("mark_try", mark="missed")
    mend(table, "heads")
    assert chore_view(table.snapshot).tally == "0 read, 1 missed"


def test_a_check_up_counts_the_dice_that_were_really_thrown_and_lasts_while_they_fall(table):
    table.do("check_up")
    pass_over(table, "unnamed")
    mend(table, 4, die="d6")
    for _ in range(3):
        table.wait(100)
        table.throw(3)
    table.do("mark_try", mark="nothing")
    assert chore_view(table.snapshot).to_go == (20, 3)


def test_the_face_of_a_flip_that_a_check_up_never_saw_reaches_the_report(table, monkeypatch):
    said = {}
    monkeypatch.setattr(table.service.lookout.recorder, "said", said.__setitem__)
    table.do("check_up")
    table.do("mark_try", mark="missed")
    for face in ("heads", "tails"):
        table.wait(1)
        table.do("name_face", result=face)
    assert [what.result for what in said.values()] == ["tails"]


@pytest.fixture
def met(table):
    """An unknown coin has been answered as Wren's, and heads."""
    table.land("?", truly="tails")
    table.do("shoot", character="Wren")
    table.flip("H")
    assert looks(table)["Table coin"] == (1, 0)
    return table


def new_kinds(table):
    return {name: faces for name, faces in looks(table).items() if name not in ("Silver", "Copper")}


def test_a_new_coin_keeps_its_name_and_its_claim_when_its_shot_is_mended(met):
    met.do("rename_coin", coin="Table coin", name="Bow")
    assert throws(met.snapshot, "player").throws[0][0].unclaimed is None
    met.do("claim_coin", character="Wren", coin="Bow")
    mend(met, "tails")
    assert new_kinds(met) == {"Bow": (0, 1)}
    met.do("undo")
    assert new_kinds(met) == {"Bow": (1, 0)}
    mend(met, "nothing")
    assert (new_kinds(met), frame(met.snapshot, "gm").alerts) == ({"Bow": (1, 0)}, ())


@pytest.mark.parametrize(
    "said", [{"was": "tails"}, {"was": "nothing"}, {"was": "heads", "character": "Bram"}]
)
def test_undoing_a_mend_brings_back_what_the_shot_had_taught(met, said):
    mend(met, **said)
    assert new_kinds(met) != {"Table coin": (1, 0)}
    met.do("undo")
    assert (met.coins(), new_kinds(met)) == (KEPT, {"Table coin": (1, 0)})
    met.do("undo")
    assert new_kinds(met) == {}


@pytest.mark.parametrize(
    ("grey", "tally"),
    [(200, "0 read, 1 invented, 1 missed."), (30, "0 read, 1 invented, 1 missed, where the light is poor.")],
)
def test_a_score_judges_the_light_by_the_thing_and_not_by_a_black_floor(grey, tally):
    picture = np.zeros((32, 32, 3), np.uint8)
    picture[7:25, 7:25] = grey
    missed = Unthrown(1, 0, Passed(0, "unknown", "unnamed", 0, 0, 16, jpeg(picture)))
    assert score([Try(None, "nothing"), Try(missed)], Floor()).tally == tally


def test_a_score_says_which_throws_the_poor_light_was_on():
    wrong = Try(ThrownDie(1, 0, Die(0, 0, 60, 3, jpeg(np.zeros((32, 32, 3), np.uint8))), result=3), "wrong")
    tally = score([wrong, Try(None)], Floor()).tally
    assert tally == "0 read, 1 wrong, 1 missed; wrong where the light is poor."
