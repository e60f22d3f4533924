"""What a Pi camera makes of the light that reaches its lens."""

import cv2
import numpy as np

from coinbowl_vision.cameras.fitting import Fit
from coinbowl_vision.pictures import Picture
from hardware.builds import Build

APERTURES = {"wide": 2.2, "3": 1.8, "2": 2.0}
# How many times darker the Wide's lens is, by the tangent of the angle off its axis. This and the tone curve
# follow its tuning file, which makes up only half of the loss. The other lenses are taken to lose nothing.
TANGENTS, DARKER = (0, 0.22, 0.37, 0.51, 0.66, 0.81, 0.96), (1, 1.1, 1.28, 1.55, 1.95, 2.5, 3)
LIGHTS, SHADES = (0, 1 / 64, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1), (0, 20, 60, 100, 158, 214, 255)
FULL_WELL, READ_NOISE = 6000, 3  # electrons


def shading(build: Build, pixels: np.ndarray) -> np.ndarray:
    """The share of the light that is left at these places in the frame."""
    tangents = np.linalg.norm(pixels - np.array(build.frame) / 2, axis=-1) / build.focal_length
    return 0.5 + 0.5 / np.interp(
        tangents, TANGENTS, DARKER if build.camera == "wide" else np.ones(len(DARKER))
    )


class Sensor:
    """Frames of one still scene, each with noise of its own. A gain of 1 is taken as ISO 100."""

    def __init__(self, build: Build, light: np.ndarray) -> None:
        pixels = np.dstack(np.meshgrid(*map(np.arange, build.frame)))
        self._light = np.float32(light[..., ::-1] * shading(build, pixels)[..., None])
        self._light *= 1e-6 / 1.2 / APERTURES[build.camera] ** 2
        self._chance = np.random.default_rng(0)

    def frame(self, fit: Fit) -> Picture:
        electrons = np.maximum(self._light * (fit.exposure * FULL_WELL), 0)
        electrons += np.sqrt(electrons + READ_NOISE**2) * self._chance.standard_normal(
            electrons.shape, np.float32
        )
        levels = np.clip(electrons * (1023 * fit.gain / FULL_WELL), 0, 1023).astype(np.uint16)
        curve = np.interp(np.arange(1024) / 1023, LIGHTS, SHADES).astype(np.uint8)
        return cv2.GaussianBlur(curve[levels], (0, 0), 1)  # the lens, and the camera's own denoising
