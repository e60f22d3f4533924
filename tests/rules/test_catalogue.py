"""How commands, facts and systems are found."""

from typing import get_args

import pytest

from coinbowl.rules.catalogue import any_of
from coinbowl.rules.state import Value
from coinbowl.rules.systems import joined


def test_a_subclass_leaves_its_parent_registered_and_needs_a_tag_of_its_own():
    class Base(Value, tag_field="type"):
        pass

    class Parent(Base, tag="parent"):
        pass

    class Child(Parent, tag="child"):
        pass

    assert get_args(any_of(Base)) == (Parent, Child)

    class Untagged(Parent):
        pass

    with pytest.raises(TypeError, match="Untagged needs a tag of its own"):
        any_of(Base)


def test_two_systems_cannot_mean_different_things_by_one_field():
    assert joined([("hp", int, 10), ("hp", int, 10)]) == [("hp", int, 10)]
    with pytest.raises(TypeError, match="declare “hp” differently"):
        joined([("hp", int, 10), ("hp", int, 5)])
