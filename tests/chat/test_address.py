import pytest

from coinbowl.chat import webhook
from coinbowl.runtime.commands import Refused
from coinbowl.storage import settings
from coinbowl.storage.trouble import Trouble
from tests.chat.discord import HOOK, TOKEN
from tests.chat.passing import fight, let_pass

REAL = f"https://discord.com/api{HOOK}"


@pytest.fixture
def table(table, discord, monkeypatch):
    """What it sends to Discord's own host goes to the stand-in."""
    monkeypatch.setattr(webhook, "API", f"{discord.origin}/api/v10")
    discord.table = table
    return table


def test_it_is_off_until_an_address_is_pasted_and_then_tells_only_what_is_new(table, discord):
    fight(table, "H")
    table.refuses("no chat yet", "test_chat")
    table.do("set_chat", address=REAL)
    table.do("undo")
    let_pass(table)
    assert discord.statuses == []
    table.do("search")
    let_pass(table)
    assert discord.paths == [f"/api/v10{HOOK}"]


def test_the_choices_are_kept_where_only_the_table_can_read_them(table):
    table.do("set_chat", address=REAL, rolls=True)
    table.do("set_device", mute=True)
    kept = settings.load(table.data.settings)
    assert (kept.chat, kept.chat_rolls) == (REAL, True)
    assert table.data.settings.stat().st_mode & 0o077 == 0


def test_a_file_from_an_editor_is_closed_to_other_users(sit, tmp_path, discord):
    (tmp_path / "data").mkdir()
    (file := tmp_path / "data/settings.txt").write_text(f"chat = {discord.address}?thread_id=1\n")
    file.chmod(0o644)
    assert settings.load(file).chat == f"{discord.address}?thread_id=1"
    sit(settings={"chat": discord.address})
    assert file.stat().st_mode & 0o077 == 0


def test_stopping_forgets_the_address_and_what_was_waiting(table, discord):
    table.do("set_chat", address=REAL)
    fight(table)
    table.do("stop_chat")
    let_pass(table)
    assert (discord.statuses, table.snapshot.chat.on) == ([], False)
    assert TOKEN not in table.data.settings.read_text()
    assert settings.load(table.data.settings).chat is None


def test_a_new_address_takes_the_place_of_a_deleted_one(table, discord):
    for address in (REAL.replace(TOKEN, "deleted"), REAL):
        table.do("set_chat", address=address)
        table.do("test_chat")
        let_pass(table, 1)
    assert discord.statuses == [404, 200]
    assert (table.snapshot.chat.trouble, table.notice) == (None, "The test message is in the group’s chat.")


def test_rolls_and_flips_can_be_turned_on_and_off(table, discord):
    table.do("set_chat", address=REAL)
    for rolls, face in [(True, "H"), (False, "T")]:
        table.do("set_chat", rolls=rolls)
        table.shoot(face)
    let_pass(table)
    assert discord.lines == ["🪙 Heads. Wren, kept. Eleven left."]


@pytest.mark.parametrize(
    "pasted",
    [
        f" {REAL}\n",
        f"<{REAL}>",
        f"{REAL}/",
        f"{REAL}?thread_id=12",
        REAL.replace("https://discord.com", "HTTPS://Discord.com"),
        REAL.replace("discord.com", "discordapp.com"),
        REAL.replace("discord.com", "ptb.discord.com"),
        REAL.replace("discord.com/api", "canary.discord.com/api/v9"),
    ],
)
def test_the_address_as_people_paste_it(table, discord, pasted):
    table.do("set_chat", address=pasted)
    table.do("test_chat")
    let_pass(table, 1)
    assert len(discord.posted) == 1


@pytest.mark.parametrize(
    "wrong",
    [
        "",
        "{stand_in}",
        REAL.replace("https", "http"),
        REAL.replace("discord.com", "discord.com.elsewhere.test"),
        REAL.replace("discord.com", "discord.com@elsewhere.test"),
        REAL.replace("discord.com", "elsewhere.test/discord.com"),
        REAL.replace("discord.com", "discord.com:8443"),
        REAL.replace("discord.com", "d\u0131scord.com"),
        f"{REAL}/../../../users",
        f"{REAL}\nmount = above",
        f"{REAL}/slack",
        "https://discord.com/channels/1/2",
    ],
)
def test_from_the_page_only_a_webhook_of_discords_own_is_taken(table, discord, wrong):
    with pytest.raises(Refused, match="not the address of a Discord webhook") as refusal:
        table.do("set_chat", address=wrong.format(stand_in=discord.address), rolls=True)
    assert TOKEN not in str(refusal.value)
    assert not table.snapshot.chat.on and not table.data.settings.exists()


@pytest.mark.parametrize(
    "text",
    [
        REAL,
        f"{REAL}?thread_id=1",
        f"chat: {REAL}",
        f"chat {REAL}?thread_id=1",
        f"caht = {REAL}",
        f"port = {REAL}",
        f"chat_rolls = {REAL}",
        f"chat = {REAL.removeprefix('https://')}",
        f"chat = {REAL} and more",
        f"chat = {REAL}\nchat = {REAL}2",
        f"chat =\n{REAL}",
    ],
)
def test_no_fault_in_the_settings_quotes_the_address(tmp_path, text):
    (file := tmp_path / "settings.txt").write_text(text)
    with pytest.raises(Trouble, match="line") as trouble:
        settings.load(file)
    assert TOKEN.lower()[-9:] not in str(trouble.value).lower()
