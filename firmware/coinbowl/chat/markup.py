"""Text that stays text in a Discord message."""

import re
import textwrap

LONGEST_MESSAGE = 2000
LONGEST_LINE = 900  # a character takes at most two places once escaped, so a line always fits a message

_MARKS = re.compile(
    r"""[\\*_~`|#<>\[\]/]  # styles, headings, quotes, links, invitations, mentions and dates
      | :(?=\S)            # the start of an emoji's name, or the end of a link's scheme
    """,
    re.VERBOSE,
)
_LIST = re.compile(r"^(\d*)([-+.)])")


def as_lines(text: str) -> list[str]:
    """Lines that Discord shows letter for letter."""
    return [_escaped(line) for line in textwrap.wrap(" ".join(text.split()), LONGEST_LINE)]


def length(text: str) -> int:
    """In UTF-16, so that the limit is kept whether an emoji counts as one character or two."""
    return len(text.encode("utf-16-le")) // 2


def _escaped(line: str) -> str:
    line = _LIST.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", line))
    return line.replace("@", "@\u200b")  # a backslash does not disarm @everyone: a space of no width does
