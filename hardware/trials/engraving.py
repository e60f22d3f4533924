"""Metal coins with drawn relief, as meshes."""

import math
import random
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
import trimesh

SIDE = 512  # of the drawing, in pixels
GRID = 150  # of the mesh, in vertices
RELIEF, THICKNESS = 0.12, 1.8  # millimetres


class Metal(NamedTuple):
    """A kind of coin. `roughness` is the alpha of its GGX surface."""

    name: str
    diameter: float
    colour: tuple[float, float, float]
    roughness: float


METALS = (
    Metal("bright nickel", 24, (0.66, 0.63, 0.58), 0.12),
    Metal("worn brass", 22, (0.62, 0.48, 0.22), 0.22),
    Metal("dull copper", 19, (0.42, 0.22, 0.14), 0.35),
)


def _drawing(seed: str) -> np.ndarray:
    """Heights from 0 to 1: a raised rim, a legend, and mounds and strokes in place of a portrait."""
    chance, middle = random.Random(seed), SIDE // 2
    heights = np.zeros((SIDE, SIDE), np.uint8)

    def place(reach: float) -> tuple[int, int]:
        return middle + round(chance.uniform(-reach, reach)), middle + round(chance.uniform(-reach, reach))

    for _ in range(6):
        axes = chance.randint(25, 75), chance.randint(20, 45)
        cv2.ellipse(heights, place(85), axes, chance.uniform(0, 180), 0, 360, chance.randint(130, 255), -1)
    heights = cv2.GaussianBlur(heights, (0, 0), 3)
    for _ in range(22):
        start = np.array(place(115))
        stroke = [start + [chance.randint(-35, 35) for _ in "xy"] for _ in range(3)]
        cv2.polylines(heights, [np.int32(stroke)], False, chance.choice((40, 220)), 6)
    for number in range(chance.randint(14, 19)):
        letter = np.zeros_like(heights)
        mark = chance.choice("ABCDEGHKLMNORSTUVZ12589")
        cv2.putText(letter, mark, (middle - 18, 82), cv2.FONT_HERSHEY_SIMPLEX, 1.8, 200, 6)
        turn = cv2.getRotationMatrix2D((middle, middle), -17 * number, 1)
        heights = np.maximum(heights, cv2.warpAffine(letter, turn, (SIDE, SIDE)))
    cv2.circle(heights, (middle, middle), middle, 255, 36)
    return cv2.GaussianBlur(heights, (0, 0), 2.2).astype(np.float32) / 255


@cache
def struck(metal: Metal, face: str, seed: int) -> trimesh.Trimesh:
    """The coin lies on its face, which touches z = 0 and looks down."""
    across, down = np.meshgrid(*[np.linspace(-1, 1, GRID)] * 2)
    # A square grid is bent into the disc, so that no triangle is a sliver.
    x, y = across * np.sqrt(1 - down**2 / 2), down * np.sqrt(1 - across**2 / 2)
    pixels = [np.float32((axis + 1) * (SIDE - 1) / 2) for axis in (x, y)]
    heights = cv2.remap(_drawing(f"{metal.name} {face} {seed}"), *pixels, cv2.INTER_LINEAR)
    radius = metal.diameter / 2
    points = np.column_stack([radius * x.ravel(), radius * y.ravel(), RELIEF * (1 - heights.ravel())])
    corner = np.arange(GRID**2).reshape(GRID, GRID)[:-1, :-1].ravel()
    halves = [(corner, corner + GRID, corner + 1), (corner + 1, corner + GRID, corner + GRID + 1)]
    front = trimesh.Trimesh(points, np.vstack([np.column_stack(half) for half in halves]), process=False)
    body = trimesh.creation.cylinder(radius, segment=[(0, 0, RELIEF + 0.01), (0, 0, THICKNESS)], sections=64)
    body.unmerge_vertices()  # or its edge would be shaded as if it were rounded
    return trimesh.util.concatenate(front, body)


def laid(coin: trimesh.Trimesh, place: tuple[float, float, float], turn: float, up: bool) -> trimesh.Trimesh:
    """With its drawn face `up` for a camera above, and down for one below."""
    coin = coin.copy()
    if up:
        coin.apply_transform(
            trimesh.transformations.rotation_matrix(math.pi, (1, 0, 0), (0, 0, THICKNESS / 2))
        )
    coin.apply_transform(trimesh.transformations.rotation_matrix(turn, (0, 0, 1)))
    return coin.apply_translation(place)
