"""A check, and the deal that Sam Slick offers on it."""

from fractions import Fraction
from typing import Literal

from coinbowl.rules.golden_fields import Deal, KidsRules
from coinbowl.rules.golden_fields.gear import GearMoved
from coinbowl.rules.golden_fields.kids import Kid, KidFact, Kids, Knack, StaminaChanged, WeaponChanged
from coinbowl.rules.house import HouseRules
from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.play import Play
from coinbowl.rules.questions import Option
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Part, State, Value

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
# A kid can have two deals open, as for a blow and a defence, so each says what it is for.
_FAILURES: dict[Move, str] = {
    "check": "{name} fails",
    "root_around": "{name} roots around blindly",
    "stick": "{name}’s stick misses {what}",
    "rock": "{name}’s rock misses {what}",
    "defend": "{name} fails to defend",
    "trick": "{name}’s trick only just works",
    "run_away": "{name} fails to get away",
    "revive": "{name} fails to rouse {what}",
    "rescue": "{name} fails to rescue {what}",
}


def odds(score: int, deal: Deal | None = None) -> Fraction:
    """The chance of one roll passing. A reroll is a plain roll."""
    plain = Fraction(min(max(score + 4 * (deal == "minus_four"), 0), 20), 20)
    return 1 - (1 - plain) ** 2 if deal == "lower_of_two" else plain


def score_of(state: State, kid: Kid, knack: Knack) -> int:
    return int(getattr(kid, knack)) - encumbrance(state, kid.character)


class Checked(KidFact, tag="checked"):
    """A kid's roll against a score, and what it was for."""

    move: Move
    knack: Knack
    roll: int
    score: int
    what: str = ""

    @property
    def passed(self) -> bool:
        return self.roll <= self.score

    def apply(self, state: State) -> State:
        return state.change(Checks, made=state[Checks].made + 1, last=self)


class Checks(Part):
    """The checks that have been made, and the last of them."""

    made: int = 0
    last: Checked | None = None


class DealStruck(KidFact, tag="deal_struck"):
    price: Price


class Attempt(Value):
    """What a kid is trying. `target` is an enemy's id, an ally's or a slot, and `what` is its name."""

    number: int  # tells apart two that are otherwise alike
    character: int
    move: Move
    knack: Knack
    score: int
    what: str = ""
    target: int = 0
    encounter: int | None = None  # the one that was open, and its round
    round: int = 0


def roll_check(play: Play, attempt: Attempt, deal: Deal | None = None) -> Checked:
    kid, score = attempt.character, attempt.score
    prompt = f"{name_of(play.state, kid)}’s {attempt.knack.capitalize()}, on {score} or less"
    dice = play.roll("check", prompt, *[20] * (1 + (deal == "lower_of_two")), by=kid)
    total = min(dice) - 4 * (deal == "minus_four")
    play.record(checked := Checked(kid, attempt.move, attempt.knack, total, score, attempt.what))
    return checked


def strike_deal(play: Play, attempt: Attempt, failed_with: int | None = None) -> bool:
    """Offer a deal, before the roll or after one that failed, and take its price."""
    kid, score = play[Kids].by_character[attempt.character], attempt.score
    form, packed = play[HouseRules][KidsRules].deal, [gear for gear in kid.gear if gear.holder == "backpack"]
    usual = USUAL_PRICES.get(attempt.move, "stamina")
    prices = dict.fromkeys(["stamina" if usual == "pack" and not packed else usual, "stamina", "other"])
    options = [
        *(Option(price, PRICES[price]) for price in PRICES if price in prices),
        Option("no", "No deal"),
    ]
    chance, plain = f"{float(odds(score, form)):.0%}", f"{float(odds(score)):.0%}"
    prompt = f"Sam Slick can make it {chance} in place of {plain}. At what price?"
    if failed_with is not None:
        failure = _FAILURES[attempt.move].format(name=name_of(play.state, kid.character), what=attempt.what)
        news = f"{failure}, with {failed_with}."
        prompt = f"{news} Sam Slick’s reroll passes {plain} of the time. At what price?"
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
