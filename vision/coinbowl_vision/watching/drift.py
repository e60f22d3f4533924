"""Follow a camera that drifts or trembles, so that everything else sees a picture that holds still.

The picture is cut into tiles. Each tile that has edges, and still shows what it did, has a say in where
the picture has gone; those under a hand or a new coin have none. Coins and dice may move by themselves, so
they are followed only where there is nothing else, and only a little way. Places are complex numbers.
"""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, Picture, gradients, grey, middle, sample
from coinbowl_vision.watching.light import without_bands
from coinbowl_vision.watching.motion import SHORT_SIDE, cells_of, texture_of

TILE = 12  # cells a side
TEXTURED = 1.5  # grey levels in a tile: more than noise leaves
BOLD = 4.0  # the same: more than a dim picture's noise leaves, as a rule
GRAIN = 1.5  # times a tile's usual change between two frames, where that is more
FEWEST_TILES = 14  # or a coin that slid could pass for the whole picture
SAME = 0.75  # how well a tile must correlate to show the same thing
ENOUGH = 0.8  # the share of tiles that must, for the landmarks to be kept
LOST = 0.25  # the share that must, or the picture is of something else
REPLACED = 0.28  # it is so too if this share show other edges, as strong as before
UNSEEN = 0.08  # pixels of a glimpse: a shift too small to be worth putting right
STEPS = 4
ARM = 45  # tiles
BETTER = 0.85  # the share of the tiles' misfit that a shift may leave, and be worth making
FAR_BETTER = 0.7  # the same, when some tiles no longer show what they did
SLIGHT = 0.003  # a misfit that is not worth a shift
FIXTURE = 0.45  # of the shorter side: an edge or a grain that reaches so far is no coin or die
TREMBLE = 0.02  # of the shorter side: how far the camera is followed by things that may themselves move


class Shift(NamedTuple):
    """Where the camera now shows each place of the steady picture: at `turn * place + by`."""

    turn: complex = 1
    by: complex = 0  # in the picture's shorter sides, as places are

    def place(self, place: complex, side: float) -> complex:
        """For a place in the pixels of a picture whose shorter side is `side`."""
        return self.turn * place + self.by * side

    def after(self, step: "Shift") -> "Shift":
        return Shift(self.turn * step.turn, self.by + self.turn * step.by)

    def back(self) -> "Shift":
        return Shift(1 / self.turn, -self.by / self.turn)

    def apart(self, other: "Shift") -> float:
        """About how far the picture moves between the two, as a share of its shorter side."""
        turn, by = self.turn - other.turn, self.by - other.by
        return max(abs(turn * place + by) for place in (0.2 + 0.2j, 1 + 0.8j))

    def undo(
        self, picture: Picture, interpolation: int = cv2.INTER_LINEAR, shape: tuple[int, ...] = ()
    ) -> Picture:
        """The picture as the camera would show it if it had not moved."""
        if self == Shift():
            return picture
        height, width = (shape or picture.shape)[:2]
        turn, by = self.turn, self.by * min(height, width)
        matrix = np.array([[turn.real, -turn.imag, by.real], [turn.imag, turn.real, by.imag]])
        flags = interpolation | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)


class Drift:
    """How far the camera has moved since watching began."""

    def __init__(self, small: Picture, *, banded: bool = False) -> None:
        self._banded = banded
        self.shift = self._exact = self._marked = Shift()
        self.blank = False  # the last picture that could not be followed had nothing in it to follow
        self._agreed = 1.0
        self._least = TEXTURED  # that a landmark's tile must have
        self._unfollowed: Array | None = None  # the last picture's texture, if it could not be followed
        self._probes: tuple[Array, Picture] | None = None  # places on edges, and their last colours
        self._landmarks = _Landmarks(self._texture(grey(small)))

    @property
    def sparse(self) -> bool:
        """There are no more landmarks than one arm would give."""
        return len(self._landmarks) < ARM

    def follow(self, small: Picture) -> bool:
        """Bring `shift` up to this picture. False if it shows something else altogether."""
        landmarks = self._landmarks
        if len(landmarks) < FEWEST_TILES or self._seems_unmoved(small):
            return True
        shades, self._probes = grey(small), None
        shift, exact, agreed, texture = self._fit(shades, self.shift)
        if not landmarks.fixed and (agreed < 0.6 or shift.apart(self._marked) > TREMBLE):
            return True
        if agreed < 0.6:  # perhaps further than a fit can reach
            leap = self._fit(shades, shift.after(landmarks.leap_to(texture)))
            if leap[2] > max(1.5 * agreed, LOST):
                shift, exact, agreed, texture = leap
        last, self._unfollowed = self._unfollowed, texture if agreed < LOST else None
        if agreed < LOST and self._leave_out_grain(texture, last):
            return True
        if agreed < LOST:
            self.blank = _Landmarks(texture).fixtures < len(landmarks) / 4
            return False
        self.shift, self._exact, self._agreed = shift, exact, agreed
        places = np.round(shift.turn * landmarks.steepest + shift.by * SHORT_SIDE)[None]
        self._probes = places, sample(small, places)
        return True

    def _leave_out_grain(self, texture: Array, last: Array | None) -> bool:
        """Whether most landmarks were only a dim picture's noise, and the rest have not moved.

        A plain floor may have no others. But to a camera that is waved about, any floor seems all grain.
        """
        grain = 0 if last is None else GRAIN * middle(np.linalg.norm(_tiles(texture - last), axis=1)) / TILE
        for least in (one for one in (BOLD, grain) if one > self._least):
            bold = _Landmarks(self._landmarks.texture, least=least)
            if bold.step_to(texture)[1] >= ENOUGH if len(bold) >= FEWEST_TILES else least == BOLD:
                self._landmarks, self._least = bold, least
                return True
        return False

    def remember(self, small: Picture, loose: Callable[[], Picture]) -> None:
        """All is still. Take new landmarks if many have gone, clear of the `loose` cells."""
        if self._landmarks.fixed and self._agreed >= ENOUGH and self._seems_unmoved(small):
            return
        self._probes = None
        if not self.follow(small) or self._agreed < ENOUGH or not self._landmarks.fixed:
            self._landmarks = _Landmarks(self._texture(self._exact.undo(grey(small))), loose(), self._least)
            self._marked = self._exact

    def _texture(self, shades: Picture) -> Array:
        """What is left of a lamp's bands rolls slowly on, and must not take the picture with it."""
        cells = cells_of(shades)
        return texture_of(without_bands(cells) if self._banded else cells)

    def _seems_unmoved(self, small: Picture) -> bool:
        """Far cheaper than a fit."""
        if self._probes is None:
            return False
        places, colours = self._probes
        changed = cv2.absdiff(sample(small, places), colours)[..., 1] > 3
        return bool(np.count_nonzero(changed) < changed.size / 4)

    def _fit(self, shades: Picture, shift: Shift) -> tuple[Shift, Shift, float, Array]:
        """The shift, the same with its last small step, the share of tiles that agree, and the texture."""
        fits = []
        for _ in range(STEPS):
            texture = self._texture(shift.undo(shades))
            step, agreed, likeness = self._landmarks.step_to(texture)
            fits.append((likeness, (shift, shift.after(step), agreed, texture)))
            if step.apart(Shift()) * SHORT_SIDE < UNSEEN:
                break
            shift = shift.after(step)
        (before, unmoved), (after, moved) = fits[0], fits[-1]
        shown = after > SAME
        left, misfit = (1 - after[shown] + SLIGHT).sum(), (1 - before[shown]).sum()
        # Or noise would carry the picture off along a lone straight edge, and a new light along a round rim.
        if shown.mean() > 0.9:
            return moved if left <= BETTER * misfit else unmoved
        shift, _, agreed, texture = unmoved  # without its last small step, which cannot be trusted
        return moved if left <= FAR_BETTER * misfit else (shift, shift, agreed, texture)


class _Landmarks:
    """The tiles of one still picture that have edges in them."""

    def __init__(self, texture: Array, loose: Picture | None = None, least: float = TEXTURED) -> None:
        self.texture = texture
        sizes = np.linalg.norm(_tiles(texture), axis=1)
        textured = sizes > least * TILE
        clear = textured & _tiles(_fixtures(texture, loose, least)).any(axis=1)
        if loose is not None:
            clear &= ~_tiles(loose).any(axis=1)
        self.fixtures = int(clear.sum())
        self.fixed = self.fixtures >= FEWEST_TILES  # none of them lies on a thing that may be picked up
        self._chosen = clear if self.fixed else textured
        self._sizes = sizes[self._chosen]
        self._tiles = _tiles(texture)[self._chosen] / self._sizes[:, None]

        # How each tile changes for a unit of each of a shift's four numbers.
        side = min(texture.shape)
        across, down = (_tiles(slope)[self._chosen] * side for slope in gradients(texture))
        y, x = (
            _tiles(axis)[self._chosen] / side
            for axis in np.meshgrid(*map(np.arange, texture.shape), indexing="ij")
        )
        steepest = np.stack([abs(across).argmax(axis=1), abs(down).argmax(axis=1)], axis=1)
        self.steepest = np.take_along_axis(x + 1j * y, steepest, axis=1).ravel() * SHORT_SIDE
        changes = np.stack([across * x + down * y, down * x - across * y, across, down], axis=1)
        self._changes = (changes / self._sizes[:, None, None]).astype(np.float32)
        self._curvatures = self._changes @ self._changes.transpose(0, 2, 1)

    def __len__(self) -> int:
        return len(self._tiles)

    def step_to(self, texture: Array) -> tuple[Shift, float, Array]:
        """One Gauss-Newton step towards this texture, the share of tiles that show in it, and how well."""
        tiles = _tiles(texture)[self._chosen]
        sizes = np.sqrt(np.einsum("ij,ij->i", tiles, tiles)) + 1e-6
        tiles /= sizes[:, None]
        likeness = np.einsum("ij,ij->i", tiles, self._tiles)
        weights = (likeness > 0.3) / (1.02 - likeness)
        if np.count_nonzero(weights) < FEWEST_TILES / 2:
            return Shift(), 0, likeness
        pulls = (self._changes @ (self._tiles - tiles)[..., None])[..., 0]
        curvature = np.tensordot(weights, self._curvatures, 1)
        # A round rim shows nothing of a turn, and a grain nothing of a slide along it.
        damped = curvature + 1e-3 * np.trace(curvature) * np.eye(4)
        grow, twist, right, down = np.linalg.solve(damped, weights @ pulls).tolist()
        # A hand hides edges, but a camera that turns about a round rim puts others like them in their place.
        replaced = (likeness < 0.4) & (abs(np.log(sizes / self._sizes)) < 0.5)
        agreed = float(np.mean(likeness > SAME)) if replaced.mean() < REPLACED else 0
        return Shift(complex(1 + grow, twist), complex(right, down)), agreed, likeness

    def leap_to(self, texture: Array) -> Shift:
        """The likeliest slide, however far."""
        (right, down), _ = cv2.phaseCorrelate(self.texture, texture)
        return Shift(1, complex(right, down) / min(texture.shape))


def _fixtures(texture: Array, loose: Picture | None, least: float) -> Array:
    """The cells on edges that run on for too long to be those of a thing that is thrown."""
    edges = cv2.dilate((abs(texture) > 2 * least).view(np.uint8), np.ones((3, 3), np.uint8))
    if loose is not None:
        edges[loose > 0] = 0
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(edges)
    long = boxes[:, 2:4].max(axis=1) > FIXTURE * min(texture.shape)
    long[0] = False
    return np.asarray(long[labels])


def _tiles(cells: Array) -> Array:
    """A row for each tile."""
    rows, columns = cells.shape[0] // TILE, cells.shape[1] // TILE
    grid = cells[: rows * TILE, : columns * TILE].reshape(rows, TILE, columns, TILE)
    return grid.transpose(0, 2, 1, 3).reshape(rows * columns, TILE * TILE)
