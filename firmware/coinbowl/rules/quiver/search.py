"""The search that ends a combat. Archers search one at a time, and it pauses while flips are owed."""

from coinbowl.rules.clock import TimePassed
from coinbowl.rules.fields import Points
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Owed, OwedFlip, Result, Settled, owe, release
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver import Method, QuiverRules
from coinbowl.rules.quiver.bowl import ORDINARY, Ammunition, Quivers, archers, put_quiver, search_of
from coinbowl.rules.quiver.combat import Combat, add_effort
from coinbowl.rules.quiver.perks import award_perks, count_recovery
from coinbowl.rules.quiver.shots import ShotFlip
from coinbowl.rules.roster import Character, name_of
from coinbowl.rules.state import Fact, State

D20_MINUTES = 10
HALF_MINUTES = 1


class SearchBegun(Fact, tag="search_begun"):
    method: Method

    def apply(self, state: State) -> State:
        combat = state[Combat]
        return state.change(Combat, open=True, searching=True, efforts=combat.efforts if combat.open else {})


class CoinsSearched(Fact, tag="coins_searched"):
    character: int
    found: int
    abandoned: int
    minutes: int
    ammunition: int = ORDINARY

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character].move("kept", "bowl", self.found, self.ammunition)
        state = put_quiver(
            state, self.character, quiver.move("kept", "lost", self.abandoned, self.ammunition)
        )
        return add_effort(
            state, self.character, found=self.found, abandoned=self.abandoned, minutes=self.minutes
        )


class ReflipsOwed(Fact, tag="reflips_owed"):
    """An archer must flip their kept coins again, to find them."""

    character: int
    count: Points
    ammunition: int = ORDINARY

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character].move("kept", "in_flight", self.count, self.ammunition)
        return owe(
            put_quiver(state, self.character, quiver), Reflip, self.character, self.count, self.ammunition
        )


class CoinReflipped(Settled, tag="coin_reflipped"):
    """One coin of a `reflip` search has landed."""

    ammunition: int = ORDINARY

    def apply(self, state: State) -> State:
        found = self.result == "heads"
        quiver = state[Quivers][self.character].move(
            "in_flight", "bowl" if found else "lost", 1, self.ammunition
        )
        state = release(put_quiver(state, self.character, quiver), self.flip)
        return add_effort(state, self.character, found=found, abandoned=not found)


class LuckyFlipOwed(Fact, tag="lucky_flip_owed"):
    """An archer must flip the lucky coin, to find it."""

    character: int
    minutes: int

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character].move("kept", "in_flight").but(lucky="held")
        state = owe(put_quiver(state, self.character, quiver), LuckyFlip, self.character)
        return add_effort(state, self.character, lucky_flips=1, minutes=self.minutes)


class LuckyCoinFlipped(Settled, tag="lucky_coin_flipped"):
    """The lucky coin has landed in a search."""

    def apply(self, state: State) -> State:
        found, quiver = self.result == "heads", state[Quivers][self.character]
        quiver = quiver.move("in_flight", "bowl" if found else "kept")
        if quiver.lucky and not found:
            quiver = quiver.but(lucky="kept")
        state = release(put_quiver(state, self.character, quiver), self.flip)
        return add_effort(state, self.character, found=found)


class LuckyCoinGivenUp(Fact, tag="lucky_coin_given_up"):
    character: int

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character].move("kept", "lost").but(lucky="lost")
        return add_effort(put_quiver(state, self.character, quiver), self.character, abandoned=1)


class CombatClosed(Fact, tag="combat_closed"):
    """The search is over, or the party has fled."""

    fled: bool = False

    def apply(self, state: State) -> State:
        return state.change(Combat, open=False, searching=False, shots=(), earlier_efforts={})


class Reflip(OwedFlip):
    purpose = "search"
    by_the_handful = True

    def settle(self, play: Play, result: Result, lucky: bool) -> None:
        play.record(CoinReflipped(self.id, self.character, result, self.ammunition))
        if not _coins_in_flight(play):
            play.then(Search())


class LuckyFlip(OwedFlip):
    purpose = "lucky"
    by_the_handful = True  # a handful of one: more coins than that are thrown again

    def settle(self, play: Play, result: Result, lucky: bool) -> None:
        play.record(LuckyCoinFlipped(self.id, self.character, result))
        play.then(Search())


def _coins_in_flight(play: Play) -> list[OwedFlip]:
    return [owed for owed in play[Owed].queue if isinstance(owed, ShotFlip | Reflip | LuckyFlip)]


def refuse_in_flight(play: Play) -> None:
    if flying := _coins_in_flight(play):
        name = name_of(play.state, flying[0].character)
        raise Refused(f"{name}’s coin is still in flight: flip it first.")


def _check_combat(play: Play) -> None:
    refuse_in_flight(play)
    if not play[Combat].open and not any(play[Quivers][a.id].kept for a in archers(play.state)):
        raise Refused("There is no combat to end: nobody has shot.")


class Search(GameCommand, tag="search"):
    """End the combat and search for the kept coins, or carry on with a search that has paused."""

    def run(self, play: Play) -> None:
        _check_combat(play)
        if not play[Combat].searching:
            play.record(SearchBegun(play[HouseRules][QuiverRules].search))
        for archer in archers(play.state):
            for kind in play[Quivers][archer.id].kinds:
                if play[Quivers][archer.id].plain_kept(kind.id) and not _coins_in_flight(play):
                    _search_for(play, archer, kind)
            if play[Quivers][archer.id].lucky == "kept" and not _coins_in_flight(play):
                _search_lucky(play, archer)
            if _coins_in_flight(play):
                return
        _close(play, fled=False)


def _search_for(play: Play, archer: Character, kind: Ammunition) -> None:
    kept, rules, minutes = play[Quivers][archer.id].plain_kept(kind.id), play[HouseRules][QuiverRules], 0
    what = f" for {kind.name}" if play[Quivers][archer.id].others else ""
    match search_of(play.state, kind):
        case "all":
            found = kept
        case "none":
            found = 0
        case "half":
            shot = sum(shot.ammunition == kind.id for shot in play[Combat].shots_by(archer.id))
            found, minutes = max(shot, kept) // 2, HALF_MINUTES
        case "reflip":
            play.record(ReflipsOwed(archer.id, kept, kind.id))
            return
        case "minutes":
            prompt = f"How many minutes does {archer.name} search{what}? Each finds one arrow."
            found = minutes = play.amount("minutes", prompt, 0, kept, default=kept, by=archer.id)
        case "d20":
            found = play.die("search", f"{archer.name}’s search{what}", 20, by=archer.id)
            minutes = D20_MINUTES
        case "check":
            prompt = f"Did {archer.name} pass the search check{what}?"
            passed = play.confirm("search_check", prompt, "Passed", "Failed", by=archer.id)
            prompt = f"{kind.name.capitalize()} that {archer.name} finds anyway"
            found = kept if passed else play.die("search", prompt, rules.check_die, by=archer.id)
    found = min(found, kept)
    longer = max(0, minutes - play[Combat].effort(archer.id).minutes)  # one search covers every kind
    play.record(CoinsSearched(archer.id, found, kept - found, longer, kind.id))


def _search_lucky(play: Play, archer: Character) -> None:
    minutes = play[HouseRules][QuiverRules].lucky_minutes
    prompt = f"{archer.name}’s lucky arrow is not found yet. Flip again? It takes {minutes} minutes."
    if not play[Combat].effort(archer.id).lucky_flips:
        play.record(LuckyFlipOwed(archer.id, 0))
    elif play.confirm("lucky_again", prompt, "Flip again", "Give it up", by=archer.id):
        play.record(LuckyFlipOwed(archer.id, minutes))
    else:
        play.record(LuckyCoinGivenUp(archer.id))


def _close(play: Play, *, fled: bool) -> None:
    efforts = play[Combat].efforts
    for archer in play[Quivers].by_archer:
        if found := play[Combat].effort(archer).found:
            count_recovery(play, archer, found)
    if minutes := max((effort.minutes for effort in efforts.values()), default=0):
        play.record(TimePassed(minutes))
    play.record(CombatClosed(fled))
    award_perks(play)


class Flee(GameCommand, tag="flee"):
    """Leave the field with no search. Every kept coin is lost."""

    def run(self, play: Play) -> None:
        _check_combat(play)
        if not play[Combat].open:
            raise Refused("There is no combat to flee: nobody has shot.")
        for archer in archers(play.state):
            kinds = (kind for kind in play[Quivers][archer.id].kinds if kind.kept)
            play.record(*(CoinsSearched(archer.id, 0, kind.kept, 0, kind.id) for kind in kinds))
        _close(play, fled=True)
