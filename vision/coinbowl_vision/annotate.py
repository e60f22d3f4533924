"""Draw what was found on a picture."""

from collections.abc import Iterable

import cv2

from coinbowl_vision.floor import Coin, Die
from coinbowl_vision.pictures import Picture, jpeg, shrink

LONGEST_SIDE = 1200
COLOURS = {"heads": (90, 220, 90), "tails": (255, 180, 70), None: (0, 200, 255)}
DIE = (255, 130, 240)


def annotate(picture: Picture, coins: Iterable[Coin], scale: float = 1.0, dice: Iterable[Die] = ()) -> bytes:
    """A JPEG with each thing ringed and its face seen named. `scale` is their pixels to the picture's."""
    smaller = min(1.0, LONGEST_SIDE / max(picture.shape[:2]))
    canvas = shrink(picture, smaller)
    coin_rings = [((coin.x, coin.y, coin.radius), coin.face, COLOURS[coin.face]) for coin in coins]
    dice_rings = [
        ((die.x, die.y, 0.75 * die.size), die.face, DIE if die.face else COLOURS[None]) for die in dice
    ]
    for place, face, colour in (*coin_rings, *dice_rings):
        x, y, radius = (round(length * smaller / scale) for length in place)
        words = str(face or "unsure")
        size, stroke = max(0.4, radius / 90), max(1, radius // 40)
        (width, height), _ = cv2.getTextSize(words, cv2.FONT_HERSHEY_SIMPLEX, size, stroke)
        left, base = x - width // 2, min(y + radius + height // 2, canvas.shape[0] - 5)
        cv2.circle(canvas, (x, y), radius, colour, stroke + 1, cv2.LINE_AA)
        cv2.rectangle(canvas, (left - 4, base - height - 4), (left + width + 4, base + 4), colour, cv2.FILLED)
        cv2.putText(
            canvas, words, (left, base), cv2.FONT_HERSHEY_SIMPLEX, size, (0, 0, 0), stroke, cv2.LINE_AA
        )
    return jpeg(canvas, quality=80)
