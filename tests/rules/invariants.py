"""What must hold of any state, however it was reached."""

from collections import Counter

from coinbowl.rules.care.wellbeing import effects_on
from coinbowl.rules.clock import Clock
from coinbowl.rules.golden_fields.gear import ROOM
from coinbowl.rules.golden_fields.kids import Kids
from coinbowl.rules.load.items import ItemGone, ItemTaken, PileShared
from coinbowl.rules.load.packs import Packs
from coinbowl.rules.owed import Owed
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.roster import Roster
from coinbowl.rules.stalk.chase import Stalking


def check_state(state):
    flying = Counter(flip.character for flip in state[Owed].queue if flip.purpose != "music box")
    for archer, quiver in state[Quivers].by_archer.items():
        places = quiver.bowl, quiver.in_flight, quiver.kept, quiver.lost
        assert min(*places, quiver.progress) >= 0
        assert (sum(places), quiver.in_flight) == (quiver.had, flying[archer])
    for character in state[Roster].everyone:
        assert min(character.sheet.stress, character.sheet.hp, character.sheet.memory_slots) >= 0
        for effect in effects_on(state, character.id).values():
            assert effect.until is None or effect.since <= state[Clock].now < effect.until
    for kid in state[Kids].by_character.values():
        assert len({(gear.holder, gear.slot) for gear in kid.gear}) == len(kid.gear)
        assert all(gear.slot <= ROOM[gear.holder] for gear in kid.gear)
    if chase := state[Stalking].chase:
        assert {chase.at, chase.animal} <= chase.map.ground
        assert chase.proximity >= 0
    _check_slots(state[Packs].items)


def _check_slots(items):
    slots = {}
    for item in items:
        assert item.spot is None or len(set(item.spot.slots)) == -(-item.sixths // 6)
        for slot in item.spot.slots if item.spot else ():
            slots.setdefault((item.carrier, item.spot.container, slot), []).append(item)
    for sharing in (sharing for sharing in slots.values() if sharing[1:]):
        of_a_kind = {(item.name.casefold(), item.sixths) for item in sharing} == {
            (sharing[0].name.casefold(), 6)
        }
        assert of_a_kind or sum(item.sixths for item in sharing) <= 6
        assert not any(item.ready for item in sharing)


def check_step(past):
    """No item is lost or doubled."""
    facts = past.step.record.facts
    taken = [fact.item.id for fact in facts if isinstance(fact, ItemTaken)]
    gone = [fact.item.id for fact in facts if isinstance(fact, ItemGone)]
    before, after = ([item.id for item in state[Packs].items] for state in (past.before, past.after))
    for fact in (fact for fact in facts if isinstance(fact, PileShared)):
        taken += [fact.pile.id] * (fact.pile.id not in before)
        gone += [fact.item.id] * (fact.count == fact.item.count)
        assert (
            len({sum(item.count for item in state[Packs].items) for state in (past.before, past.after)}) == 1
        )
    assert sorted(before + taken) == sorted(after + gone)
    assert len(set(after)) == len(after)
