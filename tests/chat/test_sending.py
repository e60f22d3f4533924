import logging

import pytest

from coinbowl.chat.outbox import LEFT_OUT, MOST_LINES
from coinbowl.chat.sender import TROUBLES
from tests.chat.discord import TOKEN, too_fast
from tests.chat.passing import fight, let_pass, notices


def test_a_backlog_keeps_to_the_length_of_a_message_and_to_the_rate_limit(linked, discord):
    table = linked({"*" * 40: 200}, rolls=True)
    table.shoot("H" * 150)
    let_pass(table, 10)
    assert len(discord.lines) == 150
    assert len(discord.posted) > 5 and set(discord.statuses) == {200}


@pytest.mark.parametrize(
    "answer",
    [
        too_fast(64.57),
        (429, b"<html>", {"Retry-After": 65}),
        (429, {"retry_after": 64.57, "global": True}, {}),
    ],
)
def test_a_429_is_waited_out_and_nothing_is_lost(linked, discord, answer):
    table = linked()
    discord.next_answers.append(answer)
    fight(table)
    let_pass(table, 3)
    table.do("test_chat")
    let_pass(table, 64)
    assert discord.statuses == [429]
    let_pass(table, 1)
    assert [line[0] for line in discord.lines] == ["🏹", "👋"]
    assert table.snapshot.chat.trouble is None


@pytest.mark.parametrize("wait", ["soon", "nan", "-1", ""])
def test_a_429_that_names_no_time_is_not_hammered(linked, discord, wait):
    table = linked()
    discord.next_answers.extend([(429, {"retry_after": wait}, {"Retry-After": wait})] * 3)
    fight(table)
    let_pass(table, 10)
    assert discord.statuses == [429] * 3
    let_pass(table, 10)
    assert len(discord.posted) == 1


def test_with_no_internet_the_table_says_so_once_and_catches_up(linked, discord):
    table = linked()
    for offline in (True, False, True, False):
        discord.offline = offline
        fight(table, "H")
        let_pass(table, 130)
        assert table.snapshot.chat.trouble == (TROUBLES["unreachable"] if offline else None)
    assert notices(table) == [TROUBLES["unreachable"]]
    assert len(discord.lines) == 4
    assert discord.statuses.count(None) < 20
    assert table.fault is None


def test_one_failure_is_not_worth_a_word(linked, discord):
    table = linked()
    discord.next_answers.append((502, b"Bad gateway", {}))
    fight(table)
    let_pass(table, 6)
    assert (len(discord.posted), notices(table)) == (1, [])


def test_the_queue_is_bounded_and_flips_go_before_fights(linked, discord):
    table = linked({"Wren": 200, "Bram": 200}, rolls=True)
    fight(table)
    table.shoot("H" * 150, character="Wren")
    table.shoot("H" * 100, character="Bram")
    let_pass(table, 10)
    assert len(discord.lines) == MOST_LINES
    assert discord.lines[0] == LEFT_OUT and discord.lines[1].startswith("🏹")
    assert discord.lines[-1] == "🪙 Heads. Bram, kept. 100 left."


def test_last_weeks_news_is_not_posted(linked, discord):
    table = linked()
    discord.offline = True
    fight(table)
    let_pass(table)
    table.wait(7 * 24 * 3600)
    discord.offline = False
    let_pass(table)
    assert discord.posted == []


@pytest.mark.parametrize("status", [401, 404])
def test_a_deleted_webhook_is_never_tried_again(linked, discord, status):
    table = linked()
    discord.next_answers.append((status, {"code": 10015, "message": "Unknown Webhook"}, {}))
    for _ in range(3):
        fight(table, "H")
        let_pass(table, 70)
    assert discord.statuses == [status]
    assert notices(table) == [table.snapshot.chat.trouble] == [TROUBLES["gone"]]
    table.refuses("paste a new one", "test_chat")


def test_a_refused_message_does_not_hold_up_the_next(linked, discord):
    table = linked()
    discord.next_answers.append((400, {"code": 200000, "message": "Blocked by automatic moderation"}, {}))
    for _ in range(2):
        fight(table, "H")
        let_pass(table)
    assert (discord.statuses, notices(table)) == ([400, 200], [TROUBLES["rejected"]])


def test_a_forum_is_named_as_the_cause_and_a_thread_of_it_works(linked, sit, discord):
    table, discord.forum = linked(), True
    table.do("test_chat")
    let_pass(table, 1)
    assert table.notice == TROUBLES["forum"]
    table = sit(folder="other", settings={"chat": f"{discord.address}?thread_id=7"})
    table.do("test_chat")
    let_pass(table, 1)
    assert discord.posted[0].query == {"thread_id": "7", "wait": "true"}


def test_a_redirect_is_not_followed(linked, discord):
    table = linked()
    discord.next_answers.append((307, None, {"Location": f"{discord.origin}/elsewhere"}))
    fight(table)
    let_pass(table, 20)
    assert discord.statuses == [307]


def test_play_goes_on_while_discord_hangs(linked, discord):
    table = linked(rolls=True)
    table.start()
    discord.may_answer.clear()
    table.do("test_chat")
    assert discord.asked.wait(30)
    fight(table, "HTHH")
    table.do("undo")
    assert (table.coins(), discord.statuses) == ((8, 0, 3, 1), [])
    discord.may_answer.set()


def test_a_table_that_stops_posts_its_last_fight(linked, discord, monkeypatch):
    monkeypatch.setattr("coinbowl.chat.chat.LAST_WORDS", 30)
    table = linked()
    table.start()
    fight(table)
    table.close()
    assert len(discord.posted) == 1


def test_no_failure_logs_the_address(linked, discord, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    table = linked()
    discord.next_answers.extend([(500, None, {"Broken header\r\nx": ""}), (400, None, {}), too_fast(1)])
    for discord.offline, discord.deleted in [(False, False), (True, False), (False, True)]:
        fight(table, "H")
        let_pass(table, 30)
    assert {500, 400, None, 404} < set(discord.statuses)
    assert TOKEN not in caplog.text + "".join(capfd.readouterr()) + repr(table.snapshot)
