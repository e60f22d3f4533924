"""Which of the missing coins has a hand been at?"""

from collections.abc import Sequence
from itertools import permutations

from coinbowl_vision.coins.absence import Absence
from coinbowl_vision.watching.view import View

# All in seconds.
LEAVING = 0.2  # for which a coin stays in view from below, after the hand behind it has begun to go
SNATCH = 0.1  # between frames, in which a hand that was at a coin may be gone with it
TOGETHER = 0.3  # within which coins that go were swept up by one hand, though it is seen at only some


def notice_hands(view: View, absences: Sequence[Absence]) -> None:
    hands, (*earlier, latest) = view.hands, view.motion.past
    before = next((one for one in reversed(earlier) if one.time < latest.time - LEAVING), latest)
    sparse = bool(earlier) and before is earlier[-1]  # so that one sight of a hand must do
    snatched = earlier[-2:] if earlier and latest.time - earlier[-1].time > SNATCH else []
    for absence in absences:
        rim = absence.coin.rim
        if absence.since == latest.time and snatched and all(hands.touch(one, rim) for one in snatched):
            absence.touch(snatched[0].time)
            absence.touch(latest.time)
        if now := hands.touch(latest, rim):
            absence.touch(latest.time)
        if sparse and (now or (absence.since == latest.time and hands.touch(before, rim))):
            absence.touch(before.time)
            absence.touch(before.time + LEAVING)
        elif now and not absence.handled and hands.touch(before, rim):
            absence.touch(before.time)
    for absence, other in permutations(absences, 2):
        if other.handled and not absence.handled and abs(other.since - absence.since) < TOGETHER:
            absence.touch(other.first_touch)
            absence.touch(other.last_touch)
