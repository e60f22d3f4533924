"""A change of mount keeps results true."""

import shutil
from pathlib import Path

import pytest

from coinbowl.dish.mount import through
from coinbowl_vision import Coin, Floor, Landing
from tests.sitting import disc_showing


def flip(table, up, camera, seed=0):
    """Shoot, and let the real purse read what a camera there would see. Gives the result, if any."""
    disc = disc_showing(through(camera, up), seed)
    read = table.service.purse.read(disc)
    table.wait(5)
    table.do("shoot")
    coin = Coin(table.snapshot.version, 0, 0, 80, read.kind, read.face, 0.9, disc)
    table.see(Floor((Landing(table.now, coin),), (coin,)))
    result = table.snapshot.verdicts[-1].coin.result
    if table.question:
        table.do("flip", result=up)
    return result


def results(table, camera):
    return [flip(table, up, camera, seed=1) for up in ("heads", "tails")]


@pytest.mark.parametrize(("was", "moved"), [("above", False), ("below", True)])
@pytest.mark.parametrize("by", ["phone", "file"])
def test_the_table_asks_why_and_is_right_either_way(table, was, moved, by):
    for up in ("heads", "tails"):
        flip(table, up, was)
    assert results(table, was) == ["heads", "tails"]
    if by == "phone":
        table.do("set_device", mount="above")
    table.settings = table.settings.but(mount="above")
    table.restart()
    assert (table.snapshot.mount_in_doubt, results(table, "above")) == (True, [None, None])
    table.do("set_device", moved=moved)
    assert (table.snapshot.mount_in_doubt, results(table, "above")) == (False, ["heads", "tails"])


def test_a_coin_taught_from_photos_is_not_turned_over_and_needs_no_question(table):
    for face in ("heads", "tails"):
        table.service.purse.teach(disc_showing(face), face, kind="Groat")
    table.do("set_device", mount="above")
    assert not table.snapshot.mount_in_doubt
    table.do("set_device", moved=False)
    assert results(table, "above") == ["heads", "tails"]


def test_a_released_folder_opens_with_no_question(sit, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "stored/format-1/data", tmp_path / "data")
    assert not sit().snapshot.mount_in_doubt
