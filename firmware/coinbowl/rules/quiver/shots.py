"""Shooting: a coin leaves the bowl, lands, and may be corrected until the search."""

from coinbowl.rules.bowls import ShotChanged
from coinbowl.rules.fields import Id
from coinbowl.rules.house import require
from coinbowl.rules.owed import Owed, OwedFlip, Result, Settled, owe, release
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import (
    ORDINARY,
    ArrowsGained,
    Place,
    Quivers,
    ammunition_named,
    has_perk,
    put_quiver,
    search_of,
)
from coinbowl.rules.quiver.combat import Combat, Shot, change_effort, change_shot
from coinbowl.rules.roster import Character, name_of
from coinbowl.rules.state import Fact, State


class EmptyBowl(Refused):
    """Its own kind of refusal, because the panel has a signal for it."""

    kind = "empty"


class CombatOpened(Fact, tag="combat_opened"):
    def apply(self, state: State) -> State:
        return state.change(Combat, open=True, efforts={}, earlier_efforts=state[Combat].efforts)


class ShotFired(Fact, tag="shot_fired"):
    """A coin has left the bowl."""

    character: int
    last_coin: bool = False
    at_animal: bool = False
    ammunition: int = ORDINARY

    def apply(self, state: State) -> State:
        archer, kind, combat = self.character, self.ammunition, state[Combat]
        spare = any(shot.brought_spare and shot.ammunition == kind for shot in combat.shots_by(archer))
        shot = Shot(
            state[Owed].next_id,
            archer,
            number=state[Owed].next_id,
            last_coin=self.last_coin,
            at_animal=self.at_animal,
            ammunition=kind,
            left=state[Quivers][archer][kind].bowl - 1 - spare,
            ended_turn=combat.effort(archer).crafted_this_turn,
        )
        state = change_effort(
            state.change(Combat, shots=(*combat.shots, shot)), archer, crafted_this_turn=False
        )
        return owe(_move(state, shot, "bowl", "in_flight"), ShotFlip, archer, ammunition=kind)


class ArrowSpent(Fact, tag="arrow_spent"):
    """A shot whose search needs no flip: its coin goes straight to `place`."""

    flip: int
    character: int
    place: Place

    def apply(self, state: State) -> State:
        return change_shot(_place(state, self.flip, "in_flight", self.place, False), self.flip, no_flip=True)


class LastShotGranted(Fact, tag="last_shot_granted"):
    character: int
    flip: int | None = None  # of the shot that emptied the bowl, if it is not the latest

    def apply(self, state: State) -> State:
        state = change_shot(state, self.flip or state[Combat].shots[-1].flip, brought_spare=True)
        return change_effort(state, self.character, had_last_shot=True)


class LastShotRevoked(Fact, tag="last_shot_revoked"):
    """The bowl did not run empty after all."""

    character: int
    flip: int
    ammunition: int

    def apply(self, state: State) -> State:
        state = put_quiver(state, self.character, state[Quivers][self.character].gain(-1, self.ammunition))
        return change_effort(
            change_shot(state, self.flip, brought_spare=False), self.character, had_last_shot=False
        )


class CoinKept(Settled, tag="coin_kept"):
    """A shot's arrow can be searched for."""

    lucky: bool = False

    def apply(self, state: State) -> State:
        state = _place(state, self.flip, "in_flight", "kept", self.lucky)
        return change_shot(state, self.flip, result=self.result)


class CoinLost(Settled, tag="coin_lost"):
    """A shot's arrow is gone."""

    def apply(self, state: State) -> State:
        state = _place(state, self.flip, "in_flight", "lost", False)
        return change_shot(state, self.flip, result=self.result)


class ShotCorrected(ShotChanged, tag="shot_corrected"):
    """All that is now known of a shot, and the move of its coin that follows from that."""

    result: Result | None
    lucky: bool
    critical: bool
    minimum_damage: bool
    source: Place
    place: Place

    def apply(self, state: State) -> State:
        state = _place(state, self.flip, self.source, self.place, self.lucky)
        return change_shot(
            state, self.flip, result=self.result, critical=self.critical, minimum_damage=self.minimum_damage
        )


class SecondFlipOwed(Fact, tag="second_flip_owed"):
    """Still Usable gives a shot another flip."""

    flip: int
    character: int

    def apply(self, state: State) -> State:
        shot = _recorded(state, self.flip)
        again = {"flip": state[Owed].next_id, "place": "in_flight", "result": None, "second_flip": True}
        state = _move(change_shot(state, self.flip, **again), shot, "lost", "in_flight")
        return owe(state, ShotFlip, self.character, ammunition=shot.ammunition)


class ShotWithdrawn(ShotChanged, tag="shot_withdrawn"):
    """There was no such shot, and its coin is back in the bowl."""

    source: Place = "in_flight"  # where its coin is fetched back from

    def apply(self, state: State) -> State:
        gone, archer = _recorded(state, self.flip), self.character
        state = _place(state, self.flip, self.source, "bowl", False)
        own = state[Combat].shots_by(archer)
        later = own[[shot.flip for shot in own].index(self.flip) + 1 :]
        for shot in later:
            if shot.ammunition == gone.ammunition:
                state = change_shot(state, shot.flip, left=shot.left + 1, last_coin=False)
        quiver = state[Quivers][archer]
        emptied = gone.ammunition == ORDINARY and any(shot.last_coin for shot in (gone, *later))
        if emptied and quiver.lucky == "lost":  # it went with the last of the bowl
            state = put_quiver(state, archer, quiver.but(lucky="held"))
        if gone.ended_turn and later:
            state = change_shot(state, later[0].flip, ended_turn=True)
        elif gone.ended_turn:
            state = change_effort(state, archer, crafted_this_turn=True)
        return state.change(Combat, shots=tuple(s for s in state[Combat].shots if s.flip != self.flip))


class CombatUnmade(Fact, tag="combat_unmade"):
    """Its only shot is withdrawn."""

    def apply(self, state: State) -> State:
        return state.change(Combat, open=False, efforts=state[Combat].earlier_efforts, earlier_efforts={})


def _recorded(state: State, flip: int) -> Shot:
    return {shot.flip: shot for shot in state[Combat].shots}[flip]


def _move(state: State, shot: Shot, source: Place, place: Place) -> State:
    archer = shot.character
    return put_quiver(state, archer, state[Quivers][archer].move(source, place, 1, shot.ammunition))


def _place(state: State, flip: int, source: Place, place: Place, lucky: bool) -> State:
    shot = _recorded(state, flip)
    quiver = state[Quivers][shot.character].move(source, place, 1, shot.ammunition)
    if shot.lucky != lucky and quiver.lucky:
        quiver = quiver.but(lucky="kept" if lucky and place == "kept" else "held")
    state = release(
        change_shot(put_quiver(state, shot.character, quiver), flip, place=place, lucky=lucky), flip
    )
    if place != "in_flight":
        return state
    queue = (*state[Owed].queue, ShotFlip(flip, shot.character, shot.ammunition))
    return state.change(Owed, queue=tuple(sorted(queue, key=lambda owed: owed.id)))


def loose(
    play: Play,
    archer: Character,
    *,
    critical: bool,
    minimum_damage: bool,
    at_animal: bool,
    ammunition: str | None = None,
) -> None:
    """Spend one arrow, and owe its flip."""
    require(play, "quiver")
    quiver, kind = play[Quivers][archer.id], ammunition_named(play.state, archer.id, ammunition)
    if play[Combat].searching:
        raise Refused("Finish the search before the next shot.")
    if not kind.bowl:
        raise EmptyBowl(
            f"{archer.name} has no {kind.name} left." if quiver.others else f"{archer.name}’s bowl is empty."
        )
    if not play[Combat].open:
        play.record(CombatOpened())
    last_coin = kind.bowl == 1 and kind.id == ORDINARY and quiver.lucky == "held"
    play.record(ShotFired(archer.id, last_coin, at_animal, kind.id))
    spare = has_perk(play.state, archer.id, "one_last_shot")
    if kind.bowl == 1 and spare and not play[Combat].effort(archer.id).had_last_shot:
        play.record(LastShotGranted(archer.id), ArrowsGained(archer.id, 1, "one_last_shot", kind.id))
    shot, search = play[Combat].shots[-1], search_of(play.state, kind)
    if search in ("half", "none"):
        play.record(ArrowSpent(shot.flip, archer.id, "kept" if search == "half" else "lost"))
    elif critical or minimum_damage:
        _correct(play, shot, shot.but(critical=critical, minimum_damage=minimum_damage))


def may_be_lucky(state: State, shot: Shot) -> bool:
    held = has_perk(state, shot.character, "lucky_arrow") and state[Quivers][shot.character].lucky == "held"
    return held and shot.ammunition == ORDINARY


class ShotFlip(OwedFlip):
    """The flip that says whether a shot's coin is kept."""

    purpose = "shot"

    def settle(self, play: Play, result: Result, lucky: bool) -> None:
        shot = open_shot(play, self.id)
        lucky = (lucky or shot.last_coin) and may_be_lucky(play.state, shot)
        if result == "heads" or lucky:
            play.record(CoinKept(self.id, self.character, result, lucky))
        else:
            play.record(CoinLost(self.id, self.character, result))
            _flip_again_if_usable(play, self.id)


def _flip_again_if_usable(play: Play, flip: int) -> None:
    # A second flip can only help, so the table owes it without asking.
    shot = open_shot(play, flip)
    usable = shot.minimum_damage and has_perk(play.state, shot.character, "still_usable")
    if usable and shot.place == "lost" and not shot.second_flip:
        play.record(SecondFlipOwed(flip, shot.character))


def open_shot(play: Play, flip: int | None) -> Shot:
    """The shot with that flip, or else the latest."""
    combat = play[Combat]
    if combat.searching or not combat.shots:
        raise Refused("A shot can be changed only until its combat’s search: adjust the count instead.")
    shot = combat.shots[-1] if flip is None else combat.shot(flip)
    if shot is None:
        raise Refused("That is not a shot of this combat.")
    return shot


def _whereabouts(play: Play, shot: Shot) -> Place:
    """Where a shot's coin is now."""
    quiver = play[Quivers][shot.character]
    kept = quiver[shot.ammunition].kept if shot.lucky else quiver.plain_kept(shot.ammunition)
    return "bowl" if shot.place == "kept" and not kept else shot.place  # Combat Craft has put it back


def _check_held(play: Play, shot: Shot, source: Place) -> None:
    if not getattr(play[Quivers][shot.character][shot.ammunition], source):
        name = name_of(play.state, shot.character)
        raise Refused(f"That coin is no longer {name}’s: adjust the count instead.")


def _correct(play: Play, old: Shot, new: Shot) -> None:
    if old.no_flip:
        raise Refused("That shot needs no flip, so there is nothing in it to correct.")
    archer = old.character
    saved = new.lucky or (new.critical and has_perk(play.state, archer, "lucky_bastard"))
    place: Place = "kept" if saved or new.result == "heads" else "lost" if new.result else "in_flight"
    source = place if place == old.place else _whereabouts(play, old)
    if place != old.place:
        _check_held(play, old, source)
    play.record(
        ShotCorrected(
            old.flip, archer, new.result, new.lucky, new.critical, new.minimum_damage, source, place
        )
    )
    if place != "lost" or play[Quivers][archer][old.ammunition].lost:
        _flip_again_if_usable(play, old.flip)


class Correct(GameCommand, tag="correct"):
    """Change what is known of a shot of the open combat: the one with that flip, or else the latest."""

    flip: Id | None = None
    result: Result | None = None
    lucky: bool | None = None
    critical: bool | None = None
    minimum_damage: bool | None = None

    def run(self, play: Play) -> None:
        old = open_shot(play, self.flip)
        told = {name: getattr(self, name) for name in ("result", "lucky", "critical", "minimum_damage")}
        new = old.but(**{name: value for name, value in told.items() if value is not None})
        if new == old:
            raise Refused("That shot is already recorded like that.")
        if new.lucky and not old.lucky and not may_be_lucky(play.state, old):
            raise Refused(f"{name_of(play.state, old.character)} had no lucky coin in the bowl.")
        _correct(play, old, new)


class Withdraw(GameCommand, tag="withdraw"):
    """Take back a shot of the open combat, with whatever it set off. What others have done since stays."""

    flip: Id

    def run(self, play: Play) -> None:
        shot = open_shot(play, self.flip)
        archer, own = shot.character, play[Combat].shots_by(shot.character)
        if not shot.withdrawable:
            raise Refused("That arrow has really flown at the animal: give its face, or undo.")
        later = [other for other in own[own.index(shot) + 1 :] if other.ammunition == shot.ammunition]
        spare = next((other for other in (shot, *later) if other.brought_spare), None)
        for other in later:
            # It was lucky only for being the last, which it was not.
            if other.last_coin and other.lucky and _whereabouts(play, other) == "kept":
                _correct(play, other, other.but(lucky=False))
        source = _whereabouts(play, shot)
        if source != "bowl":
            _check_held(play, shot, source)
        play.record(ShotWithdrawn(shot.flip, archer, source))
        if spare and play[Quivers][archer][shot.ammunition].bowl:
            play.record(LastShotRevoked(archer, spare.flip, shot.ammunition))
            if last := next((other for other in play[Combat].shots_by(archer) if other.left == 0), None):
                play.record(
                    LastShotGranted(archer, last.flip),
                    ArrowsGained(archer, 1, "one_last_shot", last.ammunition),
                )
        if not play[Combat].shots:
            play.record(CombatUnmade())
