"""What each object does when it is used."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec import Meta

from coinbowl.rules.care import CareRules, effects
from coinbowl.rules.care import wellbeing as facts
from coinbowl.rules.care.music_box import MusicFlipOwed
from coinbowl.rules.care.objects import OBJECTS, About, Object
from coinbowl.rules.care.patient import Patient, Test
from coinbowl.rules.care.wellbeing import Cares, pins_worn
from coinbowl.rules.clock import DAY, HOUR, WATCH, Clock, TimePassed
from coinbowl.rules.fields import Id, Name, folded, tidy
from coinbowl.rules.house import HouseRules
from coinbowl.rules.load.items import ItemChanged, ItemGone
from coinbowl.rules.load.packs import Item, Packs
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import GM, Option, Refused
from coinbowl.rules.roster import MOST_CHARACTERS

GULPS = {"one": 1, "two": 2, "three": 3}
MOST_PINS = 20


class Use(NamedTuple):
    play: Play
    user: Patient
    way: str
    others: list[Patient]
    creature: str
    meanwhile: bool

    def takes(self, minutes: int) -> None:
        if not self.meanwhile:
            self.play.record(TimePassed(minutes))

    @property
    def target(self) -> Patient:
        return self.others[0] if self.others else self.user


def _flask(use: Use) -> None:
    who, gulps = use.user, GULPS[use.way]
    if not who.wellbeing.memories:
        raise Refused(f"{who.name} has nothing in Memory to wash away.")
    for _ in range(
        min(who.die("memories", "Slots emptied", 6) if gulps == 3 else 1, len(who.wellbeing.memories))
    ):
        held = who.wellbeing.memories
        if gulps == 1:
            by_id = {str(memory.id): memory for memory in held}
            options = [Option(key, memory.name) for key, memory in by_id.items()]
            gone = by_id[use.play.choose("forget", f"What does {who.name} forget?", options, by=who.id)]
        elif len(held) > 1:
            gone = held[who.die("memory", "Which slot", len(held)) - 1]
        elif use.play.was_asking("memory"):
            raise Refused(f"{who.name}’s Memory has changed, so the flask was not drunk.")
        else:
            gone = held[0]
        use.play.record(facts.MemoryEmptied(who.id, gone))
    if gulps == 3 and not who.test("presence").passed and who.sheet.memory_slots:
        use.play.record(facts.NumberChanged(who.id, "memory_slots", -1))


def _saltstone(use: Use) -> None:
    use.takes(WATCH // 2)
    use.user.begin("fed", DAY)


def _treacle(use: Use) -> None:
    use.user.relieve(1)
    use.user.begin("treacle")


def _infusion(use: Use) -> None:
    use.user.relieve(use.user.die("relief", "Stress eased", 2))
    use.user.begin("true_sight", DAY)
    if use.user.die("sleepless", "Tonight’s sleep", 6) <= 3:
        use.user.begin("sleepless", DAY)


def _cigars(use: Use) -> None:
    use.user.relieve(1)
    if not use.user.test("vitality").passed:
        use.user.hurt(use.user.die("cough", "HP coughed away", 3))


def _ballad(use: Use) -> None:
    sung = use.user.test("presence").passed
    passes = [(listener, sung + listener.test("knowledge").passed) for listener in use.others]
    use.takes(HOUR)
    for listener, passed in passes:
        if passed:
            listener.relieve(2)
        if passed == 2:
            listener.begin("steadfast", WATCH)


def _pins(use: Use) -> None:
    if (worn := pins_worn(use.play.state, use.user.id)) >= MOST_PINS:
        raise Refused(f"{use.user.name} already wears {MOST_PINS} pins.")
    use.user.begin("pins", count=worn + 1)


def _game(use: Use) -> None:
    first, second = use.user.test("intuition"), use.target.test("intuition")
    _score_game(use.user, first, second)
    _score_game(use.target, second, first)


def _score_game(player: Patient, own: Test, other: Test) -> None:
    player.note("drew" if own.passed == other.passed else "won" if own.passed else "lost")
    if own.die == 1:
        player.relieve(2)
        player.begin("advantage", WATCH)
    elif own.die == 20:
        player.distress(2)
    elif own.passed == other.passed:
        player.relieve(1)
    elif own.passed:
        player.relieve(player.die("relief", f"{player.name}’s stress eased", 2))
    else:
        player.distress(1)


def _pouch(use: Use) -> None:
    if use.way == "wake":
        use.target.note("woken")
    elif use.target.test("presence", "charm" if use.way == "charm" else None).passed:
        use.target.note("shaken_off")


def _words(use: Use) -> None:
    play, name = use.play, tidy(use.creature, "The creature’s name") if use.way == "calm" else use.target.name
    who, today = name.casefold() if use.way == "calm" else use.target.id, play[Clock].end_of_day
    if play[Cares].soothed.get(who, 0) > play[Clock].now:
        raise Refused(f"{name} has already heard the Soothing Words today.")
    if use.way == "calm":
        score = play.amount("its_presence", f"What is the Presence of {name}?", 0, 30, default=10, by=GM)
        play.record(
            facts.Soothed(who, today, play.die("presence", f"{name}, on {score} or less", 20) <= score)
        )
        return
    if use.user.test("presence").passed:
        use.user.relieve(1)
    use.target.relieve(1)
    play.record(facts.Soothed(who, today))


def _spit(use: Use) -> None:
    who, now = use.target, use.play[Clock].now
    if use.play[HouseRules][CareRules].care_heals_hp:
        who.heal_instead(1)
        return
    burns = {str(i.id): i for i in who.wellbeing.injuries if i.kind == "burn" and now - i.since < HOUR}
    if not burns:
        raise Refused(f"{who.name} has no burn less than an hour old.")
    options = [Option(key, burn.name, f"Severity {burn.severity}") for key, burn in burns.items()]
    who.mend(burns[use.play.choose("burn", "Which burn?", options, by=who.id)])


def _music_box(use: Use) -> None:
    use.play.record(TimePassed(use.user.die("tune", "Minutes that it plays", 6)), MusicFlipOwed(use.user.id))


def _voidfold(use: Use) -> None:
    if "voidfold" in use.user.effects:
        raise Refused(f"{use.user.name} is already wearing the Voidfold.")
    use.user.begin("voidfold")


def _comb(use: Use) -> None:
    use.takes(HOUR)
    use.user.relieve(1)
    use.user.begin_for_the_day("groomed")


RULES: dict[Object, Callable[[Use], None]] = {
    "flask": _flask,
    "blanket": lambda use: effects.sleep([use.user], WATCH, lambda: use.takes(WATCH), blankets={use.user.id}),
    "saltstone": _saltstone,
    "treacle": _treacle,
    "infusion": _infusion,
    "cigars": _cigars,
    "flacon": lambda use: use.user.begin("flacon", WATCH // 2),
    "nighmilk": lambda use: use.user.begin("nighmilk", WATCH // 2),
    "mirror": lambda use: use.user.note("flash" if use.way == "sun" else "moon"),
    "ballad": _ballad,
    "pins": _pins,
    "game": _game,
    "hagslime": lambda use: use.user.begin("hagslime", WATCH // 2),
    "peepers": lambda use: use.user.begin("peepers"),
    "pouch": _pouch,
    "words": _words,
    "spit": _spit,
    "music_box": _music_box,
    "voidfold": _voidfold,
    "comb": _comb,
}


class UseObject(GameCommand, tag="use_object"):
    """Use an Object of Care, in its first way unless another is named.

    `others` are the listeners, the opponent or the one treated. `creature` is the one to be calmed.
    With `meanwhile`, a use that takes time shares it with something else, and the clock stays put.
    Of several that are alike, `item` says which; or else it is the emptiest that will do.
    """

    character: Name
    object: Object
    way: Name | None = None
    others: Annotated[tuple[Name, ...], Meta(max_length=MOST_CHARACTERS)] = ()
    creature: Name = ""
    meanwhile: bool = False
    item: Id | None = None

    @property
    def subject(self) -> tuple[Object, str]:
        return self.object, folded(self.character)

    def run(self, play: Play) -> None:
        user, about = Patient(play, self.character), OBJECTS[self.object]
        way = self.way or next(iter(about.ways))
        if way not in about.ways:
            raise Refused(f"The ways to use the {about.name} are: {', '.join(about.ways)}.")
        spent = GULPS.get(way, 1)
        item = _held(user, self.object, spent, self.item)
        others = [] if way == "calm" else self._company(user, about)
        play.record(facts.ObjectUsed(user.id, self.object, way, tuple(other.id for other in others)))
        if item and "hagslime" in user.effects and effects.fumbles(user):
            return
        RULES[self.object](Use(play, user, way, others, self.creature, self.meanwhile))
        if item and (way == "sun" or item.uses == spent):
            play.record(ItemGone(item, used_up=True))
        elif item and item.uses:
            play.record(ItemChanged(item.but(uses=item.uses - spent)))

    def _company(self, user: Patient, about: About) -> list[Patient]:
        named = (Patient(user.play, name) for name in self.others if about.company != "none")
        others = list({other.id: other for other in named if other.id != user.id}.values())
        if about.company in ("other", "several") and not others:
            raise Refused(f"The {about.name} needs someone else: say who.")
        if about.company != "several" and len(others) > 1:
            raise Refused(f"The {about.name} works on one other at a time.")
        return others


def _held(user: Patient, wanted: Object, spent: int, which: int | None) -> Item | None:
    """The item to use. An object that lives in Memory has none."""
    if any(memory.object == wanted for memory in user.wellbeing.memories):
        return None
    items = [
        item for item in user.play[Packs].of(user.id) if item.object == wanted and which in (None, item.id)
    ]
    if not items:
        raise Refused(
            f"{user.name} does not have {'the' if which is None else 'that'} {OBJECTS[wanted].name}."
        )
    if not (enough := [item for item in items if (item.uses or spent) >= spent]):
        raise Refused(f"The {OBJECTS[wanted].name} does not have {spent} uses left.")
    return min(enough, key=lambda item: item.uses or 0)
