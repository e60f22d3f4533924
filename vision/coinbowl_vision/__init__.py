"""Frames in, landings out. Nothing here knows the game, and a face is always the face seen."""

from coinbowl_vision.annotate import annotate
from coinbowl_vision.cameras import camera_opener
from coinbowl_vision.cameras.camera import Camera
from coinbowl_vision.cameras.video import watch_video
from coinbowl_vision.coins.disc import Disc, Face
from coinbowl_vision.coins.looks import Origin
from coinbowl_vision.coins.names import is_unnamed
from coinbowl_vision.coins.purse import Kind, Lesson, Purse
from coinbowl_vision.coins.teaching import Contradiction
from coinbowl_vision.errors import VisionError
from coinbowl_vision.evidence.clips import Said
from coinbowl_vision.evidence.recorder import Recorder
from coinbowl_vision.floor import Coin, Die, Floor, Landing, Throw
from coinbowl_vision.lookout import Lookout
from coinbowl_vision.photos import Photo, open_photo, photos_in
from coinbowl_vision.virtual.dish import VirtualDish

__all__ = [
    "Camera",
    "Coin",
    "Contradiction",
    "Die",
    "Disc",
    "Face",
    "Floor",
    "Kind",
    "Landing",
    "Lesson",
    "Lookout",
    "Origin",
    "Photo",
    "Purse",
    "Recorder",
    "Said",
    "Throw",
    "VirtualDish",
    "VisionError",
    "annotate",
    "camera_opener",
    "is_unnamed",
    "open_photo",
    "photos_in",
    "watch_video",
]
