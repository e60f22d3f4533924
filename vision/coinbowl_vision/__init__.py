"""Frames in, landings out. Nothing here knows the game, and a face is always the face seen."""

from coinbowl_vision.cameras import camera_opener
from coinbowl_vision.cameras.camera import Camera
from coinbowl_vision.cameras.virtual import VirtualBowl
from coinbowl_vision.disc import Disc, Face
from coinbowl_vision.errors import VisionError
from coinbowl_vision.floor import Coin, Floor, Landing
from coinbowl_vision.lookout import Lookout
from coinbowl_vision.purse import Kind, Lesson, Purse

__all__ = [
    "Camera",
    "Coin",
    "Disc",
    "Face",
    "Floor",
    "Kind",
    "Landing",
    "Lesson",
    "Lookout",
    "Purse",
    "VirtualBowl",
    "VisionError",
    "camera_opener",
]
