"""Giving a coin to the archer whose it really was."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.actions import Shoot
from coinbowl.rules.fields import Id, Name
from coinbowl.rules.owed import Owed, Result
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Option, Refused
from coinbowl.rules.quiver.bowl import Quivers, ammunition_named, whose
from coinbowl.rules.quiver.claims import Claim, claim_on
from coinbowl.rules.quiver.combat import Combat, Shot
from coinbowl.rules.quiver.shots import Correct, Withdraw, open_shot
from coinbowl.rules.roster import Roster, name_of
from coinbowl.rules.state import State


def shot_by(state: State, claim: Claim) -> Shoot:
    return Shoot(
        name_of(state, claim.character), ammunition=state[Quivers][claim.character][claim.ammunition].name
    )


def _shoot(play: Play, claim: Claim, *, or_take_one_owed: bool) -> Shot:
    for shot in play[Combat].shots_by(claim.character) if or_take_one_owed else ():
        if shot.place == "in_flight" and shot.ammunition == claim.ammunition:
            return shot
    shot_by(play.state, claim).run(play)
    return play[Combat].shots[-1]


class Reassign(GameCommand, tag="reassign"):
    """That shot was another archer's, or another kind's. If they owe a flip, its coin settles that."""

    flip: Id
    character: Name
    ammunition: Name | None = None

    def run(self, play: Play) -> None:
        old, archer = open_shot(play, self.flip), play[Roster].named(self.character)
        kind = ammunition_named(play.state, archer.id, self.ammunition)
        if (archer.id, kind.id) == (old.character, old.ammunition):
            raise Refused("That shot is already recorded like that.")
        Withdraw(old.flip).run(play)
        new = _shoot(play, Claim("", archer.id, kind.id), or_take_one_owed=old.result is not None)
        if (old.result or old.critical or old.minimum_damage) and not new.no_flip:
            if old.critical > new.critical or old.minimum_damage > new.minimum_damage:
                Correct(
                    new.flip, critical=old.critical or None, minimum_damage=old.minimum_damage or None
                ).run(play)
            if old.result and (owed := next((f for f in play[Owed].queue if f.id == new.flip), None)):
                owed.settle(play, old.result, False)


class WhoseShot(GameCommand, tag="whose_shot"):
    """Ask whose shot a coin was, if anyone's. `coins` are the claimed kinds that it may be."""

    landing: Id
    coins: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=80)]
    result: Result | None = None
    nudged: bool = False

    def run(self, play: Play) -> None:
        found = filter(None, (claim_on(play.state, coin) for coin in self.coins))
        owners = list({(claim.character, claim.ammunition): claim for claim in found}.values())
        if not owners:
            raise Refused("Nobody has claimed that coin.")
        options = [
            Option(claim.coin, whose(play.state, claim.character, claim.ammunition)) for claim in owners
        ]
        prompt = f"{'A coin moved. ' * self.nudged}Whose shot was that?"
        chosen = play.choose("whose_shot", prompt, [*options, Option("", "No shot")])
        for claim in (claim for claim in owners if claim.coin == chosen):
            shot = _shoot(play, claim, or_take_one_owed=True)
            if not shot.no_flip:
                faces = [Option("heads", "Heads"), Option("tails", "Tails")]
                face = self.result or play.choose("face", "Which face is up?", faces, by=claim.character)
                play[Owed].find(shot.flip).settle(play, "heads" if face == "heads" else "tails", False)
