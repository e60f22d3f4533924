"""Jobs that borrow the floor from the game: a test flip, teaching a coin, and counting a bowl."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from secrets import token_hex

from coinbowl.dish.lessons import result_of
from coinbowl.dish.mount import Face, Mount, through
from coinbowl.engine.game import Table
from coinbowl.rules.fields import same_name, tidy
from coinbowl.rules.owed import Owed
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import MOST_ARROWS, AdjustQuiver, Quivers, archers
from coinbowl.rules.roster import Roster, name_of
from coinbowl.runtime import commands
from coinbowl_vision import Coin, Floor, Landing, Purse, VisionError

FORGOTTEN = 300.0  # seconds until a chore that nobody tends gives the floor back
TEST_FORGOTTEN = 90.0


@dataclass(frozen=True)
class Testing:
    landing: Landing | None = None
    result: Face | None = None
    lesson: str = ""


@dataclass(frozen=True)
class Teaching:
    name: str
    heads: tuple[Coin, ...] = ()
    lesson: str = ""  # set once both faces are taught
    warning: str | None = None


@dataclass(frozen=True)
class Counting:
    character: int
    counted: frozenset[int] = frozenset()


Chore = Testing | Teaching | Counting


class Chores:
    def __init__(
        self, table: Table, purse: Purse, mount: Callable[[], Mount], say: Callable[[str], None]
    ) -> None:
        self._say = say
        self._table = table
        self._purse = purse
        self._mount = mount
        self._floor = Floor()
        self._now = self._tended = 0.0
        self.current: Chore | None = None

    def tick(self, now: float) -> None:
        self._now = now
        if isinstance(self.current, Testing) and (self._table.waiting or now - self._tended > TEST_FORGOTTEN):
            self.current = None  # or it would take the game's answers, and its hands-free shots
        if self._table.state[Owed].queue or now - self._tended > FORGOTTEN:
            if isinstance(self.current, Counting) or (
                isinstance(self.current, Teaching) and not self.current.lesson
            ):
                self._say("The count or lesson has stopped, to give the floor back to the game.")
            self.current = None  # the game always has first call on the floor

    def see(self, floor: Floor) -> None:
        self._floor = floor
        if floor.landings and not isinstance(self.current, Testing):
            self._tended = self._now
        thrown = [landing for landing in floor.landings if not landing.doubt]
        if isinstance(self.current, Testing) and thrown:
            self.current = Testing(thrown[-1], result_of(thrown[-1], self._mount()))

    def do(self, command: commands.ChoreCommand) -> None:
        self._tended = self._now
        match command, self.current:
            case commands.TestFlip(), _:
                self._begin(Testing())
            case commands.TeachCoin(name=name), _:
                self._begin(Teaching(tidy(name)))
            case commands.CountCoins(character=name), _:
                self._begin(Counting(self._table.state[Roster].named(name).id))
            case commands.RenameCoin(coin=old, name=new), _:
                self._rename(old, tidy(new))
            case commands.ForgetCoin(coin=name), _:
                self._purse.forget(name)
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

    def _begin(self, chore: Chore) -> None:
        if self._table.state[Owed].queue:
            raise Refused("A coin is still in flight: flip it first.")
        if isinstance(chore, Testing) and self._table.waiting:
            raise Refused("A question is open: answer it first.")
        self.current = chore

    def _end(self, accept: bool) -> None:
        match self.current:
            case Teaching(lesson=lesson) if lesson and not accept:
                self._purse.unlearn(lesson)
            case Counting(character=character, counted=counted) if accept:
                if len(counted) > MOST_ARROWS:
                    raise Refused(
                        f"A quiver holds {MOST_ARROWS} arrows, and the camera counted {len(counted)}."
                    )
                if len(counted) != self._table.state[Quivers][character].bowl:
                    self._table.do(AdjustQuiver(name_of(self._table.state, character), bowl=len(counted)))
        self.current = None

    def _name_face(self, testing: Testing, result: Face) -> None:
        self._purse.unlearn(testing.lesson or "none")
        lesson, mount = token_hex(8), self._mount()
        if testing.landing and result_of(testing.landing, mount) != result:
            self._purse.teach(testing.landing.coin.disc, through(mount, result), lesson=lesson)
        self.current = replace(testing, result=result, lesson=lesson)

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
        try:
            lessons = [
                self._purse.teach(coin.disc, through(self._mount(), up), kind=teaching.name, lesson=tag)
                for up, coins in shown.items()
                for coin in coins
            ]
        except VisionError:
            self._purse.unlearn(tag)
            raise
        warning = next((lesson.warning for lesson in lessons if lesson.warning), None)
        self.current = replace(teaching, name=lessons[0].kind, lesson=tag, warning=warning)

    def _rename(self, old: str, new: str) -> None:
        self._purse.rename(old, new)
        for archer in archers(self._table.state):
            lucky = self._table.state[Quivers][archer.id].lucky_kind
            if lucky != new and same_name(lucky, old):
                self._table.do(AdjustQuiver(archer.name, lucky_kind=new))
