"""The picture of one coin, with nothing of the room around it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Face = Literal["heads", "tails"]
Picture = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Disc:
    pixels: Picture

    def jpeg(self) -> bytes:
        raise NotImplementedError
