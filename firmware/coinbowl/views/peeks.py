"""Whether a step showed a secret, which no undo can make the players forget.

No fact has to say so. Whatever a system's tab shows the GM and not the players is a secret, and a step has
shown one if the players' tab then has something in its place.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import accumulate

from msgspec import Struct, structs

from coinbowl.rules.house import HouseRules
from coinbowl.rules.questions import GM
from coinbowl.rules.state import State
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past
from coinbowl.storage.keys import Role
from coinbowl.views.secrets import sees_secrets
from coinbowl.views.sentences import sentences
from coinbowl.views.showing import View, in_play

Detail = tuple[str, Hashable]
"""A place in a view, such as `.map.animal`, and one thing that is shown there."""


def secret_shown(snapshot: Snapshot, past: Past, gm: bool) -> str:
    """Words for what the step gave away, if whoever is undoing it is not meant to know. Or else none."""
    if sees_secrets(past.before, gm):
        return ""
    told = " ".join(sentences(past, gm=False))
    questions = (answer.question for answer in past.step.record.answers)
    if not gm and any(question.character == GM and question.kind != "roll" for question in questions):
        return f"the GM’s answer (“{told}”)"
    # With no GM, the phone that holds the GM's key is a player's too, whichever phone or button undoes.
    role: Role = "player" if sees_secrets(past.before, gm=True) else "gm"
    views = (shown.view for shown in in_play(past.after).values())
    return f"something hidden (“{told}”)" if any(_gave_away(v, snapshot, past, role) for v in views) else ""


def _gave_away(view: View, snapshot: Snapshot, past: Past, role: Role) -> bool:
    def shown(state: State) -> Counter[Detail]:
        return Counter(_details(view(snapshot.but(state=state), role)))

    def hidden(state: State) -> Counter[Detail]:
        seen = view(snapshot.but(state=state), role)
        everything = view(snapshot.but(state=state.change(HouseRules, solo=False)), "gm")
        return Counter() if seen == everything else Counter(_details(everything)) - Counter(_details(seen))

    before, after = hidden(past.before), hidden(past.after)
    if not before and not after:
        return False
    places = {place for place, _ in before}
    new_names = {thing for _, thing in after - before if isinstance(thing, str)}
    known = shown(past.before)
    # Every state on the way counts, since the step's sentences tell of an animal that is seen and then runs.
    for state in accumulate(past.step.record.facts, lambda now, fact: fact.apply(now), initial=past.before):
        if any(place in places or thing in new_names for place, thing in shown(state) - known):
            return True
    return False


def _details(shown: object, place: str = "") -> Iterator[Detail]:
    if isinstance(shown, Struct):
        shown = structs.asdict(shown)
    if isinstance(shown, dict):
        for name, part in shown.items():
            yield from _details(part, f"{place}.{name}")
    elif isinstance(shown, list) or type(shown) is tuple:  # a named tuple, such as a hex, is one thing
        for part in shown:
            yield from _details(part, place)
    elif shown and isinstance(shown, Hashable):
        yield place, shown
