"""The hunt's roll, and what follows from it: omens, questions and slaying."""

from typing import Literal

from coinbowl.rules.care.wellbeing import pins_worn
from coinbowl.rules.clock import WATCH, TimePassed
from coinbowl.rules.fields import Id, Line, Name, folded, tidy_lines
from coinbowl.rules.house import require
from coinbowl.rules.hunt import HuntSheet
from coinbowl.rules.hunt.dice import SHORT, Outcome, choices
from coinbowl.rules.hunt.marks import BeastMarked, known_as, learn_name, mark_damage, marked_beast
from coinbowl.rules.hunt.party import Party, Pool, pool
from coinbowl.rules.hunt.regions import Creature, roll_creature
from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import GM, Option, Refused
from coinbowl.rules.quiver.search import refuse_in_flight
from coinbowl.rules.roster import Roster
from coinbowl.rules.state import Fact, Part, State, Value

PASSES = ("unaware", "fresh", "trail")
FRESH = ("unaware", "fresh")

Fate = Literal["killed", "disabled", "hurt_badly", "alerted", "spared"]


class Omen(Value):
    """A sign of a creature, which the party may follow. The creature is the GM's secret."""

    id: int
    sign: str
    creature: str  # the GM's secret, until it is followed
    faint: bool = False


class HuntRolled(Fact, tag="hunt_rolled"):
    """A hunt's dice, those that were kept, and what came of them."""

    hunters: tuple[int, ...]  # the leader first
    region: str
    score: int
    encumbrance: int
    dice: tuple[int, ...]
    kept: tuple[int, ...]
    outcome: Outcome
    absent: str = ""  # the marked beast that the hunt was for, if it does not live there

    def apply(self, state: State) -> State:
        askers = self.hunters if self.outcome in FRESH else ()
        state = state.change(Hunting, hunts=state[Hunting].hunts + 1, answers=(), followed=())
        return state.change(Hunting, last=self, askers=askers, prey=None, met=None, attack=None)


class Prey(Value):
    name: str
    mighty: bool
    omen: int


class PreyAttacked(Fact, tag="prey_attacked"):
    """The party has struck at its prey."""

    prey: str
    fate: Fate
    score: int = 0
    damage: int = 0
    omen: int | None = None  # the one that a kill leaves nothing to follow

    def apply(self, state: State) -> State:
        omens = tuple(omen for omen in state[Hunting].omens if omen.id != self.omen)
        return state.change(Hunting, prey=None, attack=self, omens=omens)


class TrailRead(Fact, tag="trail_read"):
    """A hunter has asked the trail a question, and had a yes or a no."""

    character: int
    question: str
    yes: bool

    def apply(self, state: State) -> State:
        askers = tuple(asker for asker in state[Hunting].askers if asker != self.character)
        return state.change(Hunting, askers=askers, answers=(*state[Hunting].answers, self))


class Hunting(Part):
    """The open omens, and the last hunt with all that has come of it."""

    last: HuntRolled | None = None
    askers: tuple[int, ...] = ()  # the hunters who still have a question
    prey: Prey | None = None  # while it is unaware
    attack: PreyAttacked | None = None
    known: tuple[str, ...] = ()  # the creatures that the players have been shown
    met: str | None = None  # the creature of an encounter or ambush: for the GM to reveal
    omens: tuple[Omen, ...] = ()
    omens_found: int = 0
    hunts: int = 0
    answers: tuple[TrailRead, ...] = ()
    followed: tuple[Omen, ...] = ()  # since the last hunt


def _shown(state: State, creature: str) -> State:
    return learn_name(state, creature).change(Hunting, known=tuple(sorted({*state[Hunting].known, creature})))


class OmenFound(Fact, tag="omen_found"):
    omen: Omen

    def apply(self, state: State) -> State:
        return state.change(Hunting, omens=(*state[Hunting].omens, self.omen), omens_found=self.omen.id)


class OmenClosed(Fact, tag="omen_closed"):
    """An omen has been followed, or let go."""

    omen: Omen
    followed: bool

    def apply(self, state: State) -> State:
        if self.followed:
            followed = (*state[Hunting].followed, self.omen)
            state = _shown(state, self.omen.creature).change(Hunting, followed=followed)
        return state.change(Hunting, omens=tuple(o for o in state[Hunting].omens if o.id != self.omen.id))


class CreatureMet(Fact, tag="creature_met"):
    creature: str

    def apply(self, state: State) -> State:
        return state.change(Hunting, met=self.creature)


class PreyFound(Fact, tag="prey_found"):
    prey: Prey

    def apply(self, state: State) -> State:
        return _shown(state, self.prey.name).change(Hunting, prey=self.prey)


class Hunt(GameCommand, tag="hunt"):
    """Roll the party's hunt, with the party, edges and region last used."""

    def run(self, play: Play) -> None:
        require(play, "hunt")
        if not play.resumed:  # a shot made while the dice are being chosen does not spoil them
            refuse_in_flight(play)
        party = pool(play.state)
        if not party.region.creatures:
            raise Refused(f"Nothing lives in {party.region.name} yet: the GM can add creatures to it.")
        rolled = _roll(play, party)
        marker = play[Party].for_mark
        beast = marked_beast(play.state, marker) if marker is not None else None
        quarry = party.region.creature(beast) if beast else None
        play.record(rolled.but(absent=known_as(play.state, beast)) if beast and not quarry else rolled)
        _follow(play, party, rolled.outcome, quarry)
        play.record(TimePassed(WATCH // 2 if rolled.outcome in FRESH else WATCH))
        if beast and marker is not None:
            play.record(BeastMarked(marker, beast, renewed=True))
        if rolled.outcome == "unaware":
            play.then(Slay(ask=True))


def _roll(play: Play, party: Pool) -> HuntRolled:
    leader = party.hunters[0].id
    dice = play.roll("hunt", "The hunt", *[6] * party.dice, by=leader)
    open_to = choices(dice, party.score)
    options = [Option(name, " · ".join(map(str, three)), SHORT[name]) for name, three in open_to.items()]
    prompt = f"Keep which three? They pass on {party.score} or less."
    chosen = play.choose("keep", prompt, options, default=options[0].value, by=leader)
    outcome, kept = next(choice for choice in open_to.items() if choice[0] == chosen)
    hunters = tuple(hunter.id for hunter in party.hunters)
    return HuntRolled(hunters, party.region.name, party.score, party.encumbrance, dice, kept, outcome)


def _follow(play: Play, party: Pool, outcome: Outcome, quarry: Creature | None) -> None:
    if outcome in ("encounter", "ambush"):
        play.record(CreatureMet((quarry or roll_creature(play, party.region)).name))
        return
    creatures = [
        quarry or roll_creature(play, party.region) for _ in range(1 + party.scouts * (outcome in PASSES))
    ]
    for creature in creatures:
        found = play[Hunting].omens_found
        sign = creature.omens[found % len(creature.omens)]
        play.record(OmenFound(Omen(found + 1, sign, creature.name, faint=outcome == "old")))
    if outcome == "unaware":
        play.record(
            PreyFound(Prey(creatures[0].name, creatures[0].mighty, play[Hunting].omens[-len(creatures)].id))
        )


class Slay(GameCommand, tag="slay"):
    """Try to slay prey that is unaware. With `ask`, the hunters are first asked whether they will."""

    ask: bool = False

    @property
    def subject(self) -> str:
        return "slaying"

    def run(self, play: Play) -> None:
        prey, hunt = play[Hunting].prey, play[Hunting].last
        if prey is None or hunt is None:
            raise Refused("There is no unaware prey to slay.")
        leader = play[Roster][hunt.hunters[0]]
        score = leader.sheet[HuntSheet].hunt - encumbrance(play.state, leader.id)
        chance = 1 - (1 - min(max(score, 0), 6) / 6) ** len(hunt.hunters)
        name = known_as(play.state, prey.name)
        prompt = f"{name}, unaware. Try to slay it? The roll passes {chance:.0%} of the time."
        if self.ask and not play.confirm("try_slay", prompt, "Strike", "Let it be", by=leader.id):
            play.record(PreyAttacked(name, "spared"))
        elif min(play.roll("slay", "Slaying", *[6] * len(hunt.hunters), by=leader.id)) > score:
            damage = play.die("damage", "Damage", 6, by=leader.id) + leader.sheet[HuntSheet].hunt
            damage += mark_damage(play.state, hunt.hunters, prey.name) + pins_worn(play.state, leader.id)
            play.record(PreyAttacked(name, "alerted", score, damage))
        elif prey.mighty:
            prompt = f"{name} is too mighty to kill. What does the blow do?"
            disables = play.confirm("mighty", prompt, "Disables an ability", "Heavy damage", by=GM)
            play.record(PreyAttacked(name, "disabled" if disables else "hurt_badly", score))
        else:
            play.record(PreyAttacked(name, "killed", score, omen=prey.omen))


class ReadTrail(GameCommand, tag="read_trail"):
    """Put a hunter's one yes/no question about a fresh trail to the GM."""

    character: Name
    question: Line = ""

    @property
    def subject(self) -> tuple[str, str]:
        return "reading the trail", folded(self.character)

    def run(self, play: Play) -> None:
        hunter = play[Roster].named(self.character)
        if hunter.id not in play[Hunting].askers:
            raise Refused(f"{hunter.name} has no question to ask: that takes a fresh trail, one each.")
        question = tidy_lines(self.question, "A question") if self.question.strip() else ""
        prompt = f"{hunter.name} asks “{question}”" if question else f"Answer {hunter.name}’s question."
        play.record(TrailRead(hunter.id, question, play.confirm("trail", prompt, "Yes", "No", by=GM)))


class CloseOmen(GameCommand, tag="close_omen"):
    """Follow an omen to its creature, or dismiss it."""

    omen: Id
    follow: bool

    def run(self, play: Play) -> None:
        omen = next((omen for omen in play[Hunting].omens if omen.id == self.omen), None)
        if omen is None:
            raise Refused("That omen has already been followed or dismissed.")
        if omen.faint and self.follow:
            raise Refused("That omen is too faint to follow.")
        play.record(OmenClosed(omen, self.follow))
