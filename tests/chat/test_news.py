import pytest

from tests import showcase
from tests.chat.passing import fight, let_pass
from tests.rules.plain import begin, lay_out_plain

BOAR = 5  # a face of the Tanglewood's d12
SUMMARY = "The fight is over. Wren shot 2 and kept 1. 1 arrow came back. Wren has 11 arrows."


def hunters(table):
    table.sheet("Wren", hunt_as="nature")
    table.do("form_party", leader="Wren", region="The Tanglewood")
    return table


def test_a_fight_is_posted_once_it_is_over_and_its_flips_are_not(linked, discord):
    table = linked()
    table.shoot("HT")
    let_pass(table)
    assert discord.posted == []
    table.do("search")
    let_pass(table)
    assert discord.shown == [f"🏹 {SUMMARY}"]
    assert not discord.posted[0].quiet


def test_a_fight_that_never_was_is_not_posted(linked, discord):
    table = linked()
    table.do("shoot")
    table.do("withdraw", flip=table.question.id)
    let_pass(table)
    assert discord.posted == []


def test_a_hunt_is_posted_and_its_creature_only_once_it_is_met(linked, discord):
    table = hunters(linked())
    table.do("hunt", {"hunt": [1, 2, 3], "creature": BOAR})
    let_pass(table)
    assert discord.shown == [f"🐾 {table.told()}"]
    assert "boar" in table.told(gm=True) and "boar" not in discord.shown[0]
    table.do("close_omen", omen=1, follow=True)
    let_pass(table)
    assert discord.shown[1] == "🐾 The party follows an omen, and meets: Wild boar."


def test_a_stalk_is_posted_as_it_begins_and_ends(linked, discord):
    table = linked(stalk=True)
    lay_out_plain(table)
    begin(table)
    table.do("abandon_stalk")
    let_pass(table)
    first, last = discord.lines
    assert first.startswith("🐾 Wren begins") and "given up" in last


def test_the_kids_encounter_is_a_fight_too(linked, discord):
    table = linked({}, golden_fields=True)
    table.do("roll_kid", name="Tom")
    table.do("add_enemy", name="Ogre", weakness="Afraid of crows")
    table.do("add_enemy", name="Goose")
    table.do("adjust_enemy", enemy=2, hp=0)
    table.do("end_encounter")
    let_pass(table)
    assert discord.shown == ["⚔️ The encounter is over, in round 1. Beaten: Goose. Still standing: Ogre."]


@pytest.mark.parametrize("rules", [{}, {"solo": True}])
def test_an_evening_of_every_system_gives_no_secret_away(linked, discord, rules):
    table = linked({}, rolls=True, **rules)
    showcase.stage(table)
    table.do("hunt", {"hunt": [6, 6, 6, 6, 6], "creature": BOAR})
    let_pass(table, 12)
    posted = "\n".join(discord.shown)
    asked = [answer.question for past in table.service.history() for answer in past.step.record.answers]
    hidden = {question.prompt for question in asked if question.hidden}
    assert hidden and "The hunt: d6 → 2, 5, 2, 6, 4." in posted
    assert [secret for secret in (*hidden, "crows", "For the GM", "Unseen", "boar") if secret in posted] == []


def test_a_volley_is_one_quiet_message(linked, discord):
    table = linked({"Wren": 12, "Bram": 5}, rolls=True)
    for name, face in [("Wren", "H"), ("Bram", "T"), ("Wren", "T")]:
        table.shoot(face, character=name)
        let_pass(table, 2)
    let_pass(table)
    [volley] = discord.posted
    assert volley.quiet
    assert discord.lines == [
        "🪙 Heads. Wren, kept. Eleven left.",
        "🪙 Tails. Bram, lost. Four left.",
        "🪙 Tails. Wren, lost. Ten left.",
    ]


def test_shots_that_never_pause_are_still_posted(linked, discord):
    table = linked(rolls=True)
    for _ in range(6):
        table.shoot("H")
        let_pass(table, 2)
    assert len(discord.lines) == 5


def test_undoing_what_was_posted_posts_a_correction(linked, discord):
    table = linked()
    fight(table)
    let_pass(table)
    table.do("undo")
    let_pass(table)
    assert discord.shown[1:] == [f"↩️ Undone: {SUMMARY}"]
    table.do("undo")  # a flip, which the chat never had
    let_pass(table)
    assert len(discord.posted) == 2


def test_what_is_undone_in_time_is_never_posted(linked, discord):
    table = linked(rolls=True)
    table.shoot("HT")
    table.do("undo")
    let_pass(table)
    assert discord.shown == ["🪙 Heads. Wren, kept. Eleven left."]


def test_a_changed_step_is_corrected_and_told_anew(linked, discord):
    table = linked(rolls=True)
    table.shoot("H")
    let_pass(table)
    table.do("revise", step=table.snapshot.recent[-1].step.id, value="tails")
    let_pass(table)
    assert discord.lines[1:] == [
        "↩️ Undone: Heads. Wren, kept. Eleven left.",
        "🪙 Tails. Wren, lost. Eleven left.",
    ]


def test_undoing_far_back_corrects_each_step_once_and_repeats_none(linked, discord):
    table = linked({"Wren": 100}, rolls=True)
    table.shoot("H" * 70)
    let_pass(table)
    flips = [line.removeprefix("🪙 ") for line in discord.lines]
    for _ in range(140):
        table.do("undo")
    let_pass(table, 8)
    assert len(flips) == 70
    assert discord.lines[70:] == [f"↩️ Undone: {flip}" for flip in reversed(flips)]


def test_a_restart_repeats_nothing_and_can_still_correct(linked, discord):
    table = linked()
    fight(table)
    let_pass(table)
    table.restart()
    let_pass(table)
    table.do("undo")
    let_pass(table)
    assert discord.shown == [f"🏹 {SUMMARY}", f"↩️ Undone: {SUMMARY}"]


def test_changing_campaigns_posts_nothing(linked, discord):
    table = linked()
    fight(table)
    table.do("new_campaign", name="Another")
    table.do("switch_campaign", campaign="Our campaign")
    let_pass(table)
    assert discord.shown == [f"🏹 {SUMMARY}"]


def test_a_step_that_is_redone_is_told_again(linked, discord):
    table = linked()
    fight(table)
    for command in ("undo", "redo"):
        let_pass(table)
        table.do(command)
    let_pass(table)
    assert discord.shown == [f"🏹 {SUMMARY}", f"↩️ Undone: {SUMMARY}", f"🏹 {SUMMARY}"]


def test_a_shot_that_is_put_right_does_not_read_as_another(linked, discord):
    table = linked({"Wren": 12, "Bram": 5}, rolls=True)
    table.shoot("H", character="Wren")
    table.do("correct", flip=1, result="tails")
    table.do("reassign", flip=1, character="Bram")
    table.do("withdraw", flip=1)
    let_pass(table)
    assert [line.removeprefix("↩️ Put right: ") for line in discord.lines if line.startswith("↩️")] == [
        "Tails. Wren, lost. Eleven left.",
        "That was Bram’s. Four left.",
        "No shot for Bram.",
    ]
    assert len(discord.lines) == 4


@pytest.fixture
def tray(linked):
    table = linked(rolls=True, real_dice=True, free_rolls=True)
    table.service.attach_camera(lambda: None)
    return table


def test_a_d20_and_a_coin_thrown_together_are_one_message(tray, discord):
    tray.claim(Wren="Penny").land("H", dice=[("d20", 20)])
    let_pass(tray)
    assert discord.shown == ["🎲 d20 → 20. A natural 20!\n🪙 Heads. Wren, kept. Eleven left."]


def test_a_free_roll_is_told_and_corrected_as_it_is_mended(tray, discord):
    tray.throw(("d8", 3), ("d8", None), 6)
    _, unread, pips = (verdict.id for verdict in tray.snapshot.verdicts)
    for landing, was in [(unread, 5), (pips, "nothing")]:
        let_pass(tray)
        tray.do("mend_landing", landing=landing, was=was)
    let_pass(tray)
    assert discord.shown == [
        "🎲 d8 → 3, unread; d6 → 6.",
        "↩️ Undone: d8 → 3, unread; d6 → 6.\n🎲 d8 → 3, 5; d6 → 6. Total 14.",
        "↩️ Undone: d8 → 3, 5; d6 → 6. Total 14.\n🎲 d8 → 3, 5. Total 8.",
    ]


def test_a_roll_that_was_none_is_taken_back_and_last_weeks_are_not(tray, discord):
    tray.throw(("d12", 7))
    let_pass(tray)
    tray.do("set_time", now="2099-01-08T19:00:00Z")
    tray.throw(("d12", 2))
    let_pass(tray)
    tray.do("mend_landing", landing=tray.snapshot.verdicts[-1].id, was="nothing")
    let_pass(tray)
    assert discord.shown == ["🎲 d12 → 7.", "🎲 d12 → 2.", "↩️ Undone: d12 → 2."]
