"""What a report would hold, for its owner to see before it is saved."""

from collections import Counter

from coinbowl.dish.mount import Mount, through
from coinbowl.rules.state import Value
from coinbowl_vision.evidence.clips import Clip, Said, Seen


class ClipShown(Value):
    """One clip in words."""

    number: int
    seconds: int
    why: tuple[str, ...]
    seen: tuple[str, ...]
    said: tuple[str, ...]
    cut: bool  # to the dish. With no outline it shows all that the camera saw


def clip_shown(number: int, clip: Clip, mount: Mount | None) -> ClipShown:
    seen = Counter(_seen(one, mount) for one in clip.seen)
    return ClipShown(
        number,
        seconds=max(1, round(clip.stills[-1].time - clip.stills[0].time)),
        why=clip.why,
        seen=tuple(words if n == 1 else f"{words} ({n} times)" for words, n in seen.items()),
        said=tuple(said_in_words(what) for _, what in clip.said),
        cut=all(still.outline for still in clip.stills),
    )


def said_in_words(said: Said) -> str:
    if isinstance(said.result, int) and said.kind:
        return f"{said.result} on a {said.kind}"
    return "no throw" if said.result == "nothing" else str(said.result)


def _seen(seen: Seen, mount: Mount | None) -> str:
    if seen.thing == "passed":
        return "something that it passed over"
    if seen.thing == "die":
        read = seen.face is not None and not seen.doubt and mount == "above"
        return f"{seen.face} on a {seen.kind}" if read else f"a {seen.kind or 'die'}"
    if seen.face is None or seen.doubt:
        return "a coin that it was unsure of"
    return through(mount, "heads" if seen.face == "heads" else "tails") if mount else "a coin"
