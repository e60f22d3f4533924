"""Perks: earning them, and Combat Craft, the one that a player uses at will."""

from typing import NamedTuple

from coinbowl.rules.fields import Name
from coinbowl.rules.house import require
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import (
    ORDINARY,
    ArrowsGained,
    Perk,
    Quiver,
    Quivers,
    ammunition_named,
    archer_named,
    archers,
    has_perk,
    perks_are_on,
    put_quiver,
)
from coinbowl.rules.quiver.combat import Combat, add_effort, change_effort
from coinbowl.rules.roster import Character
from coinbowl.rules.state import Fact, State


class About(NamedTuple):
    name: str
    effect: str


PERKS: dict[Perk, About] = {  # in the order of the d6
    "careful_eye": About("Careful Eye", "Any recovery yields one extra arrow."),
    "still_usable": About("Still Usable", "After tails on minimum damage, flip once more."),
    "lucky_bastard": About("Lucky Bastard", "A critical hit keeps its coin, with no flip."),
    "one_last_shot": About("One Last Shot", "Once a combat, an emptied bowl gains a coin."),
    "combat_craft": About("Combat Craft", "In combat, reach a spent arrow to move a kept coin to the bowl."),
    "lucky_arrow": About("Lucky Arrow", "One marked coin is kept on tails too."),
}


def perk_cost(quiver: Quiver) -> int:
    return 10 * max(1, len(quiver.perks))


def perk_due(state: State, archer: int) -> bool:
    quiver = state[Quivers][archer]
    return perks_are_on(state) and not state[Combat].open and quiver.progress >= perk_cost(quiver)


class RecoveryCounted(Fact, tag="recovery_counted"):
    character: int
    count: int
    toward_perks: bool

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character]
        progress = quiver.progress + self.count * self.toward_perks
        quiver = quiver.but(recovered=quiver.recovered + self.count, progress=progress)
        return put_quiver(state, self.character, quiver)


class PerkEarned(Fact, tag="perk_earned"):
    """`perk` is None when the arrows were counted and bought nothing, or bought back the lucky coin."""

    character: int
    cost: int
    perk: Perk | None
    lucky_back: bool = False

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character]
        quiver = quiver.but(progress=quiver.progress - self.cost)
        if self.perk:
            quiver = quiver.but(perks=(*quiver.perks, self.perk))
        if self.lucky_back or self.perk == "lucky_arrow":
            quiver = quiver.but(lucky="held")
        return put_quiver(state, self.character, quiver)


class ArrowCrafted(Fact, tag="arrow_crafted"):
    character: int
    ammunition: int = ORDINARY

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character]
        if not quiver.plain_kept(self.ammunition):
            quiver = quiver.but(lucky="held")
        state = put_quiver(state, self.character, quiver.move("kept", "bowl", 1, self.ammunition))
        state = change_effort(state, self.character, crafted_this_turn=True)
        return add_effort(state, self.character, crafts=1)


class TurnEnded(Fact, tag="turn_ended"):
    character: int

    def apply(self, state: State) -> State:
        return change_effort(state, self.character, crafted_this_turn=False)


def count_recovery(play: Play, archer: int, count: int) -> None:
    """Count one recovery, with the extra arrow that Careful Eye gives it."""
    if has_perk(play.state, archer, "careful_eye"):
        play.record(ArrowsGained(archer, 1, "careful_eye", play[Quivers][archer].kinds[0].id))
        count += 1
    play.record(RecoveryCounted(archer, count, perks_are_on(play.state)))


def award_perks(play: Play) -> None:
    if any(perk_due(play.state, archer.id) for archer in archers(play.state)):
        play.then(EarnPerks())


class EarnPerks(GameCommand, tag="earn_perks"):
    """Roll every perk that is due. A search does this by itself."""

    def run(self, play: Play) -> None:
        due = [archer for archer in archers(play.state) if perk_due(play.state, archer.id)]
        if not due:
            raise Refused("Nobody has a perk to roll.")
        for archer in due:
            while perk_due(play.state, archer.id):
                _earn(play, archer)


def _earn(play: Play, archer: Character) -> None:
    quiver = play[Quivers][archer.id]
    cost, has_all = perk_cost(quiver), len(quiver.perks) == len(PERKS)
    if quiver.lucky == "lost" and quiver[ORDINARY].bowl:
        prompt = f"Does {archer.name} take the lucky coin back, in place of a perk?"
        if has_all or play.confirm("lucky_back", prompt, "Take it back", "Roll a perk", by=archer.id):
            play.record(PerkEarned(archer.id, cost, None, lucky_back=True))
            return
    perk, prompt = None, f"{archer.name}’s new perk"
    while not has_all and (perk is None or perk in quiver.perks):
        perk = list(PERKS)[play.die("perk", prompt, 6, by=archer.id) - 1]
        prompt = f"{archer.name} has {PERKS[perk].name}: roll again"
    play.record(PerkEarned(archer.id, cost, perk))


def why_no_craft(state: State, archer: Character) -> str | None:
    quiver, combat = state[Quivers][archer.id], state[Combat]
    if not has_perk(state, archer.id, "combat_craft"):
        return f"{archer.name} does not have Combat Craft."
    if not combat.open or combat.searching:
        return "Combat Craft works only during a combat."
    if not quiver.kept:
        return f"{archer.name} has no kept coin to reach."
    if combat.effort(archer.id).crafts >= len(quiver.perks):
        return f"{archer.name} has used up Combat Craft for this combat."
    if combat.effort(archer.id).crafted_this_turn:
        return f"{archer.name} has used Combat Craft this turn."
    return None


class Craft(GameCommand, tag="craft"):
    """Use Combat Craft: move one kept coin to the bowl."""

    character: Name | None = None
    ammunition: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        archer = archer_named(play.state, self.character)
        if reason := why_no_craft(play.state, archer):
            raise Refused(reason)
        kind = next(kind for kind in play[Quivers][archer.id].kinds if kind.kept)
        if self.ammunition and not (kind := ammunition_named(play.state, archer.id, self.ammunition)).kept:
            raise Refused(f"{archer.name} has no kept {kind.name} to reach.")
        play.record(ArrowCrafted(archer.id, kind.id))
        count_recovery(play, archer.id, 1)


class EndTurn(GameCommand, tag="end_turn"):
    """End a turn without a shot, so that Combat Craft can be used again."""

    character: Name | None = None

    def run(self, play: Play) -> None:
        archer = archer_named(play.state, self.character)
        if not (play[Combat].open and play[Combat].effort(archer.id).crafted_this_turn):
            raise Refused(f"{archer.name} has not used Combat Craft this turn.")
        play.record(TurnEnded(archer.id))
