"""What an effect lets a character do while it lasts, and what a rest does to it."""

from collections.abc import Callable
from typing import NamedTuple

from coinbowl.rules.care import CareRules
from coinbowl.rules.care.patient import Patient
from coinbowl.rules.care.wellbeing import Kind, effects_on
from coinbowl.rules.clock import DAY, WATCH, Clock, TimePassed
from coinbowl.rules.fields import Name
from coinbowl.rules.house import HouseRules
from coinbowl.rules.load.packs import Packs
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import Roster
from coinbowl.rules.state import State


def _suggest(who: Patient) -> None:
    if who.test("presence").passed:
        who.note("order")


def _sudden_light(who: Patient) -> None:
    who.note("blinked" if who.test("vitality").passed else "stunned")


def _pull_pin(who: Patient) -> None:
    if left := who.effects["pins"].count - 1:
        who.begin("pins", count=left)
    else:
        who.end("pins")
    who.hurt(1)


def fumbles(who: Patient) -> bool:
    slips = who.die("slip", "Slippery hands", 6) <= 3
    who.note("fumbled" if slips else "held_on")
    return slips


def _sweet_tune(who: Patient) -> None:
    who.end("sweet_tune")
    who.relieve(1)


def _sour_tune(who: Patient) -> None:
    who.end("sour_tune")
    if not who.test("presence").passed:
        who.distress(1)
        who.note("tears")


def _worn_a_watch(who: Patient) -> bool:
    worn = who.effects.get("voidfold")
    return worn is not None and who.play[Clock].now - worn.since >= WATCH


def _take_off_voidfold(who: Patient) -> None:
    ripe, injuries = _worn_a_watch(who), [i for i in who.wellbeing.injuries if i.kind == "sight"]
    who.end("voidfold")
    if not ripe:
        who.note("too_soon")
    elif who.play[HouseRules][CareRules].care_heals_hp:
        who.heal_instead(max(1, len(injuries)))
    else:
        for injury in injuries:
            who.mend(injury)


class About(NamedTuple):
    name: str
    reminder: str
    trigger: str = ""  # the words on its button
    rule: Callable[[Patient], object] | None = None


EFFECTS: dict[Kind, About] = {
    "warm": About("Well slept", "+1 Threshold."),
    "fed": About("Fed", "A day’s food, from the saltstone."),
    "treacle": About("Treacle", "Food at rests and feasts does half its good."),
    "true_sight": About("Infusion", "Lies told nearby can be seen."),
    "sleepless": About("Wide awake", "Tonight’s rest will do no good."),
    "flacon": About("Essence", "+4 to the reaction rolls of humans.", "Make a suggestion", _suggest),
    "nighmilk": About(
        "Nighmilk", "Creatures show in any darkness short of total.", "Sudden light", _sudden_light
    ),
    "steadfast": About("Steadfast", "+4 against charm."),
    "pins": About(
        "Death Pins", "Each: +1 against fear, to damage dealt and to damage taken.", "Pull one out", _pull_pin
    ),
    "advantage": About("Sharp", "Intuition is tested on the lower of 2d20."),
    "hagslime": About(
        "Hagslime", "+4 against grapples, and fits through a head-sized hole.", "Use an item", fumbles
    ),
    "peepers": About("Joy Peepers", "A dim light. Sleep beneath them has no dreams."),
    "sweet_tune": About("A sweet tune", "The music box soothes.", "Listen", _sweet_tune),
    "sour_tune": About("A sour tune", "The music box calls for a Presence test.", "Listen", _sour_tune),
    "voidfold": About(
        "Voidfold", "Blindfolded. It heals once it has been worn a watch.", "Take it off", _take_off_voidfold
    ),
    "groomed": About("Groomed", "+1 Presence in civilised places."),
}


def _under(play: Play, name: str, kind: Kind) -> Patient:
    who = Patient(play, name)
    if kind not in who.effects:
        raise Refused(f"{EFFECTS[kind].name} has no hold on {who.name} now.")
    return who


class TriggerEffect(GameCommand, tag="trigger_effect"):
    """Do what an effect allows or risks: a suggestion, sudden light, pulling a pin, and the like."""

    character: Name
    effect: Kind

    def run(self, play: Play) -> None:
        who, about = _under(play, self.character, self.effect), EFFECTS[self.effect]
        if about.rule is None:
            raise Refused(f"{about.name} has nothing to roll.")
        about.rule(who)


class EndEffect(GameCommand, tag="end_effect"):
    """End an effect early, with nothing else coming of it."""

    character: Name
    effect: Kind

    def run(self, play: Play) -> None:
        _under(play, self.character, self.effect).end(self.effect)


def is_spoiled(state: State, sleeper: int, minutes: int) -> bool:
    """The infusion spoils one night: not a nap, and not a rest that has a second night in it."""
    return WATCH <= minutes <= DAY and "sleepless" in effects_on(state, sleeper)


def sleep(
    sleepers: list[Patient], minutes: int, pass_time: Callable[[], None], *, blankets: set[int]
) -> None:
    """A watch or more is a night. What lasts until the night is still there after a nap."""
    night = minutes >= WATCH
    spoiled = {who.id for who in sleepers if is_spoiled(who.play.state, who.id, minutes)}
    before = [(who, who.effects) for who in sleepers]
    dreamless = any("peepers" in effects for _, effects in before)
    for who, effects in before:
        if who.id in spoiled:
            who.note("no_good")
        if "treacle" in effects:
            who.note("half_food")
        if dreamless:
            who.note("no_dreams")
        for kind in ("sleepless", "treacle", "true_sight") if night else ():
            who.end(kind)
    pass_time()
    for who in sleepers:
        if night and who.id in blankets - spoiled:
            who.begin_for_the_day("warm")
        if _worn_a_watch(who):
            _take_off_voidfold(who)


def rest_party(play: Play, minutes: int) -> None:
    """Everyone sleeps, and whoever carries a blanket sleeps in it."""
    party = [Patient(play, character.name) for character in play[Roster].playing]
    blankets = {item.carrier for item in play[Packs].items if item.object == "blanket"}
    sleep(party, minutes, lambda: play.record(TimePassed(minutes)), blankets=blankets)
