"""The one kind of error that vision lets out."""


class VisionError(Exception):
    """A photo, a camera or the purse cannot be used. The message is one sentence for the user."""
