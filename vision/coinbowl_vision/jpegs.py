"""Open a JPEG that came from outside, whose size cannot be trusted."""

import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


def open_jpeg(jpeg: bytes) -> "Image":
    """Only its header is read at first, so a huge picture can be refused before it is unpacked."""
    from PIL.JpegImagePlugin import JpegImageFile  # here, as watching a video never needs Pillow

    return JpegImageFile(io.BytesIO(jpeg))
