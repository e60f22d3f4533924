"""What an answer about an unsure die teaches."""

from dataclasses import replace

import numpy as np
import pytest

from coinbowl_vision import Purse
from coinbowl_vision.dice.faces import study
from coinbowl_vision.dice.finding import Place
from coinbowl_vision.dice.learnt import answer, disputed, portrait_of
from coinbowl_vision.dice.networks import FACES, Make
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Scene

D6 = Make("d6")
GREEN = (0.2, 0.55, 0.1)


@pytest.fixture
def bag(tmp_path):
    return Purse(tmp_path).bag


def seen(number, seed, body=None, **chances):
    """A d6 as the reader saw it, or with the doubts that are given, and its picture."""
    scene = Scene(seed, side=320, radius=0.2)
    place = Place(159.5 + 159.5j, 2 * scene.lay(Numbered("d6", number, body), 0).radius * scene.side)
    picture = scene.draw(0)
    look = study(picture, place, 0)
    if chances:
        doubts = [chances.get(f"_{face}", 0) if make == D6 else 0 for make, face in FACES]
        look = replace(look, faces=np.array(doubts))
    return look, portrait_of(picture, look.place)


def teach(bag, number, named=None, lesson=""):
    bag.teach(seen(number, 0)[1], "d6", named or number, lesson=lesson)


def test_a_taught_face_is_not_asked_about_again_until_it_is_unlearnt(bag):
    doubtful = seen(3, 1, _3=0.6, _5=0.4)
    assert answer(*doubtful, bag) is None
    teach(bag, 3, lesson="answer")
    assert answer(*doubtful, bag) == (D6, 3)
    bag.unlearn("answer")
    assert answer(*doubtful, bag) is None


def test_a_face_that_the_reader_takes_for_an_emblem_is_learnt(bag):
    teach(bag, 4)
    assert answer(*seen(4, 2, _None=1), bag) == (D6, 4)


def test_a_lesson_says_nothing_of_another_face_or_another_die(bag):
    teach(bag, 3)
    assert answer(*seen(5, 1, _3=0.6, _5=0.4), bag) is None
    assert answer(*seen(3, 1, GREEN, _3=0.6, _5=0.4), bag) is None


def test_a_face_that_a_person_named_otherwise_is_asked_about_and_not_told(bag):
    assert answer(*seen(2, 1), bag) == (D6, 2)
    teach(bag, 2, named=5)
    assert answer(*seen(2, 1), bag) is None


def test_two_looks_of_one_face_with_two_numbers_are_disputed(bag):
    teach(bag, 2)
    teach(bag, 4)
    bag.teach(seen(2, 3)[1], "d6", 5)
    assert {look.face for look in disputed(bag.looks)} == {2, 5}
