"""The light that reaches a build's lens, by Mitsuba. Brightness is in candelas a square metre."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import drjit as dr
import mitsuba as mi
import numpy as np
import trimesh

from hardware.builds import Arm, Bench, Build
from hardware.trials.engraving import THICKNESS, Metal, laid, struck

mi.set_variant("llvm_ad_rgb")

LUMENS_A_METRE, GLOWING_WIDTH = 400, 3  # of a COB strip: the line that shines, in millimetres
BLACK, WHITE, WOOD = (0.05, 0.05, 0.05), (0.8, 0.8, 0.8), (0.4, 0.25, 0.12)
BOARD, FELT = (0.05, 0.3, 0.1), (0.04, 0.12, 0.06)
# By the last word of a part's name. All that is printed is black.
COLOURS = {"camera": BOARD, "ribbon": WHITE, "ring": WHITE, "strip": WHITE, "tray": FELT, "mast": WOOD}
COLOURS |= {"paper": WHITE, "books": (0.6, 0.55, 0.45)}  # the edges of their pages
DESK_LAMP_PLACE, DESK_LAMP_RADIUS, DESK_LAMP_LUMENS = (0, -400, 150), 50, 300  # what leaves its shade
CLEAR = {"type": "thindielectric"}
LAMP_PLACE, LAMP_RADIUS, LAMP = (250, 400, 1500), 150, 25  # it is this many times as bright as the ceiling
# Shadow rays cannot be bent, so the glass is a thin sheet at its own underside. Refraction lifts the ring's
# low light through real glass as if it were this thick, so all that lies on it is sunk to this height.
APPARENT_THICKNESS = 0.7
MARGIN = 14  # pixels round a coin that are traced with it
ALIKE = 0.04  # radians between two surfaces that are lit alike
RAYS_AT_ONCE = 2_000_000


class Coin(NamedTuple):
    metal: Metal
    face: str
    x: float
    y: float
    turn: float = 0


def _shape(solid: trimesh.Trimesh, surface: dict, glow: float = 0, *, smooth: bool = False) -> mi.Mesh:
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict(surface)
    if glow:
        properties["emitter"] = mi.load_dict({"type": "area", "radiance": glow})
    shape = mi.Mesh("", len(solid.vertices), len(solid.faces), has_vertex_normals=smooth, props=properties)
    arrays = mi.traverse(shape)
    arrays["vertex_positions"] = np.float32(solid.vertices).ravel()
    arrays["faces"] = np.uint32(solid.faces).ravel()
    arrays.update()
    return shape


def _matt(colour: Sequence[float]) -> dict:
    return {"type": "diffuse", "reflectance": {"type": "rgb", "value": list(colour)}}


def _glowing_line(strip: trimesh.Trimesh, towards: Sequence[float]) -> trimesh.Trimesh:
    """The middle of the strip's side that faces the floor."""
    ways = (towards - strip.triangles_center)[:, :2]
    facing = np.sum(strip.face_normals[:, :2] * ways, axis=1) > 0.3 * np.linalg.norm(ways, axis=1)
    line = strip.submesh([facing], append=True)
    line.vertices += (towards - line.vertices) / 2000  # just proud of the strip
    middle = strip.bounds[:, 2].mean()
    line.vertices[:, 2] = middle + np.sign(line.vertices[:, 2] - middle) * GLOWING_WIDTH / 2
    return line


def _strip(build: Build) -> mi.Mesh:
    line = _glowing_line(build.part("arm_strip" if isinstance(build, Arm) else "ring"), build.floor.middle)
    return _shape(line, _matt(WHITE), glow=LUMENS_A_METRE / math.pi / (GLOWING_WIDTH / 1000))


def _desk_lamp() -> dict:
    """The mouth of its shade, aimed at the camera."""
    place = mi.ScalarTransform4f().look_at(DESK_LAMP_PLACE, (0, 0, 0), (0, 0, 1)).scale(DESK_LAMP_RADIUS)
    glow = DESK_LAMP_LUMENS / (math.pi * DESK_LAMP_RADIUS / 1000) ** 2
    return {"type": "disk", "to_world": place, "emitter": {"type": "area", "radiance": glow}}


def _denoised(colours: np.ndarray, surfaces: np.ndarray, traced: np.ndarray) -> np.ndarray:
    """Each traced pixel, averaged with those near it that face the same way, so that relief stays sharp."""
    rows, columns = np.nonzero(traced)
    total, weights, own = np.zeros((len(rows), 3)), np.zeros((len(rows), 1)), surfaces[traced]
    for down, across in itertools.product(range(-5, 6), repeat=2):
        other = np.clip(rows + down, 0, len(traced) - 1), np.clip(columns + across, 0, traced.shape[1] - 1)
        unlike = np.sum((surfaces[other] - own) ** 2, axis=1) / ALIKE**2 + (down**2 + across**2) / 3**2
        weight = (np.exp(-unlike / 2) * traced[other])[:, None]
        total += weight * colours[other]
        weights += weight
    return total / weights


def _parts(build: Build, level: float) -> Iterator[tuple[str, mi.Mesh]]:
    """`level` is where the floor is, to the tracer."""
    for name in (*build.PRINTED, *build.BOUGHT):
        part = build.part(name).copy()
        if name in ("frame", "wall"):
            part.apply_translation((0, 0, level - build.floor.middle[2]))
        if name == "glass":  # only one side of it and of the wall, as a thin sheet has both
            part.update_faces(part.face_normals[:, 2] < -0.5)
            part.apply_translation((0, 0, 0.01))
        elif name == "wall":
            part.update_faces(np.sum(part.face_normals * part.triangles_center * (1, 1, 0), axis=1) < -1)
        elif name == build.CAMERA:
            off_axis = np.linalg.norm(np.cross(part.triangles - build.lens, build.axes[2]), axis=2)
            housing = off_axis.max(axis=1) < 8
            yield "housing", _shape(part.submesh([housing], append=True), _matt(BLACK))
            part.update_faces(~housing)
        colour = COLOURS.get(name.split("_")[-1], BLACK)
        yield name, _shape(part, CLEAR if name in ("glass", "wall") else _matt(colour))
    yield "table", _shape(trimesh.creation.box(bounds=[(-700, -700, -20), (700, 700, -0.1)]), _matt(WOOD))


def _coin(coin: Coin, seed: int, level: float, *, up: bool) -> mi.Mesh:
    metal = {"type": "roughconductor", "distribution": "ggx", "alpha": coin.metal.roughness}
    metal["specular_reflectance"] = {"type": "rgb", "value": list(coin.metal.colour)}
    solid = laid(struck(coin.metal, coin.face, seed), (coin.x, coin.y, level), coin.turn, up)
    return _shape(solid, metal, smooth=True)


class Scene:
    """A build with coins on its floor. Its own light and the room's are traced apart, to be mixed later."""

    def __init__(self, build: Build, coins: Sequence[Coin], seed: int = 0) -> None:
        self.build, self.coins = build, coins
        below = not isinstance(build, Arm)
        level = build.part("glass").bounds[0, 2] + APPARENT_THICKNESS if below else build.floor.middle[2]
        self._faces_at = level if below else level + THICKNESS
        self._shapes = dict(_parts(build, level))
        self._shapes |= {f"coin {n}": _coin(coin, seed, level, up=not below) for n, coin in enumerate(coins)}

    def own_light(self) -> mi.Scene:
        light = _desk_lamp() if isinstance(self.build, Bench) else _strip(self.build)
        return mi.load_dict({"type": "scene", **self._shapes, "light": light})

    def room_light(self) -> mi.Scene:
        """From a ceiling and walls of 1, and a lamp that is in view."""
        lamp = {"type": "sphere", "center": LAMP_PLACE, "radius": LAMP_RADIUS}
        lamp["emitter"] = {"type": "area", "radiance": float(LAMP)}
        return mi.load_dict({"type": "scene", **self._shapes, "lamp": lamp, "ceiling": {"type": "constant"}})

    def circle(self, coin: Coin) -> tuple[float, float, float]:
        """Its middle and radius in the frame."""
        x, y, scale = self.build.project((coin.x, coin.y, self._faces_at))
        return x, y, scale * coin.metal.diameter / 2

    def trace(self, light: mi.Scene, pixels: np.ndarray, size: float, rays: int) -> np.ndarray:
        """The RGB of squares of this size, with their corners at these places in the frame."""
        tracer = mi.load_dict({"type": "volpath", "max_depth": 3})  # its shadow rays pass through glass
        batches = np.array_split(pixels, len(pixels) * rays // RAYS_AT_ONCE + 1)
        colours = [np.array(tracer.sample(light, *self._rays(b, size, rays))[0]) for b in batches]
        return np.hstack(colours).reshape(3, -1, rays).mean(axis=2).T

    def picture(self, light: mi.Scene, rays: int, size: float) -> np.ndarray:
        """The whole frame in RGB. Only the coins get pixels as fine as `size`."""
        coarse, fine = self._corners(8), self._corners(size)
        rest = self.trace(light, coarse.reshape(-1, 2), 8, 25).reshape(*coarse.shape[:2], 3)
        picture = cv2.resize(cv2.GaussianBlur(rest, (0, 0), 0.8), fine.shape[1::-1])
        beyond = np.min(
            [np.hypot(*(fine - (x, y)).T).T - r for x, y, r in map(self.circle, self.coins)], axis=0
        )
        near = beyond < MARGIN
        colours, surfaces = np.zeros_like(picture), np.zeros((*near.shape, 4), np.float32)
        colours[near] = self.trace(light, fine[near], size, rays)
        surfaces[near] = self._surfaces(light, fine[near], size)
        share = np.clip(3 * (1 - beyond[near, None] / MARGIN), 0, 1)
        picture[near] += share * (_denoised(colours, surfaces, near) - picture[near])
        return cv2.resize(picture, self.build.frame)

    def _rays(self, pixels: np.ndarray, size: float, rays: int) -> tuple[mi.Sampler, mi.RayDifferential3f]:
        build = self.build
        sampler = mi.load_dict({"type": "multijitter", "sample_count": rays})
        sampler.set_samples_per_wavefront(rays)
        sampler.seed(len(pixels), len(pixels) * rays)
        corners = np.repeat(np.float32(pixels - np.array(build.frame) / 2), rays, axis=0)
        place = (mi.Vector2f(*map(mi.Float, corners.T)) + size * sampler.next_2d()) / build.focal_length
        right, down, ahead = (mi.Vector3f(*axis.tolist()) for axis in build.axes)
        way = dr.normalize(place.x * right + place.y * down + ahead)
        return sampler, mi.RayDifferential3f(mi.Ray3f(mi.Point3f(*build.lens.tolist()) + 0.05 * ahead, way))

    def _surfaces(self, light: mi.Scene, pixels: np.ndarray, size: float) -> np.ndarray:
        """For each pixel, the way that its surface faces, and the share of it that is a coin's face."""
        _, ray = self._rays(pixels, size, 16)
        ray.o = ray((self._faces_at - ray.o.z) / ray.d.z - 0.3)  # past the glass
        hit = light.ray_intersect(ray)
        on_coin = np.array(hit.t) < 0.7
        seen = np.vstack([np.where(on_coin, np.array(hit.sh_frame.n), 0), on_coin])
        return seen.reshape(4, -1, 16).mean(axis=2).T

    def _corners(self, size: float) -> np.ndarray:
        return np.dstack(np.meshgrid(*(np.arange(0, side, size) for side in self.build.frame)))
