"""Fights, told short."""

from collections.abc import Iterable

from coinbowl.rules.quiver.combat import Combat, Shot
from coinbowl.rules.quiver.shots import CombatUnmade
from coinbowl.rules.roster import name_of
from coinbowl.storage.history import Past
from coinbowl.views.words import count


def in_a_fight(past: Past) -> bool:
    return past.before[Combat].open or past.after[Combat].open


def last_steps(steps: Iterable[Past]) -> dict[int, Past]:
    """By combat: the step that closed it, or else its newest."""
    return {past.combats: past for past in steps if in_a_fight(past)}


def shots_in(last: Past, since: Combat) -> tuple[Shot, ...]:
    """A fight's shots, without those of an earlier evening, which left the combat as `since`."""
    if _never_was(last):
        return ()
    fight = last.after[Combat] if last.after[Combat].open else last.before[Combat]
    earlier = {shot.flip for shot in since.shots}
    return tuple(shot for shot in fight.shots if shot.flip not in earlier)


def _never_was(last: Past) -> bool:
    return not last.after[Combat].open and CombatUnmade in map(type, last.step.record.facts)


def paragraph(last: Past, since: Combat) -> str:
    if _never_was(last):
        return "No arrow flew after all."
    state, shots = last.after, shots_in(last, since)
    deeds = []
    for archer in dict.fromkeys(shot.character for shot in shots):
        own = [shot for shot in shots if shot.character == archer]
        kept = sum(shot.place == "kept" for shot in own)
        flipped = "" if all(shot.no_flip for shot in own) else f" and kept {kept or 'none'}"
        deeds.append(f"{name_of(state, archer)} shot {len(own)}{flipped}.")
    if state[Combat].open:
        return " ".join([*deeds, "The fight goes on."])
    found = sum(effort.found for effort in state[Combat].efforts.values())
    return " ".join([*deeds, f"{count(found, 'arrow') if found else 'No arrow'} came back."])
