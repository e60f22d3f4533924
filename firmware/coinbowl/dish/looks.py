"""Mending what the table has learnt, one look or one kind at a time. These are no steps of the game."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from coinbowl.dish.clerk import Clerk
from coinbowl.dish.commands import ForgetCoin
from coinbowl.dish.naming import Naming
from coinbowl.dish.put_back import Change
from coinbowl.rules.bowls import keeper
from coinbowl.rules.claims import Claims, ReleaseCoin, claim_on
from coinbowl.rules.fields import Name
from coinbowl.rules.happenings import Happening
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl_vision.floor import DieKind

CHANGES_KEPT = 20
PUT_BACK = "put_back"  # in a happening's data: what that command would take back, in words

LookId = Annotated[str, Meta(max_length=16)]


class LookCommand(Command):
    """A command about what has been learnt."""


class SwapFaces(LookCommand, tag="swap_faces"):
    """Heads and tails change places for a taught coin."""

    coin: Name


class JoinCoins(LookCommand, tag="join_coins"):
    """Two taught kinds are one coin, which keeps the name `into`."""

    coin: Name
    into: Name


class DropLook(LookCommand, tag="drop_look"):
    """Delete one look of a coin."""

    coin: Name
    look: LookId


class TurnLook(LookCommand, tag="turn_look"):
    """One look of a coin shows the other face."""

    coin: Name
    look: LookId


class MoveLook(LookCommand, tag="move_look"):
    """One look belongs `to` another kind or, with none, to a new kind of its own."""

    coin: Name
    look: LookId
    to: Name | None = None


class DropDieLook(LookCommand, tag="drop_die_look"):
    """Delete one look of a die."""

    look: LookId


class RenumberDieLook(LookCommand, tag="renumber_die_look"):
    """Say which kind of die a look is of, and which `face` its picture shows."""

    look: LookId
    die: DieKind
    face: Annotated[int, Meta(ge=0, le=90)]


class PutBack(LookCommand, tag="put_back"):
    """Take back the last change to a look, or the last swap or join."""


class Looks:
    """A claim goes by a kind's name, so none is left to a kind that has gone."""

    def __init__(self, clerk: Clerk, naming: Naming) -> None:
        self._clerk, self._game, self._purse, self._naming = clerk, clerk.game, clerk.kit.purse, naming

    def do(self, command: LookCommand) -> None:
        changes = self._clerk.memory.look_changes
        match command:
            case PutBack() if changes:
                self._put_back(changes[-1])
                changes = changes[:-1]
            case PutBack():
                raise Refused("There is nothing to put back.")
            case DropLook() if self._game.history.last and self._is_only_look(command.coin, command.look):
                self._naming.forget(ForgetCoin(command.coin))  # which is a step, for Undo to take back
                return
            case _:
                changes = (*changes, *self._change(command))[-CHANGES_KEPT:]
        self._clerk.memory = self._clerk.memory.but(look_changes=changes)
        last = {PUT_BACK: changes[-1].words, "version": changes[-1].version} if changes else {PUT_BACK: ""}
        self._clerk.kit.feed.add(Happening("done", data=last))
        self._purse.kinds()  # which studies what has changed, so that the page marks the odd looks afresh

    def _change(self, command: LookCommand) -> Iterator[Change]:
        """Carry it out. There is no change to give if it was so already."""
        before, claimed = self._purse.knowledge(), self._game.state[Claims].all
        words, after = self._carry_out(command), self._purse.knowledge()
        swapped = self._naming.taught(command.coin) if isinstance(command, SwapFaces) else None
        released = next((claim for claim in claimed if claim not in self._game.state[Claims].all), None)
        if (before.looks, before.dice) != (after.looks, after.dice):
            yield Change(words, self._game.version, before, after, swapped, released)

    def _carry_out(self, command: LookCommand) -> str:
        """Gives what was done, in words."""
        purse, taught = self._purse, self._naming.taught
        match command:
            case SwapFaces():
                purse.swap_faces(coin := taught(command.coin))
                return f"Swapped the faces of “{coin}”."
            case JoinCoins():
                return self._join(taught(command.coin), taught(command.into))
            case DropLook():
                purse.drop_look(coin := taught(command.coin), command.look)
                return f"Deleted a look of “{coin}”."
            case TurnLook():
                purse.turn_look(coin := taught(command.coin), command.look)
                return f"Turned over a look of “{coin}”."
            case MoveLook() if self._is_only_look(command.coin, command.look):
                return self._join(taught(command.coin), taught(command.to or command.coin))
            case MoveLook():
                to = command.to and taught(command.to)
                purse.move_look(taught(command.coin), command.look, to)
                return f"Moved a look to “{to}”." if to else "Moved a look to a new kind."
            case DropDieLook():
                purse.bag.drop(command.look)
                return "Deleted a look of a die."
            case RenumberDieLook():
                purse.bag.renumber(command.look, command.die, command.face)
                return f"Made that look a {command.die}, showing {command.face}."
        raise TypeError(command)

    def _put_back(self, change: Change) -> None:
        change.put_back(self._purse)
        state, claim = self._game.state, change.released
        if claim and keeper().has(state, claim.bowl) and not claim_on(state, claim.coin):
            self._game.do(keeper().claim(state, claim.coin, claim.bowl))

    def _is_only_look(self, coin: str, look_id: str) -> bool:
        name = self._naming.taught(coin)
        return {look.id for look in self._purse.looks() if look.kind == name} == {look_id}

    def _join(self, coin: str, into: str) -> str:
        claim, other = (claim_on(self._game.state, kind) for kind in (coin, into))
        if claim and (other is None or other.bowl != claim.bowl):
            raise Refused(f"“{coin}” is claimed, and “{into}” is not theirs: give both one owner first.")
        self._purse.join(coin, into)
        if claim and coin != into:
            self._game.do(ReleaseCoin(coin))
        return f"Joined “{coin}” to “{into}”."
