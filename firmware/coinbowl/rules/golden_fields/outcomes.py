"""What comes of a check. The roll is a step by itself, so it stands whatever happens while this waits."""

from coinbowl.rules.golden_fields import KidsRules
from coinbowl.rules.golden_fields.checks import Attempt, roll_check, strike_deal
from coinbowl.rules.golden_fields.enemies import Encounter, EnemyStruck, KidEscaped, has_escaped
from coinbowl.rules.golden_fields.fates import AskFate, end_if_lost
from coinbowl.rules.golden_fields.gear import ROOM, GearMoved, gear_at, placed
from coinbowl.rules.golden_fields.kids import ConditionSet, FateMet, KidFact, Kids, StaminaChanged, Weapon
from coinbowl.rules.house import HouseRules
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import GM, Option, Refused
from coinbowl.rules.roster import Roster, name_of
from coinbowl.rules.state import State

CONDITIONS = ("Knocked down", "Grabbed", "Scared")


class NothingFound(KidFact, tag="nothing_found"):
    slot: int


class FinishCheck(GameCommand, tag="finish_check"):
    """Offer a deal on a check that failed, and then play out the move. Every check does this by itself."""

    binding = True

    attempt: Attempt
    roll: int
    may_deal: bool = False

    @property
    def subject(self) -> tuple[str, int]:
        return "the end of a check", self.attempt.number

    def run(self, play: Play) -> None:
        if not (play.facts or play.resumed):
            raise Refused("A check finishes by itself: make a move instead.")
        attempt, passed = self.attempt, self.roll <= self.attempt.score
        if _still_matters(play.state, attempt):
            if self.may_deal and not passed and _can_try_again(play.state, attempt):
                roll = roll_check(play, attempt).roll if strike_deal(play, attempt, self.roll) else self.roll
                play.then(FinishCheck(attempt, roll))
                return
            _play_out(play, attempt, passed)
        end_if_lost(play)


def _can_try_again(state: State, attempt: Attempt) -> bool:
    """A deal rolls the same action again, so it lapses once the kid takes another, or is out of things."""
    kid, encounter = state[Kids].by_character[attempt.character], state[Encounter]
    if not kid.able or (has_escaped(state, kid) and attempt.move != "check"):
        return False
    if attempt.encounter is None or attempt.move in ("check", "defend"):
        return True
    acted_since = encounter.round > attempt.round and kid.character in encounter.acted
    return attempt.encounter == encounter.number and not acted_since


def _still_in_it(state: State, attempt: Attempt) -> bool:
    return state[Encounter].open and attempt.encounter in (None, state[Encounter].number)


def _still_matters(state: State, attempt: Attempt) -> bool:
    """Someone else may have got there first."""
    if state[Roster][attempt.character].retired:
        return False
    match attempt.move:
        case "stick" | "rock":
            standing = any(enemy.id == attempt.target for enemy in state[Encounter].standing)
            return standing and _still_in_it(state, attempt)
        case "run_away" if attempt.encounter is not None:
            return _still_in_it(state, attempt)
        case "revive":
            return state[Kids].by_character[attempt.target].tuckered_out
        case "rescue":
            return state[Kids].by_character[attempt.target].held
    return True


def _play_out(play: Play, attempt: Attempt, passed: bool) -> None:
    match attempt.move:
        case "root_around":
            _pull_out(play, attempt, passed)
        case "stick" | "rock" as weapon if passed:
            _hit(play, attempt, weapon)
        case "defend" if not passed:
            _be_caught(play, attempt.character)
        case "run_away" if passed and play[Encounter].open:
            play.record(KidEscaped(attempt.character))
        case "revive" if passed:
            play.record(StaminaChanged(attempt.target, 1))
        case "rescue" if passed:
            play.record(FateMet(attempt.target, "free"))


def _pull_out(play: Play, attempt: Attempt, passed: bool) -> None:
    kid = play[Kids].by_character[attempt.character]
    slot = attempt.target if passed else play.die("slot", "The slot", ROOM["backpack"], by=kid.character)
    if found := gear_at(kid, "backpack", slot):
        play.record(GearMoved(kid.character, found, placed(kid, found.name, "hands")))
    else:
        play.record(NothingFound(kid.character, slot))


def _hit(play: Play, attempt: Attempt, weapon: Weapon) -> None:
    enemy, harmless = play[Encounter].find(attempt.target), play[HouseRules][KidsRules].harmless_stuns
    damage = 0 if harmless else play.die("damage", "Damage", 3, by=attempt.character)
    if stuns := weapon not in enemy.struck:
        enemy = enemy.but(stunned=True, struck=(*enemy.struck, weapon))
    play.record(EnemyStruck(enemy.but(hp=max(0, enemy.hp - damage)), damage, stuns))


def _be_caught(play: Play, kid: int) -> None:
    name = name_of(play.state, kid)
    options = [Option("stamina", "Stamina"), *(Option(condition, condition) for condition in CONDITIONS)]
    if (cost := play.choose("cost", f"What does it cost {name}?", options, by=GM)) != "stamina":
        play.record(ConditionSet(kid, cost))
        return
    lost = play.amount("stamina", f"How much Stamina does {name} lose?", 1, 20, default=1, by=GM)
    play.record(StaminaChanged(kid, play[Kids].by_character[kid].stamina - lost))
    if play[Kids].by_character[kid].tuckered_out and not end_if_lost(play):
        play.then(AskFate(kid))
