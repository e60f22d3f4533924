"""In a mirror image most numerals cannot be read, and a 2 passes for a 5."""

from collections.abc import Sequence

import cv2

from coinbowl_vision.dice.faces import Look, study
from coinbowl_vision.dice.finding import Place
from coinbowl_vision.pictures import Picture

PLAINER = 0.5  # by which a face must be plainer one way round, to have a vote
PLAIN = 0.97  # so plain a face needs less, if its image has another number
ENOUGH = 2  # votes by which one way must lead
BENEFIT = 1.5  # times as much doubt as its mirror image leaves, which is too little to choose by


class Mirror:
    """Reads numbered dice both ways round, until the picture is known to be the right way."""

    def __init__(self, *, is_photo: bool) -> None:
        self._is_photo = is_photo
        self._lead = 0  # of the mirror image
        self._voted: list[Place] = []  # last time, as a die may be read twice

    @property
    def found(self) -> bool:
        return self._lead >= ENOUGH

    def doubted(self, picture: Picture, looks: Sequence[Look]) -> list[Look]:
        """Those whose numerals may be mirror images. A camera is far more often set so than a photo is."""
        numbered = [look for look in looks if not look.make[0].pips]
        if self._lead <= -ENOUGH or not numbered:
            return []
        flipped = cv2.flip(picture, 1)
        images = {look: _image_of(look, flipped) for look in numbered}
        fresh = [look for look in numbered if not any(map(look.place.same, self._voted))]
        self._lead = min(
            self._lead
            + sum(_is_plainer(images[look], look) - _is_plainer(look, images[look]) for look in fresh),
            ENOUGH,
        )
        self._voted = [look.place for look in numbered]
        if abs(self._lead) >= ENOUGH:
            return numbered if self.found else []
        benefit = BENEFIT if self._is_photo or self._lead < 0 else 1 / BENEFIT
        return [
            look
            for look, image in images.items()
            if image.face[0] != look.face[0] and 1 - look.plainness > benefit * (1 - image.plainness)
        ]


def _image_of(look: Look, flipped: Picture) -> Look:
    centre = flipped.shape[1] - 1 - look.place.centre.conjugate()
    return study(flipped, Place(centre, look.place.size), -look.aim.conjugate())


def _is_plainer(look: Look, other: Look) -> bool:
    if look.plainness > PLAIN and look.face[0] != other.face[0]:
        return 1 - other.plainness > 2 * BENEFIT * (1 - look.plainness)
    return look.plainness > other.plainness + PLAINER
