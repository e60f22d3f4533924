"""`--dice` on the command line, and the demo's dice."""

import json

import cv2
import pytest
from click.testing import CliRunner

from coinbowl.cli import main
from coinbowl_vision import VirtualDish
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.scene import Scene
from coinbowl_vision.watcher import Watcher
from tests.vision.film import film
from tests.vision.test_cameras import Clock


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, scene = tmp_path_factory.mktemp("dice"), Scene(1, side=480)
    scene.throw(Pips(2), 1.0, -0.2j)
    scene.throw(Pips(6), 1.0, 0.2j)
    film(folder / "throw.mp4", scene, 1.5)
    cv2.imwrite(str(folder / "dice.png"), scene.draw(2))
    return folder


@pytest.fixture
def coinbowl(files, tmp_path, monkeypatch):
    monkeypatch.chdir(files)
    monkeypatch.setenv("COINBOWL_DATA", str(tmp_path / "data"))
    return lambda line: CliRunner().invoke(main, line, catch_exceptions=False).stdout.splitlines()


def test_read_gives_the_faces_seen_only_when_asked(coinbowl):
    line, bad = map(json.loads, coinbowl("read dice.png missing.png --json --dice"))
    assert [die["face"] for die in line["dice"]] == [2, 6]
    assert set(line["dice"][0]) == {"x", "y", "size", "die", "face"}
    assert bad["dice"] == []
    assert set(json.loads(coinbowl("read dice.png --json")[0])) == {"image", "coins"}


def test_read_names_dice_in_words_and_draws_them(coinbowl, files, tmp_path):
    assert " 2 (d6) at 24" in coinbowl(f"read dice.png --dice --annotate {tmp_path}")[0]
    drawn = cv2.absdiff(cv2.imread(str(tmp_path / "dice-seen.jpg")), cv2.imread(str(files / "dice.png")))
    assert (drawn[100:200] > 100).any()


@pytest.mark.parametrize(
    ("flags", "results"),
    [("--dice --mount below", [5, 1]), ("--dice --mount above", [2, 6]), ("--mount above", [])],
)
def test_watch_gives_the_faces_that_are_up(coinbowl, flags, results):
    lines = [json.loads(line) for line in coinbowl(f"watch throw.mp4 --json {flags}")]
    assert [(line["die"], line["result"]) for line in lines] == [("d6", result) for result in results]
    assert all(set(line) == {"time", "x", "y", "die", "result", "doubt"} for line in lines)


def test_the_demo_throws_dice_that_the_watcher_reads(purse):
    clock = Clock()
    dish, watcher = VirtualDish(3, clock.pace()), Watcher(purse)
    watcher.dice = True
    dish.throw_dice(10)
    throws = []
    while clock.now < 5.5:
        throws += watcher.see(dish.read(), clock.now).throws
    assert [len(throw.dice) for throw in throws] == [8, 2]
    assert all(die.face for throw in throws for die in throw.dice)
