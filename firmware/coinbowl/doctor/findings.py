"""What a check has to say."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    topic: str
    verdict: Literal["good", "note", "fault"]
    text: str
    cure: str = ""
