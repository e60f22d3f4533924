"""Shooting: a coin leaves the bowl, lands, and may be corrected until the search."""

from coinbowl.rules.fields import Id
from coinbowl.rules.house import require
from coinbowl.rules.owed import Owed, OwedFlip, Result, Settled, owe, release
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Option, Refused
from coinbowl.rules.quiver.bowl import ArrowsGained, Place, Quivers, has_perk, put_quiver
from coinbowl.rules.quiver.combat import Combat, Shot, change_effort, change_shot
from coinbowl.rules.roster import Character, name_of
from coinbowl.rules.state import Fact, State


class EmptyBowl(Refused):
    """Its own kind of refusal, because the panel has a signal for it."""

    kind = "empty"


class CombatOpened(Fact, tag="combat_opened"):
    def apply(self, state: State) -> State:
        return state.change(Combat, open=True, efforts={})


class ShotFired(Fact, tag="shot_fired"):
    character: int
    last_coin: bool = False
    at_animal: bool = False

    def apply(self, state: State) -> State:
        shot = Shot(state[Owed].next_id, self.character, last_coin=self.last_coin, at_animal=self.at_animal)
        state = state.change(Combat, shots=(*state[Combat].shots, shot))
        state = change_effort(state, self.character, crafted_this_turn=False)
        return owe(_move(state, self.character, "bowl", "in_flight"), ShotFlip, self.character)


class LastShotGranted(Fact, tag="last_shot_granted"):
    character: int

    def apply(self, state: State) -> State:
        return change_effort(state, self.character, had_last_shot=True)


class CoinKept(Settled, tag="coin_kept"):
    lucky: bool = False

    def apply(self, state: State) -> State:
        state = _place(state, self.flip, self.character, "in_flight", "kept", self.lucky)
        return change_shot(state, self.flip, result=self.result)


class CoinLost(Settled, tag="coin_lost"):
    def apply(self, state: State) -> State:
        state = _place(state, self.flip, self.character, "in_flight", "lost", False)
        return change_shot(state, self.flip, result=self.result)


class ShotCorrected(Fact, tag="shot_corrected"):
    """All that is now known of a shot, and the move of its coin that follows from that."""

    flip: int
    character: int
    result: Result | None
    lucky: bool
    critical: bool
    minimum_damage: bool
    source: Place
    place: Place

    def apply(self, state: State) -> State:
        state = _place(state, self.flip, self.character, self.source, self.place, self.lucky)
        return change_shot(
            state, self.flip, result=self.result, critical=self.critical, minimum_damage=self.minimum_damage
        )


class SecondFlipOwed(Fact, tag="second_flip_owed"):
    flip: int
    character: int

    def apply(self, state: State) -> State:
        again = {"flip": state[Owed].next_id, "place": "in_flight", "result": None, "second_flip": True}
        state = _move(change_shot(state, self.flip, **again), self.character, "lost", "in_flight")
        return owe(state, ShotFlip, self.character)


class ShotWithdrawn(Fact, tag="shot_withdrawn"):
    flip: int
    character: int

    def apply(self, state: State) -> State:
        shots = tuple(shot for shot in state[Combat].shots if shot.flip != self.flip)
        state = release(state.change(Combat, shots=shots), self.flip)
        return _move(state, self.character, "in_flight", "bowl")


def _move(state: State, archer: int, source: Place, place: Place) -> State:
    return put_quiver(state, archer, state[Quivers][archer].move(source, place))


def _place(state: State, flip: int, archer: int, source: Place, place: Place, lucky: bool) -> State:
    quiver, shot = state[Quivers][archer].move(source, place), state[Combat].shot(flip)
    if shot and shot.lucky != lucky and quiver.lucky:
        quiver = quiver.but(lucky="kept" if lucky and place == "kept" else "held")
    state = change_shot(put_quiver(state, archer, quiver), flip, place=place, lucky=lucky)
    return state if place == "in_flight" else release(state, flip)


def loose(play: Play, archer: Character, *, critical: bool, minimum_damage: bool, at_animal: bool) -> None:
    """Spend one arrow, and owe its flip."""
    require(play, "quiver")
    quiver = play[Quivers][archer.id]
    if play[Combat].searching:
        raise Refused("Finish the search before the next shot.")
    if not quiver.bowl:
        raise EmptyBowl(f"{archer.name}’s bowl is empty.")
    if not play[Combat].open:
        play.record(CombatOpened())
    play.record(ShotFired(archer.id, quiver.bowl == 1 and quiver.lucky == "held", at_animal))
    spare = has_perk(play.state, archer.id, "one_last_shot")
    if quiver.bowl == 1 and spare and not play[Combat].effort(archer.id).had_last_shot:
        play.record(LastShotGranted(archer.id), ArrowsGained(archer.id, 1, "one_last_shot"))
    if critical or minimum_damage:
        shot = play[Combat].shots[-1]
        _correct(play, shot, shot.but(critical=critical, minimum_damage=minimum_damage))


def _holds_lucky(state: State, archer: int) -> bool:
    return has_perk(state, archer, "lucky_arrow") and state[Quivers][archer].lucky == "held"


class ShotFlip(OwedFlip):
    purpose = "shot"

    def settle(self, play: Play, result: Result, lucky: bool) -> None:
        shot = _shot(play, self.id)
        lucky = (lucky or shot.last_coin) and _holds_lucky(play.state, self.character)
        if result == "heads" or lucky:
            play.record(CoinKept(self.id, self.character, result, lucky))
        else:
            play.record(CoinLost(self.id, self.character, result))
            _flip_again_if_usable(play, self.id)


def _flip_again_if_usable(play: Play, flip: int) -> None:
    # A second flip can only help, so the table owes it without asking.
    shot = _shot(play, flip)
    usable = shot.minimum_damage and has_perk(play.state, shot.character, "still_usable")
    if usable and shot.place == "lost" and not shot.second_flip:
        play.record(SecondFlipOwed(flip, shot.character))


def _shot(play: Play, flip: int | None) -> Shot:
    """The shot with that flip, or else the latest."""
    combat = play[Combat]
    if combat.searching or not combat.shots:
        raise Refused("A shot can be changed only until its combat’s search: adjust the count instead.")
    shot = combat.shots[-1] if flip is None else combat.shot(flip)
    if shot is None:
        raise Refused("That is not a shot of this combat.")
    return shot


def _correct(play: Play, old: Shot, new: Shot) -> None:
    archer, quiver = old.character, play[Quivers][old.character]
    saved = new.lucky or (new.critical and has_perk(play.state, archer, "lucky_bastard"))
    place: Place = "kept" if saved or new.result == "heads" else "lost" if new.result else "in_flight"
    if place == "in_flight" != old.place:
        raise Refused("That coin was kept with no flip: flip it now, and give its result as well.")
    source = old.place
    if source == "kept" and not (quiver.kept if old.lucky else quiver.ordinary_kept):
        source = "bowl"  # Combat Craft has already put the coin back
    if place == old.place:
        source = place
    elif not getattr(quiver, source):
        raise Refused(f"That coin is no longer {name_of(play.state, archer)}’s: adjust the count instead.")
    play.record(
        ShotCorrected(
            old.flip, archer, new.result, new.lucky, new.critical, new.minimum_damage, source, place
        )
    )
    if place != "lost" or play[Quivers][archer].lost:
        _flip_again_if_usable(play, old.flip)


class Correct(GameCommand, tag="correct"):
    """Change what is known of a shot of the open combat: the one with that flip, or else the latest."""

    flip: Id | None = None
    result: Result | None = None
    lucky: bool | None = None
    critical: bool | None = None
    minimum_damage: bool | None = None

    def run(self, play: Play) -> None:
        old = _shot(play, self.flip)
        told = {name: getattr(self, name) for name in ("result", "lucky", "critical", "minimum_damage")}
        new = old.but(**{name: value for name, value in told.items() if value is not None})
        if new == old:
            raise Refused("That shot is already recorded like that.")
        if new.lucky and not old.lucky and not _holds_lucky(play.state, old.character):
            raise Refused(f"{name_of(play.state, old.character)} had no lucky coin in the bowl.")
        _correct(play, old, new)


class ChooseCoin(GameCommand, tag="choose_coin"):
    """Ask which of two coins counts for one shot."""

    flip: Id

    def run(self, play: Play) -> None:
        shot = _shot(play, self.flip)
        prompt = f"Two coins landed for {name_of(play.state, shot.character)}’s shot. Which face counts?"
        options = [Option("heads", "Heads"), Option("tails", "Tails")]
        result = play.choose("which_counts", prompt, options, by=shot.character)
        _correct(play, shot, shot.but(result=result))


class Withdraw(GameCommand, tag="withdraw"):
    """Put the coin of a shot that is still in flight back in the bowl: that shot never happened."""

    flip: Id

    def run(self, play: Play) -> None:
        shot = _shot(play, self.flip)
        if not shot.withdrawable:
            raise Refused("That arrow has really flown: give its face, or undo.")
        play.record(ShotWithdrawn(shot.flip, shot.character))
