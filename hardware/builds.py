"""The builds. The arm and the stand are measured from their rendered parts."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import trimesh

from coinbowl_vision.cameras.pi import frame_size
from hardware.meshes import mesh

BOX = ("box", "lid", "breadboard", "buttons", "light")  # the same in both
FEET = 3  # millimetres of rubber under everything


class Module(NamedTuple):
    """A camera module, as a pinhole with its published field."""

    name: str
    degrees: float  # across the picture's short side
    sensor: tuple[int, int]
    nearest_focus: float


MODULES = {
    "wide": Module("3 Wide", 67, (4608, 2592), 50),
    "3": Module("3", 41, (4608, 2592), 100),
    "2": Module("2", 48.8, (3280, 2464), 100),
}


class Oblong(NamedTuple):
    """A floor: a rectangle with round corners, lying level."""

    middle: tuple[float, float, float]
    width: float
    length: float
    corner: float

    @classmethod
    def through(cls, points: np.ndarray) -> "Oblong":
        """From the corners of its outline."""
        low, high = points.min(axis=0), points.max(axis=0)
        straight = np.ptp(points[points[:, 0] > high[0] - 0.01, 1])
        width, length, _ = high - low
        return cls(tuple((low + high) / 2), width, length, (length - straight) / 2)

    @property
    def area(self) -> float:
        return self.width * self.length - (4 - math.pi) * self.corner**2

    def room(self, places: np.ndarray) -> np.ndarray:
        """How far inside the edge each place is."""
        straight = np.array([self.width, self.length]) / 2 - self.corner
        beyond = abs(np.asarray(places)[..., :2] - self.middle[:2]) - straight
        return (
            self.corner - np.linalg.norm(np.maximum(beyond, 0), axis=-1) - np.minimum(beyond.max(axis=-1), 0)
        )

    def edge(self, inset: float = 0, each_corner: int = 5) -> np.ndarray:
        """Points round it, anticlockwise."""
        points = []
        for quarter, (x, y) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
            pivot = np.array([x * (self.width / 2 - self.corner), y * (self.length / 2 - self.corner), 0])
            for angle in (quarter + np.linspace(0, 1, each_corner)) * math.pi / 2:
                points.append(
                    pivot + max(self.corner - inset, 0) * np.array([math.cos(angle), math.sin(angle), 0])
                )
        points = np.array(points)
        return points - np.sign(points) * max(inset - self.corner, 0) + self.middle

    def grid(self, step: float) -> np.ndarray:
        """Points all over it."""
        x, y = (np.arange(step / 2 - side / 2, side / 2, step) for side in (self.width, self.length))
        points = np.array([(across, along, 0) for across in x for along in y]) + self.middle
        return points[self.room(points) > 0]


@dataclass(frozen=True)
class Build:
    """A camera and the floor that it watches. The picture's long side lies along y."""

    camera: str

    @property
    def module(self) -> Module:
        return MODULES[self.camera]

    @property
    def frame(self) -> tuple[int, int]:
        return frame_size(self.module.sensor)

    @property
    def focal_length(self) -> float:
        """In pixels."""
        return self.frame[1] / 2 / math.tan(math.radians(self.module.degrees / 2))

    def part(self, name: str) -> trimesh.Trimesh:
        moves = self.camera != "wide" and name in self.MOVED_BY_THE_CAMERA
        return mesh(name, camera=self.camera) if moves else mesh(name)

    @cached_property
    def _lens_face(self) -> tuple[np.ndarray, np.ndarray]:
        """The middle of the camera's face that is nearest the floor, and the way that it looks."""
        camera = self.part(self.CAMERA)
        ways = self.floor.middle - camera.triangles_center
        facing = np.sum(camera.face_normals * ways, axis=1) / np.linalg.norm(ways, axis=1)
        axis = camera.face_normals[facing.argmax()]
        reach = camera.vertices @ axis
        return camera.vertices[reach > reach.max() - 0.01].mean(axis=0), axis

    @property
    def lens(self) -> np.ndarray:
        return self._lens_face[0]

    @property
    def axes(self) -> np.ndarray:
        """The picture's right, its down, and straight ahead."""
        ahead, right = self._lens_face[1], np.array([0, 1, 0])
        return np.array([right, np.cross(ahead, right), ahead])

    def project(self, places: np.ndarray) -> np.ndarray:
        """Where each place is in the picture, and the pixels to a millimetre there."""
        seen = (np.asarray(places) - self.lens) @ self.axes.T
        scale = self.focal_length / seen[..., 2:]
        return np.concatenate([seen[..., :2] * scale + np.array(self.frame) / 2, scale], axis=-1)


class Stand(Build):
    PRINTED = ("tower", "mask", "deck", "frame")
    BOUGHT = ("glass", "wall", "ring", "stand_camera", "stand_ribbon")
    MOVED_BY_THE_CAMERA = frozenset(PRINTED + BOUGHT) - {"mask", "stand_ribbon"}
    CAMERA = "stand_camera"

    @cached_property
    def floor(self) -> Oblong:
        """What the frame leaves bare of the glass."""
        frame = self.part("frame")
        inner_side = frame.triangles[np.isclose(np.ptp(frame.triangles[..., 2], axis=1), frame.extents[2])]
        points = inner_side.reshape(-1, 3)
        return Oblong.through(points[np.isclose(points[:, 2], frame.bounds[0, 2])])


class Arm(Build):
    PRINTED = ("foot", "head")
    BOUGHT = ("mast", "arm_strip", "arm_camera", "arm_ribbon", "dice_tray")
    MOVED_BY_THE_CAMERA = frozenset({"arm_camera"})
    CAMERA = "arm_camera"

    @cached_property
    def floor(self) -> Oblong:
        points = self.part("dice_tray").vertices
        return Oblong.through(points[np.isclose(points[:, 2], np.unique(points[:, 2])[1])])


class Bench(Build):
    """A glass dish across two stacks of books, over a camera that lies on a sheet of white paper."""

    PRINTED = ()
    BOUGHT = ("glass", "left_books", "right_books", "paper", "upright_paper", "stand_camera")
    CAMERA = "stand_camera"
    GAP = 140  # between the stacks, which are as high as it takes for the camera to see all of that

    @cached_property
    def floor(self) -> Oblong:
        height = self.part(self.CAMERA).bounds[1, 2] + self.GAP / self.frame[1] * self.focal_length
        return Oblong((0, 0, height), self.GAP - 6, self.GAP * self.frame[0] / self.frame[1] - 6, 20)

    def part(self, name: str) -> trimesh.Trimesh:
        if name == self.CAMERA:
            return mesh(name)
        top, edge = self.floor.middle[2] - 4, self.GAP / 2
        corners = {
            "glass": [(-edge - 20, -120, top), (edge + 20, 120, top + 4)],
            "left_books": [(-edge - 150, -115, 0), (-edge, 115, top - 0.1)],
            "right_books": [(edge, -115, 0), (edge + 150, 115, top - 0.1)],
            "paper": [(-105, -148, -0.1), (105, 148, 0)],
            "upright_paper": [(-105, 121, 0), (105, 122, top)],  # at the end that is far from the lamp
        }
        return trimesh.creation.box(bounds=corners[name])
