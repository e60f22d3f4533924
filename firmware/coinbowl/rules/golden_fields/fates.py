"""The commands that may leave no kid standing, and what then becomes of those who are down."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import Id, Name, Score, tidy
from coinbowl.rules.golden_fields.enemies import (
    Encounter,
    EncounterLost,
    KidsDone,
    RoundBegun,
    enemies_turn,
    kids_in_it,
)
from coinbowl.rules.golden_fields.kids import (
    KNACKS,
    ConditionSet,
    Fate,
    FateMet,
    KidScoreSet,
    Knack,
    StaminaChanged,
    kid_named,
    kids,
)
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import GM, Option, Refused
from coinbowl.rules.roster import name_of

Stamina = Annotated[int, Meta(ge=-99, le=99)]


def end_if_lost(play: Play) -> bool:
    """An encounter ends when no kid is left standing in it. The GM names the fate of those who are down."""
    left = kids_in_it(play.state)
    if not play[Encounter].open or not kids(play.state) or any(kid.able for kid in left):
        return False
    play.record(EncounterLost())
    for kid in left:
        if kid.tuckered_out:
            play.then(AskFate(kid.character))
    return True


class AskFate(GameCommand, tag="ask_fate"):
    """Ask the GM what becomes of a kid who is Tuckered Out. A defeat does this by itself."""

    binding = True

    kid: Id

    def run(self, play: Play) -> None:
        if not any(kid.character == self.kid and kid.tuckered_out for kid in kids(play.state)):
            if play.resumed:  # they were got up, or taken, while the question was open
                return
            raise Refused("No such kid is Tuckered Out.")
        spared = "Not yet" if play[Encounter].open else "Left to sleep it off"
        options = [Option("captured", "Captured"), Option("cursed", "Cursed"), Option("free", spared)]
        prompt = f"{name_of(play.state, self.kid)} is Tuckered Out. Does the enemy take them?"
        if (fate := play.choose("fate", prompt, options, by=GM)) != "free":
            play.record(FateMet(self.kid, "captured" if fate == "captured" else "cursed"))


class NextTurn(GameCommand, tag="next_turn"):
    """End the kids' turn early or, after the enemies', begin the next round."""

    def run(self, play: Play) -> None:
        if not play[Encounter].open:
            raise Refused("There is no encounter, so there are no turns.")
        if not end_if_lost(play):
            play.record(RoundBegun(play[Encounter].round + 1) if enemies_turn(play.state) else KidsDone())


class AdjustKid(GameCommand, tag="adjust_kid"):
    """Correct a kid's numbers or condition. What is left out stays as it is."""

    character: Name
    wits: Score | None = None
    tough: Score | None = None
    nimble: Score | None = None
    spirit: Score | None = None
    most_stamina: Score | None = None
    stamina: Stamina | None = None
    condition: Name | None = None

    def run(self, play: Play) -> None:
        kid = kid_named(play, self.character)
        scores: tuple[Literal[Knack, "most_stamina"], ...] = (*KNACKS, "most_stamina")
        for score in scores:
            if getattr(self, score) not in (None, getattr(kid, score)):
                play.record(KidScoreSet(kid.character, score, getattr(self, score)))
        if self.stamina is not None and self.stamina != kid.stamina:
            play.record(StaminaChanged(kid.character, self.stamina))
        if self.condition is not None and self.condition.strip() != kid.condition:
            play.record(
                ConditionSet(kid.character, self.condition.strip() and tidy(self.condition, "A condition"))
            )
        if not play.facts:
            raise Refused(f"{name_of(play.state, kid.character)} is already like that.")
        end_if_lost(play)


class SetFate(GameCommand, tag="set_fate"):
    """Record that a kid is captured, cursed or free again, or has died because a rescue failed."""

    gm_only = True

    character: Name
    fate: Fate

    def run(self, play: Play) -> None:
        kid = kid_named(play, self.character)
        if self.fate == kid.fate:
            raise Refused(f"{name_of(play.state, kid.character)} is already {kid.fate}.")
        if self.fate == "dead" and kid.fate == "free":
            raise Refused("Nobody is killed outright: a kid is captured or cursed first, and may be rescued.")
        play.record(FateMet(kid.character, self.fate))
        end_if_lost(play)
