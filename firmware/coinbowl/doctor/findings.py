"""What a check has to say."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """One line of the doctor's report, with what to do about it."""

    topic: str
    verdict: Literal["good", "note", "fault"]
    text: str
    cure: str = ""
