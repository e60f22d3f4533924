"""One shot, however it is told: by a coin, by a press, or by both in either order."""

from contextlib import suppress

from coinbowl.dish.owed_flips import OwedFlips
from coinbowl.dish.timing import FLIP_AFTER_PRESS, Made, Timing
from coinbowl.engine.game import Game
from coinbowl.rules.actions import Shoot
from coinbowl.rules.owed import Owed
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import ammunition_named, archer_named
from coinbowl.rules.quiver.claims import Claim, claims
from coinbowl.rules.quiver.combat import Combat, Shot
from coinbowl.rules.quiver.mending import Reassign, shot_by
from coinbowl.rules.quiver.shots import Correct
from coinbowl_vision import Landing


class Shots:
    """Gives a press or a coin its shot: one that the other has just made, or else a new one."""

    def __init__(self, game: Game, owed: OwedFlips, timing: Timing) -> None:
        self._game, self._owed, self._timing = game, owed, timing

    def for_press(self, press: Shoot, now: float, *, defaults: bool) -> tuple[int, bool]:
        """The shot's flip, and whether the shot is new."""
        version = self._game.version
        if (flip := self._made_by_coin(press, now)) is None:
            flip = self._game.state[Owed].next_id
            self._game.do(press, defaults=defaults)
            self._timing.made(Made(flip, now, "press", guessed=press.character is None))
            return flip, True
        if press.critical or press.minimum_damage:
            mark = Correct(flip, critical=press.critical or None, minimum_damage=press.minimum_damage or None)
            with suppress(Refused):  # as on any SHOOT, a mark that does not apply is passed over
                # The press's id goes on the first step that it makes, so that it is not carried out again.
                self._game.do(mark.but(id=press.id) if self._game.version == version else mark)
        return flip, False

    def for_coin(self, landing: Landing, owner: Claim | None) -> int:
        """The flip of the shot of a coin that nobody owed. With no `owner`, it is the current archer's."""
        if owner and (flip := self._made_by_press(landing, owner)) is not None:
            return flip
        flip = self._game.state[Owed].next_id
        self._game.do(shot_by(self._game.state, owner) if owner else Shoot(), defaults=True)
        self._timing.made(Made(flip, landing.time, "coin", guessed=owner is None))
        return flip

    def as_claimed(self, flip: int, owner: Claim, command_id: str | None = None) -> int:
        """Make that shot the owner's, and of their coin's kind. Gives its flip, which may be a new one."""
        self._timing.matched(flip)
        shot, state = self._game.state[Combat].shot(flip), self._game.state
        if shot is None or not shot.withdrawable or shot.second_flip or _is(shot, owner):
            return flip
        theirs = shot_by(state, owner)
        self._game.do(Reassign(flip, str(theirs.character), theirs.ammunition, id=command_id), defaults=True)
        return self._game.state[Combat].shots[-1].flip

    def _made_by_coin(self, press: Shoot, now: float) -> int | None:
        state = self._game.state
        recent = [
            (made, shot) for made in self._timing.unpressed(now) if (shot := state[Combat].shot(made.flip))
        ]
        if not recent:
            return None
        archer = archer_named(state, press.character).id
        for made, shot in sorted(recent, key=lambda pair: pair[1].character != archer):
            if shot.character == archer and press.ammunition is None:
                return self.as_claimed(shot.flip, Claim("", archer, shot.ammunition))
            if press.character is None and press.ammunition is None:
                self._overrule(archer, now)
                return self.as_claimed(shot.flip, Claim("", shot.character, shot.ammunition))
            meant = Claim("", archer, ammunition_named(state, archer, press.ammunition).id)
            if made.guessed or _is(shot, meant):
                return self.as_claimed(shot.flip, meant, press.id)
        return None

    def _made_by_press(self, landing: Landing, owner: Claim) -> int | None:
        """A press whose shot needed no flip, or that went to the current archer for want of a name."""
        state, free = self._game.state, {flip.id for flip in self._owed.free()}
        for made in self._timing.unthrown(landing.time):
            shot = state[Combat].shot(made.flip)
            if shot is None or shot.result or (shot.place == "in_flight" and shot.flip not in free):
                continue
            if shot.character == owner.character:
                return self.as_claimed(shot.flip, owner)
            soon = landing.time - made.at <= FLIP_AFTER_PRESS or self._has_claim(shot.character)
            if made.guessed and soon and shot.withdrawable:
                self._overrule(shot.character, landing.time)
                return self.as_claimed(shot.flip, owner)
        return None

    def _overrule(self, archer: int, now: float) -> None:
        if not self._has_claim(archer):  # or their own coin will make its own shot
            self._timing.overruled(archer, now)

    def _has_claim(self, archer: int) -> bool:
        return any(claim.character == archer for claim in claims(self._game.state))


def _is(shot: Shot, owner: Claim) -> bool:
    return (shot.character, shot.ammunition) == (owner.character, owner.ammunition)
