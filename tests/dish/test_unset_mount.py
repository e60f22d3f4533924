"""Until someone says where the camera is, landings wait, and none is lost."""

import shutil
from pathlib import Path

import pytest

from tests.dish.counts import KEPT, UNTOUCHED


@pytest.mark.parametrize(("mount", "coins"), [("above", (9, 0, 3, 0)), ("below", (9, 0, 0, 3))])
@pytest.mark.parametrize("by", ["answer", "setting"])
def test_landings_wait_until_someone_says_where_the_camera_is(sit, mount, coins, by):
    table = sit({"Wren": 12}, settings={"mount": None}).claim(Wren="Silver")
    for _ in range(3):
        table.land("H", kind="Silver")
        table.wait(5)
    assert (table.coins(), table.verdicts) == (UNTOUCHED, ["asked"] * 3)
    assert table.question.prompt == "Is the camera above the dish, or below it?"
    table.answer(mount) if by == "answer" else table.do("set_device", mount=mount)
    assert (table.coins(), table.question, table.verdicts) == (coins, None, ["counted"] * 3)


def test_a_face_that_is_pressed_while_its_coin_waits_is_counted_once(sit):
    table = sit({"Wren": 12}, settings={"mount": None}).claim(Wren="Silver")
    table.do("shoot")
    table.land("H", kind="Silver")
    table.wait(3)
    table.flip("H")
    table.do("set_device", mount="above")
    assert table.coins() == KEPT


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_a_folder_of_an_earlier_release_keeps_its_mount_until_the_camera_changes(sit, tmp_path, release):
    shutil.copytree(Path(__file__).parents[1] / "stored" / release / "data", tmp_path / "data")
    table = sit(settings={"mount": None})
    table.restart()
    assert table.snapshot.settings.mount == "below"
    table.do("set_device", camera="browser")
    table.restart()
    assert table.snapshot.settings.mount is None


def test_a_new_folder_has_no_mount_even_after_a_restart(sit):
    table = sit({"Wren": 12}, settings={"mount": None})
    table.restart()
    assert table.snapshot.settings.mount is None
    table.refuses("above the dish or below", "end_camera_set_up")


def test_throws_that_were_still_held_at_a_restart_are_told_of(sit):
    table = sit({"Wren": 12}, settings={"mount": None}).claim(Wren="Silver")
    table.land("HT", kind="Silver")
    table.restart()
    assert table.fault == "The set-up was never finished, so 2 that landed went uncounted."
