"""Begins, tends and ends the one chore that has the floor."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from secrets import token_hex

from coinbowl.dish import commands
from coinbowl.dish.check_up import Testing, prompt
from coinbowl.dish.chores import Chore, Counting, Proving, Teaching
from coinbowl.dish.clerk import Clerk
from coinbowl.dish.lessons import Answer, Lessons
from coinbowl.dish.mount import Face
from coinbowl.dish.naming import Naming
from coinbowl.dish.testing import Tester
from coinbowl.dish.tipping import Pile, Tipping, piles_of
from coinbowl.engine.commands import Cancel
from coinbowl.rules.bowls import Bowl, keeper
from coinbowl.rules.claims import Claim, Claims, CoinTaught, claim_on, claims
from coinbowl.rules.fields import same_name, tidy
from coinbowl.rules.happenings import Happening, spoken
from coinbowl.rules.landings import MaybeShots
from coinbowl.rules.owed import Owed
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import Roster, name_of
from coinbowl_vision import Coin, Disc, Floor

# In seconds, until a chore that nobody tends gives the floor back.
FORGOTTEN = 180.0
TEST_FORGOTTEN = 90.0


class Tending:
    def __init__(self, clerk: Clerk, lessons: Lessons, naming: Naming) -> None:
        self._clerk, self._game, self._kit = clerk, clerk.game, clerk.kit
        self._lessons, self._naming = lessons, naming
        self.tester = Tester(clerk, lessons)
        self._tipped: frozenset[int] = frozenset()  # the coins of the last bowl that was tipped in
        self._tended = 0.0

    @property
    def current(self) -> Chore | None:
        return self._clerk.memory.chore

    @current.setter
    def current(self, chore: Chore | None) -> None:
        memory = self._clerk.memory
        ended = self._clerk.now if memory.chore and not chore else memory.chore_ended
        self._clerk.memory = memory.but(chore=chore, chore_ended=ended)

    def tick(self) -> None:
        """The game has first call on the floor."""
        match current := self.current:
            case Testing() if self._is_needed_back(FORGOTTEN if current.is_check_up else TEST_FORGOTTEN):
                self.tester.end(current)
            case Proving(coin=None) if self._game.state[Owed].queue or self._game.state.in_combat:
                pass
            case Teaching(lesson=lesson) if lesson and self._is_needed_back(FORGOTTEN):
                pass
            case Teaching() | Counting() | Tipping() if self._is_needed_back(FORGOTTEN):
                self._kit.feed.say("The count or lesson has stopped, to give the floor back to the game.")
            case _:
                return
        self.current = None

    def see(self, floor: Floor) -> None:
        old, memory = self.current, self._clerk.memory
        if memory.chore_ended is not None and not (floor.coins or floor.hand or floor.moving):
            self._clerk.memory = memory.but(chore_ended=None)
        # A count or a lesson goes on by taps, so shots that fall into one must not keep it open.
        checking = isinstance(old, Testing) and old.is_check_up
        if (floor.landings and isinstance(old, Tipping)) or (checking and (floor.landings or floor.throws)):
            self._tended = self._clerk.now
        if isinstance(old, Tipping):
            self.current = new = replace(old, strangers=old.strangers | self._in_the_game()).seeing(floor)
            if new.samples != old.samples:
                self._kit.errand(
                    lambda: piles_of(new.samples) if self._is_latest(new) else (), partial(self._sorted, new)
                )

    def prove(self) -> None:
        """Ask for the flip that ends the set-up, if there is a coin to flip and this camera has had none."""
        state = self._game.state
        if claims(state) and not (self.current or state.in_combat or self._kit.set_up.is_proved("flip")):
            self.current = Proving()
            self._kit.feed.add(Happening("asked", "When all is set up, flip one coin. It is no shot."))

    def do(self, command: commands.ChoreCommand) -> None:
        self._tended = self._clerk.now
        match command, self.current:
            case commands.TestFlip(), _:
                self._begin(Testing())
            case commands.CheckUp(), current:
                begun = current.tries if isinstance(current, Testing) else ()
                self._begin(Testing(tuple(one for one in begun if one.thing), is_check_up=True))
                for happening in prompt("A check-up: flip a coin twenty times, and correct me."):
                    self._kit.feed.add(happening)
            case commands.TeachCoin(name=name), _:
                self._begin(Teaching(tidy(name)))
            case commands.CountCoins(character=name, ammunition=ammunition), _:
                self._begin(Counting(keeper().bowl_named(self._game.state, name, ammunition)))
            case commands.TipCoins(), _:
                self._begin_tipping(command)
            case commands.NameHeads(), Tipping() as tipping:
                self._end_tipping(tipping, command)
            case commands.NameFace(result=result), Testing() as testing:
                self.current = self.tester.name_face(testing, result)
            case commands.MarkTry(), Testing() as testing:
                self.current = self.tester.mark(testing, command)
            case commands.NameFace(result=result), Proving() as proving:
                self.current = self.tester.confirm(proving, result)
            case commands.MendSetUp(), Proving() as proving:
                self.current = self.tester.mend(proving, command)
            case commands.Look(), Teaching(heads=()) as teaching:
                self.current = replace(teaching, heads=self._new_coins(frozenset()))
            case commands.Look(), Teaching(lesson="") as teaching:
                self._teach(teaching)
            case commands.Look(), Counting(bowl=bowl, counted=counted):
                batch = {coin.id for coin in self._new_coins(counted) if not self._is_anothers(coin, bowl)}
                self.current = Counting(bowl, counted | batch)
            case commands.EndChore(accept=accept), _:
                self._end(accept)
            case _:
                raise Refused("That test flip, lesson or count is over.")

    def _is_needed_back(self, patience: float) -> bool:
        """Another archer's claimed coin can be told from a count's, so their shots need not stop it."""
        state, current = self._game.state, self.current
        if isinstance(current, Testing):
            needed = bool(state[Owed].queue or self._game.waiting)
        else:
            subject = current.bowl.character if isinstance(current, Counting | Tipping) else None
            others = {claim.character for claim in claims(state)} - {subject}
            needed = any(flip.purpose != "shot" or flip.character not in others for flip in state[Owed].queue)
        return needed or self._clerk.now - self._tended > patience

    def _begin(self, chore: Chore) -> None:
        if self._game.state[Owed].queue:
            raise Refused("A coin is still in flight: flip it first.")
        if isinstance(chore, Testing) and self._game.waiting:
            raise Refused("A question is open: answer it first.")
        self.current = chore

    def _end(self, accept: bool) -> None:
        was, self.current = self.current, None
        match was:
            case Teaching(name=name, lesson=lesson) if lesson and not accept:
                self._naming.take_back(name, lesson)
            case Teaching(heads=(), lesson=lesson) if lesson:  # a tipping's warning, which put its flip off
                self.prove()
            case Counting(bowl=bowl, counted=counted) if accept:
                self._fill(bowl, len(counted))
            case Testing():
                self.tester.end(was)

    def _fill(self, bowl: Bowl, count: int) -> None:
        self._check_in_play(bowl)
        if count != keeper().count(self._game.state, bowl):
            self._game.do(keeper().fill(self._game.state, bowl, count))

    def _check_in_play(self, bowl: Bowl) -> None:
        if not keeper().has(self._game.state, bowl):
            raise Refused("That bowl is no longer in play.")

    def _begin_tipping(self, command: commands.TipCoins) -> None:
        game = self._game
        if not any(same_name(known.name, command.character) for known in game.state[Roster].playing):
            game.do(keeper().enrol(command.character))
        bowl = keeper().bowl_named(game.state, command.character, command.ammunition)
        lying = self._clerk.floor.coins
        # Coins that were tipped in before the name was typed are these, and no shots.
        for question, asked in self._clerk.moment.asking(MaybeShots):
            if self._coin_ids(asked.landings) & {
                coin.id for coin in lying if not self._is_anothers(coin, bowl)
            }:
                game.do(Cancel(question))
        self._clerk.catch_up()
        self._begin(
            Tipping(bowl, self._tipped | {coin.id for coin in lying if self._is_anothers(coin, bowl)})
        )
        name = name_of(game.state, bowl.character)
        self._kit.feed.add(Happening("asked", f"{name}, tip your coins into the dish.", name))
        self.see(self._clerk.floor)

    def _coin_ids(self, landings: tuple[int, ...]) -> set[int]:
        return {v.coin.landing.coin.id for v in self._clerk.memory.verdicts if v.coin and v.id in landings}

    def _in_the_game(self) -> set[int]:
        """The coins that were shots, or may have been."""
        return self._coin_ids(tuple(v.id for v in self._clerk.memory.verdicts if v.outcome != "passed"))

    def _is_anothers(self, coin: Coin, bowl: Bowl) -> bool:
        found = [claim_on(self._game.state, kind) for kind in (coin.kind, *coin.rivals)]
        return all(claim and claim.bowl != bowl for claim in found)

    def _is_latest(self, tipping: Tipping) -> bool:
        return isinstance(now := self.current, Tipping) and now.samples == tipping.samples

    def _sorted(self, tipping: Tipping, piles: "Future[tuple[Pile, ...]]") -> None:
        if isinstance(self.current, Tipping) and self._is_latest(tipping):
            self.current = replace(self.current, piles=piles.result())
            counted = self.current.counted
            self._kit.feed.add(Happening("counted", f"{spoken(counted)}.", data={"counted": counted}))

    def _end_tipping(self, tipping: Tipping, command: commands.NameHeads) -> None:
        game, bowl, lesson = self._game, tipping.bowl, token_hex(8)
        self._check_in_play(bowl)
        count, name = (
            tipping.counted if command.count is None else command.count,
            name_of(game.state, bowl.character),
        )
        coin = (not tipping.rival(game.state) and tipping.known_as) or self._naming.new_name(bowl)
        self._lessons.teach(Answer(tipping.examples(command.piles), coin, lesson, "tipped"))
        game.record(command, CoinTaught(coin, lesson))
        self._fill(bowl, count)
        if Claim(coin, bowl.character, bowl.ammunition) not in game.state[Claims].all:
            game.do(keeper().claim(game.state, coin, bowl))
        say, data = f"{name} has {spoken(count).lower()}. Take them out.", {"coin": coin, "counted": count}
        self._kit.feed.add(Happening("claimed", say, name, data=data))
        self._tipped, self.current = tipping.seen, None
        rivals = filter(None, (claim_on(game.state, other) for other in self._kit.purse.lookalikes(coin)))
        if rival := next((rival for rival in rivals if rival.bowl != bowl), None):
            whose = name_of(game.state, rival.character)
            warning = f"They look like {whose}’s, so the table will often ask whose a shot was."
            self.current = Teaching(coin, lesson=lesson, warning=warning)
            self._kit.feed.add(Happening("notice", warning, name))
        self.prove()

    def _new_coins(self, old: frozenset[int]) -> tuple[Coin, ...]:
        floor = self._clerk.floor
        if floor.moving:
            raise Refused("Something on the floor is still moving: take your hand away first.")
        if not floor.coins:
            raise Refused(floor.fault or "The camera sees no coin on the floor.")
        if not (coins := tuple(coin for coin in floor.coins if coin.id not in old | self._in_the_game())):
            raise Refused("Those coins have not changed: take them out, and lay the next ones in.")
        return coins

    def _teach(self, teaching: Teaching) -> None:
        # Both faces at once, so that a lesson given up half way teaches nothing.
        mounting, lesson = self._kit.mounting, token_hex(8)
        shown: dict[Face, tuple[Coin, ...]] = {
            "heads": teaching.heads,
            "tails": self._new_coins(frozenset(coin.id for coin in teaching.heads)),
        }
        examples: list[tuple[Disc, Face]] = [
            (coin.disc, seen) for up, coins in shown.items() for coin in coins if (seen := mounting.seen(up))
        ]
        if not examples:
            raise Refused(
                f"Say first {'whether the camera has moved' if mounting.mount else 'where the camera is'}."
            )
        name = self._kit.purse.name_for(teaching.name)
        lessons = self._lessons.teach(Answer(examples, name, lesson, "lesson", mounting.mount or ""))
        warning = next((taught.warning for taught in lessons if taught.warning), None)
        self.current = Teaching(name, teaching.heads, lesson, warning) if lessons else None
