"""Kinds that share a face are told apart by size and colour, or else named as rivals."""

from dataclasses import replace

import numpy as np
import pytest

from coinbowl_vision import Disc, Purse
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.pictures import blur
from coinbowl_vision.virtual.mint import demo_coin, strange_coin
from tests.vision.mint import coin, design, disc_of, teach

CROWN = design(2)
SMALL, LARGE = ({"heads": CROWN, "tails": design(seed)} for seed in (3, 4))
PLAIN, COPPER, WARM_LAMP = (1, 1, 1), (0.8, 0.75, 1), (0.75, 0.85, 1)


def seen(face, seed, radius, colour=(1, 1, 1)):
    """As at a table, where the rim is never traced quite the same."""
    pixels = (disc_of(face, seed).pixels * colour).astype(np.uint8)
    return Disc(pixels, radius * (1 + 0.004 * (seed % 3 - 1)))


def teach_here(purse, kind, faces, radius, colour=(1, 1, 1)):
    purse.teach_all(
        [(seen(faces[f], seed, radius, colour), f) for f in FACES for seed in range(3)], kind=kind
    )


def may_be(purse, disc):
    reading = purse.read(disc)
    return {reading.kind, *reading.rivals}


@pytest.fixture
def two_sizes(purse):
    teach_here(purse, "small", SMALL, 50), teach_here(purse, "large", LARGE, 57)
    return purse


def test_size_tells_them_apart(two_sizes):
    assert may_be(two_sizes, seen(CROWN, 100, 50)) == {"small"}
    assert may_be(two_sizes, seen(CROWN, 100, 57)) == {"large"}
    assert two_sizes.lookalikes("small") == ()


@pytest.mark.parametrize("radius", [53.5, 40, 70, 0])
def test_a_size_that_fits_neither_is_no_guess_but_has_a_face(two_sizes, radius):
    assert may_be(two_sizes, seen(CROWN, 100, radius)) == {"small", "large"}
    assert two_sizes.read(seen(CROWN, 100, radius)).face == "heads"


def test_colour_tells_them_apart(purse):
    teach_here(purse, "brass", SMALL, 50), teach_here(purse, "copper", SMALL, 50, COPPER)
    assert may_be(purse, seen(CROWN, 100, 50)) == {"brass"}
    assert may_be(purse, seen(CROWN, 100, 50, COPPER)) == {"copper"}


def test_with_one_size_and_colour_only_the_other_face_tells(purse):
    (
        teach_here(purse, "one", SMALL, 50),
        teach_here(purse, "other", LARGE, 50.5),
        teach(purse, "third", coin(5)),
    )
    assert may_be(purse, seen(CROWN, 100, 50)) == {"one", "other"}
    assert may_be(purse, seen(LARGE["tails"], 100, 50)) == {"other"}
    assert [purse.lookalikes(kind) for kind in ("ONE", "third", "none")] == [("other",), (), ()]


def test_after_a_move_one_sure_coin_gives_the_measure_of_both(two_sizes, tmp_path):
    two_sizes.camera_moved()
    for purse in (two_sizes, Purse(tmp_path / "coins")):
        assert may_be(purse, seen(CROWN, 100, 57)) == {"small", "large"}
        purse.read(seen(SMALL["tails"], 100, 57, WARM_LAMP))
        assert may_be(purse, seen(CROWN, 100, 57, WARM_LAMP)) == {"small"}
        assert may_be(purse, seen(CROWN, 100, 65, WARM_LAMP)) == {"large"}


def test_after_a_move_so_does_one_answer(two_sizes):
    two_sizes.camera_moved()
    two_sizes.teach(seen(CROWN, 101, 57), "heads", kind="small")
    assert may_be(two_sizes, seen(CROWN, 100, 65)) == {"large"}


def test_a_move_that_nobody_reported_ends_the_trust_in_size(two_sizes):
    two_sizes.read(seen(LARGE["tails"], 100, 65))
    assert may_be(two_sizes, seen(CROWN, 100, 57)) == {"small", "large"}


def test_photos_say_nothing_of_size_or_colour_until_both_have_been_seen_here(purse):
    teach(purse, "small", SMALL)
    teach_here(purse, "large", LARGE, 0, COPPER)
    assert purse.lookalikes("small") == ("large",)
    purse.read(seen(SMALL["tails"], 100, 50))
    assert may_be(purse, seen(CROWN, 100, 50)) == {"small", "large"}
    purse.read(seen(LARGE["tails"], 100, 60))
    assert may_be(purse, seen(CROWN, 100, 50)) == {"small"}


def test_where_ones_heads_is_the_others_tails_the_face_waits_on_the_kind(purse):
    teach_here(purse, "small", SMALL, 50)
    teach_here(purse, "large", {"heads": LARGE["tails"], "tails": CROWN}, 57)
    assert [purse.read(seen(CROWN, 100, radius)).face for radius in (50, 57, 0)] == ["heads", "tails", None]


def test_a_kind_that_was_poorly_taught_is_still_a_rival(purse):
    teach(purse, "well taught", SMALL)
    grain = np.random.default_rng(0).normal(0, 6, (160, 160, 1))
    poor = np.clip(blur(disc_of(CROWN, 0).pixels, 1) / 12 + 120 + grain, 0, 255).astype(np.uint8)
    purse.teach(Disc(poor), "heads", kind="poorly taught")
    assert may_be(purse, disc_of(CROWN, 100)) == {"well taught", "poorly taught"}


def test_any_number_of_kinds_may_share_a_face(purse):
    for number in range(7):
        purse.teach(disc_of(CROWN, number % 3), "heads", kind=str(number))
    assert len(may_be(purse, disc_of(CROWN, 100))) == 7


def test_a_coin_learnt_in_play_is_no_rival_to_itself_once_it_is_named(purse):
    purse.teach_all([(disc_of(SMALL[face], 100), face) for face in FACES])
    teach(purse, "Wren's", SMALL)
    assert (may_be(purse, disc_of(CROWN, 101)), purse.lookalikes("Wren's")) == ({"Wren's"}, ())


def lit(face, seed, metal, lamp):
    """With the light that the watcher finds on the cloth round it."""
    blue, green, red = np.log(lamp)
    return replace(seen(face, seed, 80, np.multiply(metal, lamp)), light=(red - green, green - blue))


def test_a_lamp_that_makes_brass_look_like_copper_is_asked_about_once(purse):
    for kind, metal in (("brass", PLAIN), ("copper", COPPER)):
        purse.teach_all([(lit(SMALL[f], n, metal, PLAIN), f) for f in FACES for n in range(3)], kind=kind)
    assert may_be(purse, lit(CROWN, 100, PLAIN, PLAIN)) == {"brass"}
    assert may_be(purse, lit(CROWN, 100, PLAIN, COPPER)) == {"brass", "copper"}
    purse.teach(lit(CROWN, 100, PLAIN, COPPER), "heads", kind="brass")
    assert may_be(purse, lit(CROWN, 101, PLAIN, COPPER)) == {"brass"}
    assert may_be(purse, lit(CROWN, 101, COPPER, COPPER)) == {"copper"}
    assert may_be(purse, lit(CROWN, 101, COPPER, PLAIN)) == {"brass", "copper"}


def test_a_coin_that_passed_for_its_fellow_until_it_was_taught_does_not_spoil_the_fellows_measure(purse):
    teach_here(purse, "brass", SMALL, 50)
    copper = seen(CROWN, 100, 50, COPPER)
    assert may_be(purse, copper) == {"brass"}
    purse.teach(copper, "heads", kind="copper")
    assert may_be(purse, seen(CROWN, 101, 50)) == {"brass"}
    assert may_be(purse, seen(CROWN, 101, 50, COPPER)) == {"copper"}


def test_unrelated_coins_in_the_drawer_are_no_rivals(purse):
    teach(purse, "stag", demo_coin())
    for number in range(8):
        teach(purse, str(number), {f: strange_coin(2 * number + n) for n, f in enumerate(FACES)}, looks=1)
    assert {purse.read(disc_of(demo_coin()[f], seed)).rivals for f in FACES for seed in range(20, 24)} == {()}


def test_a_coin_in_the_drawer_with_the_same_head_yields_to_a_claimed_one_that_fits(purse):
    teach(purse, "in the drawer", LARGE), teach_here(purse, "Wren's", SMALL, 50)
    purse.set_claimed(["Wren's"])
    assert may_be(purse, seen(CROWN, 100, 50)) == {"Wren's"}
    assert may_be(purse, seen(CROWN, 100, 57)) == {"Wren's", "in the drawer"}


def test_an_untaught_coin_with_a_claimed_coins_head_is_not_taken_for_it(purse):
    teach_here(purse, "Wren's", SMALL, 50)
    purse.set_claimed(["Wren's"])
    larger = purse.read(seen(CROWN, 100, 59))
    assert (larger.kind, larger.face) == (None, "heads")
    assert purse.teach(seen(CROWN, 100, 59), "heads").kind == "Table coin"
    assert [may_be(purse, seen(CROWN, 101, radius)) for radius in (50, 59)] == [{"Wren's"}, {"Table coin"}]
