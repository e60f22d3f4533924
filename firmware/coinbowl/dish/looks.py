"""Mending what the table has learnt, one look or one kind at a time. These are no steps of the game."""

from typing import Annotated

from msgspec import Meta

from coinbowl.dish.commands import ForgetCoin
from coinbowl.dish.naming import Naming
from coinbowl.engine.game import Game
from coinbowl.rules.claims import ReleaseCoin, claim_on
from coinbowl.rules.fields import Name
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl_vision import Purse
from coinbowl_vision.floor import DieKind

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


class Looks:
    """A claim goes by a kind's name, so none is left to a kind that has gone."""

    def __init__(self, game: Game, purse: Purse, naming: Naming) -> None:
        self._game, self._purse, self._naming = game, purse, naming

    def do(self, command: LookCommand) -> None:
        purse, taught = self._purse, self._naming.taught
        match command:
            case SwapFaces():
                purse.swap_faces(taught(command.coin))
            case JoinCoins():
                self._join(taught(command.coin), taught(command.into))
            case DropLook() if self._is_only_look(command.coin, command.look):
                self._naming.forget(ForgetCoin(command.coin))
            case DropLook():
                purse.drop_look(taught(command.coin), command.look)
            case TurnLook():
                purse.turn_look(taught(command.coin), command.look)
            case MoveLook() if self._is_only_look(command.coin, command.look):
                self._join(taught(command.coin), taught(command.to or command.coin))
            case MoveLook():
                purse.move_look(taught(command.coin), command.look, command.to and taught(command.to))
            case DropDieLook():
                purse.bag.drop(command.look)
            case RenumberDieLook():
                purse.bag.renumber(command.look, command.die, command.face)
        purse.kinds()  # which studies what has changed, so that the page marks the odd looks afresh

    def _is_only_look(self, coin: str, look_id: str) -> bool:
        name = self._naming.taught(coin)
        return {look.id for look in self._purse.looks() if look.kind == name} == {look_id}

    def _join(self, coin: str, into: str) -> None:
        claim, other = (claim_on(self._game.state, kind) for kind in (coin, into))
        if coin == into:
            return
        if claim and (other is None or other.bowl != claim.bowl):
            raise Refused(f"“{coin}” is claimed, and “{into}” is not theirs: give both one owner first.")
        self._purse.join(coin, into)
        if claim:
            self._game.do(ReleaseCoin(coin))
