"""A stand-in for libcamera, so that the real picamera2 runs without a Pi.

Call `install()` before importing picamera2, then `plug(model)` in each test.

Real: all of picamera2, with its checks, choice of sensor mode, job queue, threads and array shapes.
Modelled here, and so no evidence about hardware: modes, crops, strides, control names, a busy camera,
a dead cable, and a rough exposure and focus. As in libcamera's Pi pipeline, an exposure shows some frames
after its request, rounded to what the sensor can do, and a lens travels at a limited speed.
"""

import enum
import os
import queue
import sys
import threading
import time
from collections import deque
from contextlib import nullcontext, suppress
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import MagicMock

import cv2
import numpy as np

# For each mode's size, the part of the pixel array that it sees: x, y, width, height.
SENSORS = {
    "imx219": {
        (640, 480): (1000, 752, 1280, 960),
        (1640, 1232): (0, 0, 3280, 2464),
        (1920, 1080): (680, 692, 1920, 1080),
        (3280, 2464): (0, 0, 3280, 2464),
    },
    "imx708": {
        (1536, 864): (768, 432, 3072, 1728),
        (2304, 1296): (0, 0, 4608, 2592),
        (4608, 2592): (0, 0, 4608, 2592),
    },
}
# Least, most and default.
COMMON = {
    "AeEnable": (False, True, True),
    "AnalogueGainMode": (0, 1, 0),
    "AwbEnable": (False, True, None),
    "ColourGains": (0.0, 32.0, None),
    "ExposureTime": (26, 1_000_000, 20000),
    "ExposureTimeMode": (0, 1, 0),
    "FrameDurationLimits": (17849, 1_000_000, 33333),
    "NoiseReductionMode": (0, 4, 0),
}
FOCUS = {"AfMode": (0, 2, 0), "LensPosition": (0.0, 15.0, 1.0)}
METERED = {"ExposureTime": 10000, "AnalogueGain": 1.0, "ColourGains": (2.0, 1.8)}
SENSOR_DELAY = 4  # frames from the request that carries an exposure to the frame that shows it
LINE = 13.4  # microseconds: an exposure is a whole number of these
LEAST_GAIN, MOST_GAIN = {"imx219": 1.0, "imx708": 1024 / 912}, {"imx219": 256 / 24, "imx708": 16.0}
MAX_SLEW = 1.5  # dioptres a frame, as in Module 3's tuning file
LENS_DELAY = 2  # frames by which the picture trails the metadata, which gives the position last ordered
RAW = "SRGGB10_CSI2P"
BYTES_A_PIXEL = {"RGB888": 3, "BGR888": 3, "XRGB8888": 4, "XBGR8888": 4, RAW: 1.25}


def _enum(members):
    return enum.IntEnum("Enum", members, start=0)


StreamRole = _enum("Raw StillCapture VideoRecording Viewfinder")
ControlType = _enum("Other Rectangle Size")
Orientation = _enum(
    "Rotate0 Rotate0Mirror Rotate180 Rotate180Mirror Rotate90Mirror Rotate270 Rotate270Mirror Rotate90"
)
PixelFormat, SensorConfiguration = str, SimpleNamespace
FrameMetadata = SimpleNamespace(Status=_enum("Success Error Cancelled"))
CameraConfiguration = SimpleNamespace(Status=_enum("Valid Adjusted Invalid"))


class Size:
    def __init__(self, width, height):
        self.width, self.height = width, height


class Rectangle:
    def __init__(self, x, y, width, height):
        self.x, self.y, self.width, self.height = x, y, width, height


class Transform:
    def __init__(self, other=None, hflip=False, vflip=False, transpose=False):
        vars(self).update(vars(other) if other else {"hflip": hflip, "vflip": vflip, "transpose": transpose})

    def __str__(self):
        return f"Transform({vars(self)})"


class ColorSpace:
    YcbcrEncoding, Range = SimpleNamespace(Null=None), SimpleNamespace(Full="full")
    Sycc = Smpte170m = Rec709 = Raw = staticmethod(lambda: ColorSpace())

    def __init__(self, other=None):
        self.primaries = self.transferFunction = self.ycbcrEncoding = self.range = None

    def __str__(self):
        return "ColorSpace"


class Id(NamedTuple):
    name: str
    type: int = ControlType.Other


controls = SimpleNamespace(
    **{name: Id(name) for name in [*COMMON, *FOCUS, "AnalogueGain", "SensorTimestamp"]},
    ScalerCrop=Id("ScalerCrop", ControlType.Rectangle),
    draft=SimpleNamespace(NoiseReductionModeEnum=_enum("Off Fast HighQuality Minimal ZSL")),
)


class Request:
    Status = _enum("Pending Complete Cancelled")

    def __init__(self, cookie):
        self.cookie, self.buffers, self.wanted = cookie, {}, {}

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, key, value):
        self.wanted[key] = value

    def reuse(self):
        self.wanted = {}


class _Stream:
    def __init__(self, modes):
        self.stream = self
        self.formats = SimpleNamespace(pixel_formats=[RAW], sizes=lambda _: [Size(*mode) for mode in modes])


class _Configuration(list):
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        for stream in self:
            if stream.pixel_format == RAW:
                stream.size = self.sensor_config.output_size
            stream.stride = -(-int(stream.size.width * BYTES_A_PIXEL[stream.pixel_format]) // 64) * 64
            stream.frame_size = stream.stride * stream.size.height
        return CameraConfiguration.Status.Valid


class Camera:
    """Set `scene`, a BGR picture of the sensor's whole field, `cable_ok` and `busy`. Read `applied`."""

    def __init__(self, model):
        self.id = f"/base/soc/i2c0mux/i2c@1/{model}@1a"
        self.scene, self.cable_ok, self.busy = np.zeros((48, 64, 3), np.uint8), True, False
        self.true_exposure = METERED["ExposureTime"]  # at which a frame is as bright as `scene`
        self.true_focus = None  # dioptres; with None, any focus is sharp
        self.applied = {}
        self._modes, self._full = SENSORS[model], max(SENSORS[model])
        self._ranges = COMMON | (FOCUS if model == "imx708" else {})
        self._ranges["AnalogueGain"] = (LEAST_GAIN[model], MOST_GAIN[model], 1.0)
        self._drawn = None, None, None
        self.properties = {
            Id("Model"): model,
            Id("PixelArraySize"): Size(*self._full),
            Id("ColorFilterArrangement"): 0,
        }
        self._choose_crop(self._full, Size(*self._full))

    def acquire(self):
        if self.busy:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.busy = True

    def release(self):
        self.busy = False

    def generate_configuration(self, roles):
        return _Configuration(_Stream(self._modes) for _ in roles)

    def configure(self, configuration):
        mode = configuration.sensor_config.output_size
        self._choose_crop((mode.width, mode.height), configuration[0].size)

    def create_request(self, cookie):
        return Request(cookie)

    def queue_request(self, request):
        self._requests.put(request)

    def start(self, wanted):
        self.applied = {key.name: value for key, value in wanted.items()}
        self._exposures = deque([self._exposure()] * SENSOR_DELAY, maxlen=SENSOR_DELAY + 1)
        self._lens = deque(maxlen=LENS_DELAY + 1)
        self._requests = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self):
        self._requests.put(None)
        self._thread.join()

    def _choose_crop(self, mode, output):
        x, y, width, height = self._modes[mode]
        across = min(width, height * output.width // output.height)
        down = min(height, width * output.height // output.width)
        self._crop = Rectangle(x + (width - across) // 2, y + (height - down) // 2, across, down)
        ranges = self._ranges | {
            "ScalerCrop": (Rectangle(0, 0, 64, 64), Rectangle(x, y, width, height), self._crop)
        }
        self.controls = {
            getattr(controls, name): SimpleNamespace(min=least, max=most, default=default)
            for name, (least, most, default) in ranges.items()
        }

    def _run(self):
        dead = False  # as in the Pi's pipeline, a time-out lasts until the camera is restarted
        while request := self._requests.get():
            time.sleep(0.001)  # or picamera2 would spin, handing back each request that nobody waits for
            if dead := dead or not self.cable_ok:
                continue
            self.applied.update({key.name: value for key, value in request.wanted.items()})
            self._exposures.append(self._exposure())
            used = {"ColourGains": self.applied.get("ColourGains", METERED["ColourGains"])}
            used |= self._exposures[0]
            said = used | {"ScalerCrop": self._crop, "SensorTimestamp": time.monotonic_ns()}
            if "LensPosition" in self.applied:
                self._lens.append(self._travel(self.applied["LensPosition"]))
                said["LensPosition"], used["LensPosition"] = self._lens[-1], self._lens[0]
            for stream, buffer in request.buffers.items():
                if stream.pixel_format != RAW:
                    buffer.memory = self._picture(stream, used)
            request.metadata = {getattr(controls, name): value for name, value in said.items()}
            request.status = Request.Status.Complete
            _manager.ready.append(request)
            os.eventfd_write(_manager.event_fd, 1)

    def _exposure(self):
        def wanted(name):
            fixed = self.applied.get(name) and self.applied.get(f"{name}Mode") != 0
            least, most, _ = self._ranges[name]
            return min(max(self.applied[name] if fixed else METERED[name], least), most)

        gain_code = int(1024 - 1024 / wanted("AnalogueGain") + 1e-6)
        lines = int(wanted("ExposureTime") / LINE)
        return {"ExposureTime": int(lines * LINE), "AnalogueGain": 1024 / (1024 - gain_code)}

    def _travel(self, target):
        here = self._lens[-1] if self._lens else target
        return min(max(target, here - MAX_SLEW), here + MAX_SLEW)

    def _picture(self, stream, used):
        scene = self.scene
        if self._drawn[0] is not scene or self._drawn[1] != used:
            self._drawn = scene, used, self._draw(scene, stream, used)
        return self._drawn[2]

    def _draw(self, scene, stream, used):
        crop, size = self._crop, stream.size
        across, down = scene.shape[1] / self._full[0], scene.shape[0] / self._full[1]
        view = scene[round(crop.y * down) : round((crop.y + crop.height) * down)]
        view = view[:, round(crop.x * across) : round((crop.x + crop.width) * across)]
        if self.true_focus is not None:
            view = cv2.GaussianBlur(
                view, (0, 0), 0.01 + abs(used.get("LensPosition", 1) - self.true_focus) / 2
            )
        light = (used["ExposureTime"] * used["AnalogueGain"] / self.true_exposure) ** 0.5
        view = cv2.resize(cv2.convertScaleAbs(view, alpha=light), (size.width, size.height))
        if "BGR" in stream.pixel_format:  # libcamera's names read backwards in memory
            view = view[..., ::-1]
        if stream.pixel_format.startswith("X"):
            view = cv2.cvtColor(view, cv2.COLOR_BGR2BGRA)
        rows = view.reshape(size.height, -1)
        return np.pad(rows, ((0, 0), (0, stream.stride - rows.shape[1]))).ravel()


class CameraManager:
    def __init__(self):
        self.cameras, self.ready, self.event_fd = [], deque(), os.eventfd(0, os.EFD_NONBLOCK)

    @staticmethod
    def singleton():
        return _manager

    def get_ready_requests(self):
        with suppress(BlockingIOError):
            os.eventfd_read(self.event_fd)
        return [self.ready.popleft() for _ in range(len(self.ready))]


_manager = CameraManager()


class _Buffer:
    metadata = SimpleNamespace(status=FrameMetadata.Status.Success)
    memory = b""


class _Mapping(nullcontext):
    def __exit__(self, *exception):  # picamera2 calls it with no arguments
        pass


class _Allocator:
    """In place of picamera2's own, which opens /dev/dma_heap."""

    needs_sync = False
    sync = staticmethod(lambda allocator, buffer, write: _Mapping(buffer.memory))
    acquire = release = staticmethod(lambda buffers: None)

    def allocate(self, configuration, use_case):
        self.buffers = {
            stream: [_Buffer() for _ in range(stream.buffer_count)] for stream in configuration
        }.get


def install():
    module = sys.modules[__name__]
    module._libcamera = module
    sys.modules.update(libcamera=module, kms=MagicMock(), pykms=MagicMock())
    import picamera2.picamera2

    picamera2.picamera2.DmaAllocator = _Allocator


def plug(model):
    """Attach one camera, or with None no camera, and return it."""
    _manager.cameras[:] = [Camera(model)] if model else []
    return _manager.cameras[0] if model else None
