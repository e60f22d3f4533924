"""A check, and the deal that Sam Slick offers on it."""

from fractions import Fraction
from typing import Literal

from coinbowl.rules.fields import Name
from coinbowl.rules.golden_fields import Deal, KidsRules
from coinbowl.rules.golden_fields.gear import GearMoved
from coinbowl.rules.golden_fields.kids import Kid, KidFact, Knack, StaminaChanged, WeaponChanged
from coinbowl.rules.house import HouseRules
from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Option
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import State

Move = Literal["check", "root_around", "stick", "rock", "defend", "trick", "run_away", "revive", "rescue"]
Price = Literal["stick", "rock", "pack", "stamina", "other"]
PRICES: dict[Price, str] = {
    "stick": "The stick breaks",
    "rock": "The rocks run out",
    "pack": "Something falls from the pack",
    "stamina": "1 Stamina",
    "other": "A price that the GM names",
}
USUAL_PRICES: dict[Move, Price] = {"stick": "stick", "rock": "rock", "run_away": "pack"}


def odds(score: int, deal: Deal | None = None) -> Fraction:
    """The chance of one roll passing. A reroll is a plain roll."""
    plain = Fraction(min(max(score + 4 * (deal == "minus_four"), 0), 20), 20)
    return 1 - (1 - plain) ** 2 if deal == "lower_of_two" else plain


def score_of(state: State, kid: Kid, knack: Knack) -> int:
    return int(getattr(kid, knack)) - encumbrance(state, kid.character)


class Checked(KidFact, tag="checked"):
    move: Move
    knack: Knack
    roll: int
    score: int
    what: str = ""


class DealStruck(KidFact, tag="deal_struck"):
    price: Price


class KidCheck(GameCommand, kw_only=True):
    """`deal` declares one before the roll. A reroll needs no declaring: a failed check offers it."""

    character: Name
    deal: bool = False

    def check(self, play: Play, kid: Kid, move: Move, knack: Knack, what: str = "") -> bool:
        form, score = play[HouseRules][KidsRules].deal, score_of(play.state, kid, knack)
        prompt = f"{name_of(play.state, kid.character)}’s {knack.capitalize()}, on {score} or less"

        def roll(deal: Deal | None) -> bool:
            dice = play.roll("check", prompt, *[20] * (1 + (deal == "lower_of_two")), by=kid.character)
            total = min(dice) - 4 * (deal == "minus_four")
            play.record(Checked(kid.character, move, knack, total, score, what))
            return total <= score

        if form == "reroll":
            return roll(None) or (_strike_deal(play, kid, move, score) and roll(form))
        return roll(form if self.deal and _strike_deal(play, kid, move, score) else None)


def _strike_deal(play: Play, kid: Kid, move: Move, score: int) -> bool:
    form, packed = play[HouseRules][KidsRules].deal, [gear for gear in kid.gear if gear.holder == "backpack"]
    usual = USUAL_PRICES.get(move, "stamina")
    prices = dict.fromkeys(["stamina" if usual == "pack" and not packed else usual, "stamina", "other"])
    options = [
        *(Option(price, PRICES[price]) for price in PRICES if price in prices),
        Option("no", "No deal"),
    ]
    chance, plain = f"{float(odds(score, form)):.0%}", f"{float(odds(score)):.0%}"
    prompt = f"Sam Slick can make it {chance} in place of {plain}. At what price?"
    if form == "reroll":
        prompt = (
            f"That fails. Sam Slick offers another roll, which passes {chance} of the time. At what price?"
        )
    chosen = play.choose("deal", prompt, options, by=kid.character)
    if (price := next((price for price in PRICES if price == chosen), None)) is None:
        return False
    play.record(DealStruck(kid.character, price))
    if price == "stick" or price == "rock":
        play.record(WeaponChanged(kid.character, price, False))
    elif price == "pack":
        fallen = play.die("falls", "What falls", len(packed), by=kid.character) if packed[1:] else 1
        play.record(GearMoved(kid.character, sorted(packed, key=lambda gear: gear.slot)[fallen - 1], None))
    elif price == "stamina":
        play.record(StaminaChanged(kid.character, kid.stamina - 1))
    return True
