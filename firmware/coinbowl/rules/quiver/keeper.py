"""The quiver keeps the bowls: a claimed coin's landing stands for “shoot”."""

from collections.abc import Iterable

from coinbowl.rules.actions import AddCharacter, Shoot
from coinbowl.rules.bowls import Bowl, OpenShot, keeps_bowls
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Result
from coinbowl.rules.play import GameCommand
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import (
    MOST_ARROWS,
    ORDINARY,
    AdjustQuiver,
    GainArrows,
    Quivers,
    ammunition_named,
    archer_named,
    archers,
    has_perk,
    whose,
)
from coinbowl.rules.quiver.claims import ClaimCoin
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.mending import Reassign
from coinbowl.rules.quiver.search import Flee, Search
from coinbowl.rules.quiver.shots import Correct, Withdraw
from coinbowl.rules.roster import Roster, name_of
from coinbowl.rules.state import State


class QuiverKeeper:
    """`Keeper` says what each method is for."""

    def bowls(self, state: State) -> list[Bowl]:
        everyone = archers(state) if state[HouseRules].plays("quiver") else []
        return [Bowl(archer.id, kind.id) for archer in everyone for kind in state[Quivers][archer.id].kinds]

    def has(self, state: State, bowl: Bowl) -> bool:
        kinds = {ORDINARY, *(kind.id for kind in state[Quivers][bowl.character].others)}
        return bowl.ammunition in kinds and any(who.id == bowl.character for who in state[Roster].playing)

    def bowl_named(self, state: State, character: str | None, ammunition: str | None) -> Bowl:
        archer = archer_named(state, character).id
        return Bowl(archer, ammunition_named(state, archer, ammunition).id)

    def ammunition(self, state: State, bowl: Bowl) -> str:
        return state[Quivers][bowl.character][bowl.ammunition].name

    def whose(self, state: State, bowl: Bowl) -> str:
        return whose(state, bowl.character, bowl.ammunition)

    def count(self, state: State, bowl: Bowl) -> int:
        return state[Quivers][bowl.character][bowl.ammunition].bowl

    def lucky_coins(self, state: State) -> dict[int, str]:
        quivers = state[Quivers].by_archer.items()
        return {
            who: q.lucky_kind for who, q in quivers if q.lucky_kind and has_perk(state, who, "lucky_arrow")
        }

    def takes_shots(self, state: State, waiting: Iterable[GameCommand]) -> bool:
        searching = state[Combat].searching or any(isinstance(command, Search) for command in waiting)
        return state[HouseRules].plays("quiver") and not searching

    def ends_combat(self, command: GameCommand) -> bool:
        return isinstance(command, Search | Flee)

    def hands_free(self, state: State) -> bool:
        return state[HouseRules][QuiverRules].hands_free

    def shot(self, state: State, flip: int) -> OpenShot | None:
        if state[Combat].searching or (shot := state[Combat].shot(flip)) is None:
            return None
        bowl = Bowl(shot.character, shot.ammunition)
        return OpenShot(flip, bowl, shot.result, shot.critical, shot.withdrawable and not shot.second_flip)

    def critical_roll(self, state: State) -> int | None:
        return {"20": 20, "1": 1}.get(state[HouseRules][QuiverRules].critical_on)

    def minds_critical(self, state: State, character: int) -> bool:
        return has_perk(state, character, "lucky_bastard")

    def shoot(self, state: State, bowl: Bowl | None) -> Shoot:
        if bowl is None:
            return Shoot()
        return Shoot(name_of(state, bowl.character), ammunition=self.ammunition(state, bowl))

    def correct(self, flip: int, result: Result | None = None, **marks: bool | None) -> GameCommand:
        return Correct(flip, result).but(**marks)

    def withdraw(self, flip: int) -> GameCommand:
        return Withdraw(flip)

    def reassign(self, state: State, flip: int, bowl: Bowl) -> GameCommand:
        return Reassign(flip, name_of(state, bowl.character), self.ammunition(state, bowl))

    def enrol(self, name: str) -> GameCommand:
        return AddCharacter(name)

    def fill(self, state: State, bowl: Bowl, count: int) -> GameCommand:
        if count > MOST_ARROWS:
            raise Refused(f"A quiver holds {MOST_ARROWS} arrows, and the camera counted {count}.")
        name, kind = name_of(state, bowl.character), state[Quivers][bowl.character][bowl.ammunition]
        if kind.left:
            return AdjustQuiver(name, count, ammunition=kind.name)
        return GainArrows(name, count, "start", kind.name)

    def claim(self, state: State, coin: str, bowl: Bowl) -> GameCommand:
        return ClaimCoin(name_of(state, bowl.character), coin, self.ammunition(state, bowl))


keeps_bowls(QuiverKeeper())
