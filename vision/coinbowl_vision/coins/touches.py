"""Which of the missing coins has a hand been at?"""

from collections.abc import Iterator, Sequence
from itertools import permutations

from coinbowl_vision.coins.absence import Absence
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.view import View

# All in seconds.
LEAVING = 0.2  # for which a coin stays in view from below, after the hand behind it has begun to go
SNATCH = 0.1  # between frames, in which a hand that was at a coin may be gone with it
BLINK = 0.25  # for which a hand at a coin may go unseen, beyond the time between frames
TOGETHER = 0.3  # within which coins that go were swept up by one hand, though it is seen at only some


def notice_hands(view: View, absences: Sequence[Absence]) -> None:
    past = view.motion.past
    longest_gap = BLINK + past[-1].time - past[-2].time if len(past) > 1 else BLINK
    for absence in absences:
        for time in _touches(view, absence):
            if not absence.handled and time - absence.last_touch > longest_gap:
                absence.first_touch = time  # what passed so briefly, and so long before, was not this hand
            absence.touch(time)
    for absence, other in permutations(absences, 2):
        if other.handled and not absence.handled and abs(other.since - absence.since) < TOGETHER:
            absence.touch(other.first_touch)
            absence.touch(other.last_touch)


def _touches(view: View, absence: Absence) -> Iterator[float]:
    """The times at which a hand is taken to have been at its place, as of this frame."""
    *earlier, latest = view.motion.past

    def touches(glimpse: Glimpse) -> bool:
        return view.hands.touch(glimpse, absence.coin.rim)

    if now := touches(latest):
        yield latest.time
    if not earlier:
        return
    just_gone, step = absence.since == latest.time, latest.time - earlier[-1].time
    before = next((one for one in reversed(earlier) if one.time < latest.time - LEAVING), latest)
    # The fewer the frames, the fewer sights of a hand must do.
    last_two = earlier[-2:]
    if step > SNATCH and just_gone and all(map(touches, last_two)):
        yield from (last_two[0].time, latest.time)
    if step > LEAVING and (now or (just_gone and touches(before))):
        yield from (before.time, before.time + LEAVING)
    elif now and not absence.handled and touches(before):
        yield before.time
