import pytest

from coinbowl.rules.quiver.perks import PERKS, perk_cost


@pytest.fixture
def gifted(sit):
    def archer(arrows, *perks, **rules):
        table = sit({"Wren": arrows}, perks=True, **rules)
        table.do("adjust_quiver", character="Wren", perks=perks)
        return table

    return archer


@pytest.mark.parametrize(("face", "bowl", "recovered"), [("H", 6, 2), ("T", 4, 0)])
def test_careful_eye(gifted, face, bowl, recovered):
    table = gifted(5, "careful_eye")
    table.shoot(face)
    table.do("search")
    assert (table.quiver().bowl, table.quiver().recovered) == (bowl, recovered)


def test_one_last_shot(gifted):
    table = gifted(1, "one_last_shot")
    table.shoot("TT")
    table.refuses("empty", "shoot")
    assert table.coins() == (0, 0, 0, 2)
    table.do("search")
    table.refuses("empty", "shoot")


def test_one_search_earns_two_perks_and_neither_acts_on_it(sit):
    table = sit({"Wren": 20}, perks=True)
    table.shoot("H" * 9)
    table.do("search")
    table.shoot("H" * 11)
    table.do("search", {"perk": [1, 1, 3]})
    quiver = table.quiver()
    assert (quiver.perks, quiver.bowl) == (("careful_eye", "lucky_bastard"), 20)
    assert quiver.recovered + perk_cost(quiver) - quiver.progress == 40


def test_perks_come_at_their_totals(sit):
    table = sit({"Wren": 10}, perks=True)
    table.dice.load(perk=[2, 3, 4, 5, 6, 1])
    totals = {}
    for _ in range(16):
        table.do("gain_arrows", character="Wren", count=1)
        table.shoot("H" * 10)
        table.do("search")
        totals.setdefault(len(table.quiver().perks), table.quiver().recovered)
    assert list(totals.values()) == [10, 20, 40, 70, 110, 160]
    assert set(table.quiver().perks) == set(PERKS)


def test_no_perk_acts_while_perks_are_off(gifted):
    table = gifted(5, "careful_eye")
    table.do("set_house_rules", rules={"perks": False})
    table.shoot("H")
    table.do("search")
    assert table.quiver().bowl == 5


@pytest.mark.parametrize("declared_first", [True, False])
@pytest.mark.parametrize(("second", "coins"), [("H", (4, 0, 1, 0)), ("T", (4, 0, 0, 1))])
def test_still_usable_flips_once_more_and_that_stands(gifted, declared_first, second, coins):
    table = gifted(5, "still_usable")
    table.shoot("T", minimum_damage=declared_first)
    if not declared_first:
        table.do("correct", minimum_damage=True)
    table.flip(second)
    assert (table.coins(), table.question) == (coins, None)


def test_still_usable_is_not_offered_after_heads(gifted):
    table = gifted(5, "still_usable")
    table.shoot("H", minimum_damage=True)
    assert table.question is None


def test_a_critical_keeps_its_coin_early_or_late(gifted):
    table = gifted(5, "lucky_bastard")
    table.do("shoot", critical=True)
    assert table.question is None
    table.shoot("T")
    table.do("correct", critical=True)
    assert table.coins() == (3, 0, 2, 0)


def test_a_critical_without_the_perk_is_flipped(table):
    table.shoot("T", critical=True)
    assert table.coins() == (11, 0, 0, 1)


def test_combat_craft_is_once_a_turn_and_once_for_each_perk(gifted):
    table = gifted(9, "combat_craft", "careful_eye")
    table.shoot("HHH")
    table.do("craft")
    assert (table.coins(), table.quiver().progress) == ((8, 0, 2, 0), 2)
    table.refuses("this turn", "craft")
    table.do("end_turn")
    table.do("craft")
    table.shoot("H")
    table.refuses("used up", "craft")


def test_the_lucky_coin_is_kept_on_tails_and_searched_for_by_itself(gifted):
    table = gifted(5, "lucky_arrow")
    table.shoot("H")
    table.do("shoot")
    table.do("flip", result="tails", lucky=True)
    assert table.coins() == (3, 0, 2, 0)
    table.do("search")
    assert "lucky coin by itself" in table.question.prompt
    table.flip("T")
    table.answer("yes")
    table.flip("H")
    assert (table.coins(), table.quiver().lucky, table.minutes) == ((5, 0, 0, 0), "held", 10)


def test_the_last_coin_is_the_lucky_one(gifted):
    table = gifted(2, "lucky_arrow")
    table.shoot("TT")
    assert (table.coins(), table.quiver().lucky) == ((0, 0, 1, 1), "kept")


def test_a_lucky_coin_given_up_is_taken_back_in_place_of_a_perk(gifted):
    table = gifted(12, "lucky_arrow")
    table.shoot("T")
    table.do("correct", lucky=True)
    table.do("search")
    table.flip("T")
    table.answer("no")
    assert (table.coins(), table.quiver().lucky) == ((11, 0, 0, 1), "lost")
    table.shoot("H" * 10)
    table.do("search")
    table.answer("yes")
    quiver = table.quiver()
    assert (quiver.lucky, quiver.perks, quiver.progress, quiver.bowl) == ("held", ("lucky_arrow",), 0, 11)


def test_with_all_six_perks_sixty_arrows_buy_the_lucky_coin_back(gifted):
    table = gifted(5, *PERKS)
    table.do("adjust_quiver", character="Wren", progress=58, lucky="lost")
    table.shoot("H")
    table.do("search")
    assert (table.quiver().lucky, table.quiver().progress) == ("held", 0)
