"""A round place in a picture."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Circle:
    """Where something lies, in pixels."""

    x: float
    y: float
    radius: float

    @property
    def centre(self) -> complex:
        return complex(self.x, self.y)

    def apart(self, other: "Circle") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def overlaps(self, other: "Circle") -> bool:
        """More than touching, allowing for the error in both radii."""
        return self.apart(other) < 0.9 * (self.radius + other.radius)

    def holds(self, other: "Circle") -> bool:
        """The other is this circle again, or a part of its design."""
        return self.apart(other) + other.radius < 1.22 * self.radius

    def clashes(self, other: "Circle") -> bool:
        """The two cannot both lie there."""
        return (
            self.holds(other) or other.holds(self) or self.apart(other) < 0.2 * (self.radius + other.radius)
        )

    def scaled(self, scale: float) -> "Circle":
        return Circle((self.x + 0.5) * scale - 0.5, (self.y + 0.5) * scale - 0.5, self.radius * scale)

    def is_among(self, others: Iterable["Circle"]) -> bool:
        """To within a pixel."""
        return any(self.apart(other) < 1 for other in others)
