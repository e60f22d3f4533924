"""Jobs that borrow the floor from the game: a test flip, a lesson, a count, and tipping coins in."""

from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from secrets import token_hex

from coinbowl.dish import commands
from coinbowl.dish.kit import Kit
from coinbowl.dish.mount import Face
from coinbowl.dish.tipping import Pile, Tipping, learn, piles_of
from coinbowl.engine.game import Game
from coinbowl.rules.actions import AddCharacter
from coinbowl.rules.fields import same_name, tidy
from coinbowl.rules.happenings import Happening, spoken
from coinbowl.rules.owed import Owed
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import (
    MOST_ARROWS,
    AdjustQuiver,
    GainArrows,
    Quivers,
    ammunition_named,
    archers,
)
from coinbowl.rules.quiver.claims import Claim, ClaimCoin, Claims, ReleaseCoin, claim_on
from coinbowl.rules.roster import Roster, name_of
from coinbowl_vision import Coin, Floor, Landing

FORGOTTEN = 300.0  # seconds until a chore that nobody tends gives the floor back
TEST_FORGOTTEN = 90.0
CLEARING = 20.0  # seconds after a chore, in which its coins are scooped out


@dataclass(frozen=True)
class Testing:
    """Flips that spend nothing."""

    landing: Landing | None = None
    result: Face | None = None
    lesson: str = ""


@dataclass(frozen=True)
class Teaching:
    """A lesson: some coins heads up, and then tails up."""

    name: str
    heads: tuple[Coin, ...] = ()
    lesson: str = ""  # set once both faces are taught
    warning: str | None = None


@dataclass(frozen=True)
class Counting:
    """A count of one archer's bowl, in batches."""

    character: int
    counted: frozenset[int] = frozenset()


Chore = Testing | Teaching | Counting | Tipping


class Chores:
    """The one chore that has the floor, if any. The game always has first call on it."""

    def __init__(self, game: Game, kit: Kit) -> None:
        self._game, self._kit = game, kit
        self._purse, self._mounting, self._feed = kit.purse, kit.mounting, kit.feed
        self._tipped: frozenset[int] = frozenset()  # the coins of the last handful that was tipped in
        self._cleared_by = -CLEARING
        self._floor = Floor()
        self._now = self._tended = 0.0
        self.current: Chore | None = None

    def tick(self, now: float) -> None:
        self._now = now
        if isinstance(self.current, Testing) and (self._game.waiting or now - self._tended > TEST_FORGOTTEN):
            self.current = None  # or it would take the game's answers, and its hands-free shots
        if self._game.state[Owed].queue or now - self._tended > FORGOTTEN:
            if isinstance(self.current, Counting | Tipping) or (
                isinstance(self.current, Teaching) and not self.current.lesson
            ):
                self._feed.say("The count or lesson has stopped, to give the floor back to the game.")
            self.current = None

    def see(self, floor: Floor) -> None:
        self._floor = floor
        if floor.landings and not isinstance(self.current, Testing):
            self._tended = self._now
        thrown = [landing for landing in floor.landings if not landing.doubt]
        if isinstance(self.current, Testing) and thrown:
            self._test(Testing(thrown[-1], self._mounting.result_of(thrown[-1])))

        if isinstance(old := self.current, Tipping):
            self.current = new = old.seeing(floor)
            if new.samples != old.samples:
                self._kit.errand(
                    lambda: piles_of(new.samples) if self._is_latest(new) else (), partial(self._sorted, new)
                )

    def for_the_game(self, floor: Floor) -> Floor:
        """The floor, without the landings that are a chore's."""
        if self.current:
            self._cleared_by = self._now + CLEARING
        clearing = self._now < self._cleared_by and not self._game.state[Owed].queue
        kept = (one for one in floor.landings if not (self.current or (clearing and one.doubt == "nudge")))
        return replace(floor, landings=tuple(kept))

    def do(self, command: commands.ChoreCommand) -> None:
        self._tended = self._now
        match command, self.current:
            case commands.TestFlip(), _:
                self._begin(Testing())
            case commands.TeachCoin(name=name), _:
                self._begin(Teaching(tidy(name)))
            case commands.CountCoins(character=name), _:
                self._begin(Counting(self._game.state[Roster].named(name).id))
            case commands.RenameCoin(coin=old, name=new), _:
                self._rename(old, tidy(new))
            case commands.ForgetCoin(coin=name), _:
                self._purse.forget(name)
                self._release_unknown(name)
            case commands.TipCoins(), _:
                self._begin_tipping(command)
            case commands.NameHeads(), Tipping() as tipping:
                self._end_tipping(tipping, command)
            case commands.NameFace(result=result), Testing() as testing:
                self._name_face(testing, result)
            case commands.Look(), Teaching(heads=()) as teaching:
                self.current = replace(teaching, heads=self._new_coins(frozenset()))
            case commands.Look(), Teaching(lesson="") as teaching:
                self._teach(teaching)
            case commands.Look(), Counting() as counting:
                batch = {coin.id for coin in self._new_coins(counting.counted)}
                self.current = replace(counting, counted=counting.counted | batch)
            case commands.EndChore(accept=accept), _:
                self._end(accept)
            case _:
                raise Refused("That test flip, lesson or count is over.")

    def _check_floor_is_free(self) -> None:
        if self._game.state[Owed].queue:
            raise Refused("A coin is still in flight: flip it first.")

    def _begin(self, chore: Chore) -> None:
        self._check_floor_is_free()
        if isinstance(chore, Testing) and self._game.waiting:
            raise Refused("A question is open: answer it first.")
        self.current = chore

    def _end(self, accept: bool) -> None:
        match self.current:
            case Teaching(name=name, lesson=lesson) if lesson and not accept:
                self._purse.unlearn(lesson)
                self._release_unknown(name)
            case Counting(character=character, counted=counted) if accept:
                if len(counted) > MOST_ARROWS:
                    raise Refused(
                        f"A quiver holds {MOST_ARROWS} arrows, and the camera counted {len(counted)}."
                    )
                if len(counted) != self._game.state[Quivers][character].bowl:
                    self._game.do(AdjustQuiver(name_of(self._game.state, character), bowl=len(counted)))
        self.current = None

    def _begin_tipping(self, command: commands.TipCoins) -> None:
        game = self._game
        self._check_floor_is_free()
        if not any(same_name(known.name, command.character) for known in game.state[Roster].playing):
            game.do(AddCharacter(command.character))
        archer = game.state[Roster].named(command.character)
        kind = ammunition_named(game.state, archer.id, command.ammunition)
        claimed = {coin.id for coin in self._floor.coins if claim_on(game.state, coin.kind or "")}
        self.current = Tipping(archer.id, kind.id, self._tipped | claimed)
        self._feed.add(Happening("asked", f"{archer.name}, tip your coins into the dish.", archer.name))
        self.see(replace(self._floor, landings=()))

    def _is_latest(self, tipping: Tipping) -> bool:
        return isinstance(now := self.current, Tipping) and now.samples == tipping.samples

    def _sorted(self, tipping: Tipping, piles: "Future[tuple[Pile, ...]]") -> None:
        if isinstance(self.current, Tipping) and self._is_latest(tipping):
            self.current = replace(self.current, piles=piles.result())
            self._feed.add(Happening("counted", f"{spoken(self.current.counted)}."))

    def _end_tipping(self, tipping: Tipping, command: commands.NameHeads) -> None:
        game, lesson = self._game, token_hex(8)
        count = tipping.counted if command.count is None else command.count
        name, kind = (
            name_of(game.state, tipping.character),
            game.state[Quivers][tipping.character][tipping.ammunition],
        )
        if count > MOST_ARROWS:
            raise Refused(f"A quiver holds {MOST_ARROWS} arrows, and the camera counted {count}.")
        coin = learn(tipping, command, game.state, self._kit, lesson)
        if count != kind.bowl:
            game.do(
                AdjustQuiver(name, count, ammunition=kind.name)
                if kind.left
                else GainArrows(name, count, "start", kind.name)
            )
        self._claim(Claim(coin, tipping.character, kind.id))
        self._tipped = tipping.handful
        self._feed.add(Happening("claimed", f"{name} has {spoken(count).lower()}. Take them out.", name))
        rivals = filter(None, (claim_on(game.state, other) for other in self._purse.lookalikes(coin)))
        if rival := next(
            (r for r in rivals if (r.character, r.ammunition) != (tipping.character, kind.id)), None
        ):
            whose = name_of(game.state, rival.character)
            warning = f"They look like {whose}’s, so the table will often ask whose a shot was."
            self.current = Teaching(coin, lesson=lesson, warning=warning)
            self._feed.add(Happening("notice", warning, name))
        else:
            self.current = None

    def _claim(self, claim: Claim) -> None:
        state = self._game.state
        if claim not in state[Claims].all and not state[Roster][claim.character].retired:
            kind = state[Quivers][claim.character][claim.ammunition]
            self._game.do(ClaimCoin(name_of(state, claim.character), claim.coin, kind.name))

    def _release_unknown(self, coin: str) -> None:
        known = any(same_name(kind.name, coin) for kind in self._purse.kinds(quick=True))
        if not known and any(same_name(claim.coin, coin) for claim in self._game.state[Claims].all):
            self._game.do(ReleaseCoin(coin))

    def _name_face(self, testing: Testing, result: Face) -> None:
        self._purse.unlearn(testing.lesson)
        lesson = token_hex(8)
        if testing.landing and self._mounting.result_of(testing.landing) != result:
            self._mounting.teach([(testing.landing.coin.disc, result)], lesson)
        self._test(replace(testing, result=result, lesson=lesson))

    def _test(self, testing: Testing) -> None:
        self.current = testing
        said = f"{testing.result.capitalize()}." if testing.result else "I can’t tell: heads or tails?"
        self._feed.add(Happening(testing.result or "unsure", said))

    def _new_coins(self, old: frozenset[int]) -> tuple[Coin, ...]:
        if self._floor.moving:
            raise Refused("Something on the floor is still moving: take your hand away first.")
        if not self._floor.coins:
            raise Refused(self._floor.fault or "The camera sees no coin on the floor.")
        if not (coins := tuple(coin for coin in self._floor.coins if coin.id not in old)):
            raise Refused("Those coins have not changed: take them out, and lay the next ones in.")
        return coins

    def _teach(self, teaching: Teaching) -> None:
        # Both faces at once, so that a lesson given up half way teaches nothing.
        tails = self._new_coins(frozenset(coin.id for coin in teaching.heads))
        shown: dict[Face, tuple[Coin, ...]] = {"heads": teaching.heads, "tails": tails}
        tag = token_hex(8)
        examples = [(coin.disc, up) for up, coins in shown.items() for coin in coins]
        if not (lessons := self._mounting.teach(examples, tag, teaching.name)):
            raise Refused("Say first whether the camera has moved.")
        warning = next((lesson.warning for lesson in lessons if lesson.warning), None)
        self.current = replace(teaching, name=lessons[0].kind, lesson=tag, warning=warning)

    def _rename(self, old: str, new: str) -> None:
        self._purse.rename(old, new)
        for claim in self._game.state[Claims].all:
            if same_name(claim.coin, old) and claim.coin != new:
                self._game.do(ReleaseCoin(old))
                self._claim(claim.but(coin=new))
        for archer in archers(self._game.state):
            lucky = self._game.state[Quivers][archer.id].lucky_kind
            if lucky != new and same_name(lucky, old):
                self._game.do(AdjustQuiver(archer.name, lucky_kind=new))
