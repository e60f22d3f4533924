"""Put a clip's frames together again, to be watched or looked at."""

import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.errors import VisionError
from coinbowl_vision.evidence.clips import Clip, Evidence, Patch, Still
from coinbowl_vision.evidence.filming import changed_cells, pattern_of
from coinbowl_vision.evidence.stencil import Stencil
from coinbowl_vision.floor import Floor
from coinbowl_vision.jpegs import open_jpeg
from coinbowl_vision.pictures import Picture, jpeg, shrink
from coinbowl_vision.watcher import Watcher

SHEET_EVERY = 0.25  # seconds between the pictures of a contact sheet
SHEET_COLUMNS, THUMB_WIDTH = 4, 180
DAMAGED = "A picture in the report is damaged."

_stencil = lru_cache(1)(Stencil)


def frames(clip: Clip) -> Iterator[tuple[Still, Picture]]:
    """Each still with its frame. What was cut away round the dish is made up from the dish's edge."""
    canvas = _painted(np.zeros((*clip.stills[0].size[::-1], 3), np.uint8), clip.backdrop)
    for still in clip.stills:
        if canvas.shape[1::-1] != still.size:
            canvas = np.zeros((*still.size[::-1], 3), np.uint8)
        canvas, small = _painted(canvas, still.patches), _decoded(still.small, *still.size)
        # The patches give the fine detail, and the small picture all that has changed more broadly since.
        broad = shrink(canvas, small.shape[0] / canvas.shape[0])
        if broad.shape != small.shape:
            broad = cv2.resize(broad, small.shape[1::-1])
        change = _enlarged(cv2.subtract(small, broad, dtype=cv2.CV_16S), still)
        frame = cv2.add(canvas, change, dtype=cv2.CV_8U)
        # Where the patches show what is no longer there.
        stale = changed_cells(pattern_of(small), pattern_of(broad))
        if stale.any():
            stale = cv2.resize(stale, still.size, interpolation=cv2.INTER_NEAREST)
            cv2.copyTo(_enlarged(small, still), stale, frame)
        yield still, _stencil(still.outline, *still.size).smear(frame)


def replay(evidence: Iterable[Evidence]) -> Iterator[tuple[Clip, list[tuple[float, Floor]]]]:
    """Each clip with the floors that a new watcher makes of it, knowing what the table knew then."""
    with tempfile.TemporaryDirectory() as folder:
        purse = Purse(Path(folder))
        for clip, knowledge in evidence:
            watcher, floors = Watcher(purse), []
            watcher.dice = True
            purse.recall(knowledge)
            for number, (still, frame) in enumerate(frames(clip)):
                if not (number and still.unbroken and still.size == clip.stills[number - 1].size):
                    watcher.outline = still.outline
                floor = watcher.see(frame, still.time, unbroken=still.unbroken or not number)
                if not number:  # a watcher begins by distrusting the sizes that were measured before it
                    purse.recall(knowledge)
                if still.time >= clip.since:
                    floors.append((still.time, floor))
            yield clip, floors


def contact_sheet(clip: Clip) -> bytes:
    """A JPEG of the clip from end to end, just as it is cut, for a person to see what it gives away."""
    by_moment = {math.floor(still.time / SHEET_EVERY): still for still in clip.stills}
    width, height = clip.stills[-1].size
    size = THUMB_WIDTH, round(THUMB_WIDTH * height / width)
    smalls = (_decoded(still.small, *still.size) for still in by_moment.values())
    thumbs = [cv2.resize(small, size, interpolation=cv2.INTER_AREA) for small in smalls]
    thumbs += [np.zeros_like(thumbs[0])] * (-len(thumbs) % SHEET_COLUMNS)
    return jpeg(
        np.vstack([np.hstack(thumbs[n : n + SHEET_COLUMNS]) for n in range(0, len(thumbs), SHEET_COLUMNS)]),
        80,
    )


def _painted(canvas: Picture, patches: Sequence[Patch]) -> Picture:
    for patch in patches:
        picture = _decoded(patch.jpeg, canvas.shape[1] - patch.left, canvas.shape[0] - patch.top)
        canvas[patch.top : patch.top + picture.shape[0], patch.left : patch.left + picture.shape[1]] = picture
    return canvas


def _enlarged(small: Picture, still: Still) -> Picture:
    return cv2.resize(small, still.size, interpolation=cv2.INTER_CUBIC)


def _decoded(picture: bytes, most_across: int, most_down: int) -> Picture:
    with suppress(OSError, SyntaxError, ValueError), open_jpeg(picture) as image:
        if image.width <= max(most_across, 0) and image.height <= max(most_down, 0):
            return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
    raise VisionError(DAMAGED)
