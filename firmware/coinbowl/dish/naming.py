"""The names of taught coins. A claim goes by name, so a change to one is a step, and can be undone."""

from secrets import token_hex

from coinbowl.dish.commands import ForgetCoin, RenameCoin
from coinbowl.engine.commands import Cancel
from coinbowl.engine.game import Game
from coinbowl.rules.bowls import Bowl, keeper
from coinbowl.rules.claims import CoinForgotten, CoinRenamed
from coinbowl.rules.fields import same_name, tidy
from coinbowl.rules.landings import WhoseShot
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import name_of
from coinbowl_vision import Purse


class Naming:
    def __init__(self, game: Game, purse: Purse) -> None:
        self._game, self._purse = game, purse

    def taught(self, coin: str) -> str:
        """Its name as the purse spells it."""
        if (name := self._spelling(coin)) is None:
            raise Refused(f"No coin is called “{coin}”: teach it first.")
        return name

    def new_name(self, bowl: Bowl) -> str:
        """One that no other coin has, since a claim on it must cover this bowl's coins alone."""
        state = self._game.state
        what = keeper().ammunition(state, bowl) if bowl.ammunition else "coins"
        name = f"{name_of(state, bowl.character)[:18]}’s {what[:16]}"
        return next(new for new in (name, *(f"{name} {n}" for n in range(2, 99))) if not self._spelling(new))

    def rename(self, command: RenameCoin) -> None:
        old, new = self._spelling(command.coin) or command.coin, tidy(command.name)
        self._purse.rename(old, new)
        if self._game.history.last and old != new:
            self._game.record(command, CoinRenamed(old, new))
        for waiting in list(self._game.waiting.values()):
            if isinstance(asked := waiting.pending.command, WhoseShot) and old != new and old in asked.coins:
                self._game.do(Cancel(waiting.id))
                self._game.do(asked.but(coins=tuple(new if coin == old else coin for coin in asked.coins)))

    def forget(self, command: ForgetCoin) -> None:
        name, lesson = self._spelling(command.coin) or command.coin, token_hex(8)
        self._purse.forget(name, lesson=lesson)
        if self._game.history.last:
            self._game.record(command, CoinForgotten(name, lesson))

    def take_back(self, coin: str, lesson: str) -> None:
        """A kind that only this lesson taught is forgotten, with any claim on it."""
        if {look.lesson for look in self._purse.looks() if look.kind == coin} == {lesson}:
            self.forget(ForgetCoin(coin))
        else:
            self._purse.unlearn(lesson)

    def _spelling(self, coin: str) -> str | None:
        names = sorted((kind.name for kind in self._purse.kinds(quick=True)), key=lambda name: name != coin)
        return next((name for name in names if same_name(name, coin)), None)
