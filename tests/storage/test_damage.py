"""Damage to the newest steps is noticed, and is told apart from what a later release wrote."""

import json
import shutil

import pytest

from coinbowl.storage import backups
from coinbowl.storage.journal import Damaged, Record
from coinbowl.storage.unheard_of import is_unheard_of


@pytest.fixture
def cut(table, tmp_path):
    """The folder as a power cut leaves it, with eight shots that no backup holds."""
    table.shoot("HHHHHHHH")
    shutil.copytree(table.data.campaigns, tmp_path / "cut/campaigns", ignore=shutil.ignore_patterns("*-shm"))
    return tmp_path / "cut/campaigns"


def flip_a_bit(path, place):
    content = bytearray(path.read_bytes())
    content[int(len(content) * place)] ^= 1
    path.write_bytes(content)
    return content


@pytest.mark.parametrize("place", [0.5, 0.999])
def test_steps_that_a_damaged_log_loses_are_told_of_until_play_goes_on(cut, sit, place):
    damaged = flip_a_bit(next(cut.glob("*-wal")), place)
    later = sit(folder="cut")
    assert 0 < later.quiver().kept < 8
    assert next(cut.glob("damaged/*/*-wal")).read_bytes() == damaged
    later.restart()
    assert "has lost its newest steps" in later.fault
    later.do("note", text="Put right.")
    assert later.fault is None
    later.restart()
    assert later.fault is None


def test_a_power_cut_or_a_damaged_seal_alone_raises_no_alarm(cut, sit):
    flip_a_bit(next(cut.glob("*-seal")), 0)
    later = sit(folder="cut")
    assert (later.coins(), later.fault, later.snapshot.backups) == ((4, 0, 8, 0), None, ())


@pytest.mark.parametrize(("sound", "spoilt"), [(b'"count":12', b'"count":13'), (b"coin_kept", b"coin_kelp")])
def test_a_step_that_has_changed_where_it_lies_is_damage_though_no_backup_holds_it(table, sound, spoilt):
    table.shoot("H")
    path = table.journal.path
    table.close()
    path.write_bytes(path.read_bytes().replace(sound, spoilt))
    with pytest.raises(Damaged):
        backups.back_up(path)
    table.restart()
    assert [campaign.name for campaign, _ in table.snapshot.backups] == ["Our campaign"]


KID = {"character": 0, "wits": 9, "tough": 9, "nimble": 9, "spirit": 9, "stamina": 3, "most_stamina": 3}


@pytest.mark.parametrize(
    ("fact", "newer"),
    [
        ({"type": "noted", "text": "Rain"}, False),
        ({"type": "sung", "text": "Rain"}, True),
        ({"type": "noted", "text": "Rain", "by": 1}, True),
        ({"type": "house_rules_changed", "rules": {"search": "dowsing"}}, True),
        ({"type": "house_rules_changed", "rules": {"search": "all", "luck": True}}, True),
        ({"type": "kid_rolled", "kid": KID | {"gear": [{"name": "Egg", "holder": "hat", "slot": 1}]}}, True),
        ({"type": "noted", "text": 5}, False),
        ({"type": "noted"}, False),
        ({"type": 5}, False),
        ("noted", False),
    ],
)
def test_a_new_name_is_a_later_releases_and_a_wrong_shape_is_not(fact, newer):
    body = json.dumps({"command": {"type": "anything"}, "facts": [fact]})
    assert (is_unheard_of(body, Record), is_unheard_of(body[:-1], Record)) == (newer, False)
