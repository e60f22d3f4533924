"""The times that a sender gives its frames: can they be right, and are the frames still fresh?"""

import math

# All in seconds.
SILENCE = 4.0  # after which the sender is taken to have gone. It is also the most that a frame may be late
GAIN, STUMBLE = 0.15, 0.5  # by which a lag may shrink and grow, and still be steady
STEADY = 2.0  # for which it must be
LONGEST_BACKLOG = 30.0  # for which late frames are dropped, whatever their lag does
LATEST = 1e11  # past any clock in seconds, and short of today's date in milliseconds

IN_SECONDS = "give each frame’s time in seconds, such as 12.40, and not in milliseconds."
TOO_LARGE = f"That frame’s time is far too large: {IN_SECONDS}"
LEAPING = f"The frames’ times run far faster than the clock: {IN_SECONDS}"
SAME = "The frames all have the same time: give each the moment it was taken, to a hundredth of a second."
BACKWARDS = "The frames’ times run backwards: each must be later than the last."
CRAWLING = "The frames’ times hardly advance: give each frame’s time in seconds, such as 12.40."
NUMBERED = "The frames seem to be numbered, and not timed: give each frame’s time in seconds, such as 12.40."
# How many such steps in a row show that the sender's clock is wrong, and the network is not to blame.
PROOF = {LEAPING: 2, SAME: 2, BACKWARDS: 8, CRAWLING: 8, NUMBERED: 8}


class Stamps:
    """Notices times by which no frame would ever follow from the last, so that nothing would be counted."""

    def __init__(self) -> None:
        self._last = ("", math.nan, math.nan)  # the sender, its time and ours
        self._odd, self._run = "", 0
        self._first: tuple[float, float] | None = None  # its time and ours, while all have been whole numbers

    @property
    def fault(self) -> str | None:
        return self._odd if self._odd and self._run >= PROOF[self._odd] else None

    def fault_of(self, sender: str, taken: float, now: float) -> str | None:
        """Take in the time of one more frame."""
        if not abs(taken) < LATEST:
            return TOO_LARGE
        (before, then, heard), self._last = self._last, (sender, taken, now)
        if taken % 1:
            self._first = None
        elif sender != before:
            self._first = taken, now
        odd = (_oddity(taken - then, now - heard) or self._counting(taken, now)) if sender == before else ""
        self._odd, self._run = odd, self._run + 1 if odd == self._odd else 1
        return self.fault

    def _counting(self, taken: float, now: float) -> str:
        """Whole numbers that outrun the clock are no seconds."""
        return NUMBERED if self._first and taken - self._first[0] > 2 * (now - self._first[1]) else ""


def _oddity(step: float, waited: float) -> str:
    if step <= 0:
        return BACKWARDS if step else SAME
    if step > max(SILENCE, 20 * waited):
        return LEAPING
    return CRAWLING if step < 0.002 else ""


class Backlog:
    """After a pause, a sender may post all that it has held, though the players have tapped those shots."""

    def __init__(self) -> None:
        self._usual = self._lag = 0.0  # by which its clock is behind ours, and by which it has lately been
        self._since = self._steady_since = math.inf  # its frames have been late, and by that much

    def is_late(self, taken: float, now: float, *, follows: bool) -> bool:
        """It `follows` the same sender's last frame. A steady lag shows that its clock has stood still."""
        lag = now - taken
        if follows and lag > self._usual + SILENCE:
            self._since = min(self._since, now)
            if not -GAIN < lag - self._lag < STUMBLE:
                self._lag, self._steady_since = lag, now
            if now - self._steady_since < STEADY and now - self._since < LONGEST_BACKLOG:
                return True
        self._usual, self._lag, self._since = lag, lag, math.inf
        return False
