"""The hunter's commands."""

import re

from coinbowl.rules.fields import Modifier, Name, Points, tidy
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.hunt.party import Party
from coinbowl.rules.hunt.regions import Regions
from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import Quivers, current_archer
from coinbowl.rules.quiver.search import refuse_in_flight
from coinbowl.rules.roster import Character, Roster
from coinbowl.rules.stalk import Point, StalkRules, StalkSheet, animal, shot, tracking
from coinbowl.rules.stalk import chase as facts
from coinbowl.rules.stalk.animal import chase_of, die, direction
from coinbowl.rules.stalk.chase import FINISHED_WITHIN, RAISED_FOR, Chase, Phase, Stalking
from coinbowl.rules.stalk.hexes import YARDS, Hex, paths, travel
from coinbowl.rules.stalk.maps import MapChanged, Maps, Place
from coinbowl.rules.stalk.terrain import Map
from coinbowl.rules.state import State

REVEALED_WITHIN = 2  # hexes
NEAR_ENOUGH = 3  # hexes: HUNT creeps until here


def _in_phase(play: Play, phase: Phase) -> Chase:
    chase = chase_of(play)
    if chase.paused:
        raise Refused("An encounter has paused the stalk: carry on when it is over.")
    if chase.phase != phase:
        reasons = {
            "sight": f"The {chase.prey} is in sight: only creeping gets nearer.",
            "move": f"The {chase.prey} is not in sight.",
        }
        raise Refused(reasons.get(chase.phase, "The stalk is waiting for a roll."))
    return chase


def roll_on(play: Play) -> None:
    """Make the rolls that need no decision, one by one, so that real dice show as they come."""
    chase = play[Stalking].open
    if chase and not chase.paused and chase.phase in ("track", "stride", "loosed"):
        play.then(RollOn())


class RollOn(GameCommand, tag="stalk_roll"):
    """Make the roll that the stalk is waiting for. Every other command of a stalk does this by itself."""

    def run(self, play: Play) -> None:
        chase = chase_of(play)
        if chase.paused or chase.phase in ("move", "sight"):
            raise Refused("The stalk is not waiting for a roll.")
        if chase.phase == "track":
            tracking.track(play)
        elif chase.phase == "stride":
            play.record(facts.StrideRolled(die(play, "stride", "Hexes to move", 6)))
        else:
            shot.strike(play)
        roll_on(play)


def hemmed_in(land: Map) -> str | None:
    if land.lairs:
        return None
    return f"On {land.name}, rivers or cliffs part the hunter from every hot spot: the GM can paint a way."


def out_of_arrows(state: State, hunter: Character) -> str | None:
    if state[Quivers][hunter.id].bowl or not state[HouseRules].plays("quiver"):
        return None
    return f"{hunter.name} has no arrows to stalk with: recover, buy or borrow some first."


class BeginStalk(GameCommand, tag="begin_stalk"):
    """Begin a stalk: with the current archer, the last map and the last prey, unless others are named."""

    character: Name | None = None
    map: Name | None = None
    prey: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "stalk")
        if play[Stalking].open:
            raise Refused("A stalk is under way: finish it or abandon it first.")
        usual = current_archer(play.state) or next(iter(play[Roster].playing), None)
        hunter = usual if self.character is None else play[Roster].named(self.character)
        if hunter is None:
            raise Refused("A stalk needs a hunter: add a character first.")
        land = play[Maps].named(self.map)
        if obstacle := hemmed_in(land) or out_of_arrows(play.state, hunter):
            raise Refused(obstacle)
        prey = re.sub(r"(?i)^(an?|the) ", "", tidy(self.prey)) if self.prey else play[Stalking].next_prey
        spots = land.lairs
        lair = spots[play.hidden_die("hot_spot", "Its hot spot", len(spots)) - 1]
        play.record(facts.StalkBegun(hunter.id, land, land.hexes("start")[0], lair, prey))
        roll_on(play)


class MoveHunter(GameCommand, tag="move_hunter"):
    """Walk to a hex, or stay in this one. Then check for an encounter, and track."""

    column: Place
    row: Place

    @property
    def subject(self) -> str:
        return "the hunter's move"

    def run(self, play: Play) -> None:
        chase = _in_phase(play, "move")
        path = paths(chase.map.ground, chase.at, chase.stride).get(Hex(self.column, self.row))
        if path is None:
            raise Refused(f"That hex cannot be reached in a move of {chase.stride}.")
        _walk(play, chase, path)


def _walk(play: Play, chase: Chase, path: tuple[Hex, ...]) -> None:
    # The die comes first: while a real one is awaited, nothing may hint at how the walk will end.
    encounter = die(play, "encounter", f"Encounter on {chase.chance} or less", 4) <= chase.chance
    near = (n for n, h in enumerate(path or (chase.at,), 1) if h.distance(chase.animal) <= REVEALED_WITHIN)
    stop = next(near, None)
    play.record(facts.HunterMoved(path := path[:stop]))
    if chase.bed is not None and (bonus := min(RAISED_FOR, chase.bed + len(path))) != chase.bed:
        play.record(facts.BedCounted(bonus))
        animal.change_proximity(play, bonus - chase.bed)
    if stop:
        here, shift = chase_of(play).at, animal.LAME_SHIFT if chase.lamed else 0
        play.record(
            facts.AnimalSeen(chase.animal, here.distance(chase.animal), here.point(chase.animal), shift)
        )
    animal.take_turn(play)
    if encounter:
        play.record(facts.StalkPaused(True, _creature_met(play)))
    roll_on(play)


def _creature_met(play: Play) -> str:
    region = play[Regions].find(play[Party].region)
    if not (entries := region.entries if region else []):
        return ""
    return entries[play.hidden_die("creature", "The region’s table", len(entries)) - 1].name


def best_path(chase: Chase) -> tuple[Hex, ...]:
    """Along the newest sign or, with none, towards the hot spot left longest unvisited."""
    if chase.lead:
        return travel(chase.map.ground, chase.at, chase.lead, chase.stride)
    walks, visited = paths(chase.map.ground, chase.at), {h: n for n, h in enumerate(chase.walked)}
    spots = [spot for spot in chase.map.hexes("hot_spot") if walks.get(spot)]
    goal = min(spots, key=lambda spot: (visited.get(spot, -1), len(walks[spot])), default=None)
    return (
        walks[goal][: chase.stride]
        if goal
        else travel(chase.map.ground, chase.at, chase.heading, chase.stride)
    )


def creep_step(chase: Chase) -> Hex | None:
    path = paths(chase.map.ground, chase.at).get(chase.animal, ())
    return path[0] if len(path) > 1 else None


def creep_score(state: State, chase: Chase) -> int:
    return state[Roster][chase.hunter].sheet[StalkSheet].dexterity - encumbrance(state, chase.hunter)


class Creep(GameCommand, tag="creep"):
    """Creep 10 yards nearer. On a failed check, the animal runs."""

    def run(self, play: Play) -> None:
        chase = _in_phase(play, "sight")
        if (step := creep_step(chase)) is None:
            raise Refused("There is no way to creep nearer.")
        if play[HouseRules][StalkRules].creep_reported:
            passed = play.confirm(
                "crept", "Did the check to creep pass?", "Passed", "Failed", by=chase.hunter
            )
        else:
            score = creep_score(play.state, chase)
            passed = die(play, "creep", f"Creeping, on {score} or less", 20) <= score
        if passed:
            play.record(facts.HunterMoved((step,), creeping=True))
        else:
            play.record(facts.CreepFailed())
            animal.lose_proximity(play)
            animal.flee(play, direction(play, "It runs"))
        animal.take_turn(play)
        roll_on(play)


def can_aim(state: State, chase: Chase) -> bool:
    return not chase.aimed and chase.aims < state[HouseRules][StalkRules].aims


class Aim(GameCommand, tag="aim"):
    """Take a moment to aim, for one more shift."""

    def run(self, play: Play) -> None:
        chase = _in_phase(play, "sight")
        shot.check_range(chase)
        if not can_aim(play.state, chase):
            raise Refused("There is no more aiming to do: shoot.")
        play.record(facts.Aimed())


class FinishAnimal(GameCommand, tag="finish_animal"):
    """Finish an animal that can go no further, without a roll, from 20 yards or less."""

    def run(self, play: Play) -> None:
        chase = _in_phase(play, "sight")
        if not chase.finishable:
            raise Refused(f"The {chase.prey} is not yet so far gone: it takes a shot.")
        if not chase.can_finish:
            raise Refused(f"To finish it, creep within {FINISHED_WITHIN * YARDS} yards. Or else shoot.")
        play.record(facts.StalkEnded("finished"))


class StalkOn(GameCommand, tag="stalk_on"):
    """Take the next sensible action: end an encounter, move along the best sign, creep, or aim."""

    def run(self, play: Play) -> None:
        chase = chase_of(play)
        if chase.phase != "loosed":
            refuse_in_flight(play)
        if chase.paused:
            play.record(facts.StalkPaused(False))
            roll_on(play)
        else:
            # If it must wait for real dice, it waits as that action, and cannot turn into a later one.
            play.then(next_action(chase))


def next_action(chase: Chase) -> GameCommand:
    if chase.phase == "move":
        return MoveHunter(*(chase.at, *best_path(chase))[-1])
    if chase.phase != "sight":
        return RollOn()
    if chase.can_finish:
        return FinishAnimal()
    too_far = chase.finishable or chase.hexes_apart > NEAR_ENOUGH
    return Creep() if too_far and creep_step(chase) else Aim()


class SendAnimal(GameCommand, tag="send_animal"):
    """Choose the direction of the unseen animal's next two moves."""

    towards: Point

    def run(self, play: Play) -> None:
        if chase_of(play).seen:
            raise Refused(f"The {chase_of(play).prey} wanders only until it is first seen.")
        play.record(facts.AnimalSent(self.towards))


class AdjustStalk(GameCommand, tag="adjust_stalk"):
    """Correct Proximity, or the shift from tracking."""

    proximity: Points | None = None
    shift: Modifier | None = None

    def run(self, play: Play) -> None:
        chase = chase_of(play)
        proximity = chase.proximity if self.proximity is None else self.proximity
        play.record(facts.ChaseAdjusted(proximity, chase.shift if self.shift is None else self.shift))


class AbandonStalk(GameCommand, tag="abandon_stalk"):
    """Give the stalk up."""

    def run(self, play: Play) -> None:
        chase_of(play)
        play.record(facts.StalkEnded("abandoned"))


class KeepTrails(GameCommand, tag="keep_trails"):
    """Keep the last animal's paths on the map, as game trails for later stalks."""

    def run(self, play: Play) -> None:
        chase = play[Stalking].chase
        if chase is None or not chase.ending or chase.trails_kept:
            raise Refused("Trails are kept once, after a stalk has ended.")
        if not play[Maps].stalked_on:
            raise Refused(f"The map of that stalk, {chase.map.name}, has been removed.")
        if play[Maps].named(None).name != play[Maps].stalked_on:  # or they would be given away out of sight
            raise Refused(f"Choose {chase.map.name} first, to see the trails that are kept.")
        land = play[Maps].named(chase.map.name).with_trails(chase.roamed)
        play.record(facts.TrailsKept(), MapChanged(land, "stalk"))
