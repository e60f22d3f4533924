"""Lay a coin over a template at every turn, and weigh how well they agree."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from coinbowl_vision.coins.relief import FINE, HARMONICS, SLANTED_TRIALS, TRIALS, WIDER_TRIALS, Pose, Relief
from coinbowl_vision.pictures import Array, unit

# Evidence that two pictures show one design. Unrelated coins pass it less than once in a thousand tries.
BAR = 0.08
# What the evidence is made of. Polishing flatters a stranger, so the glance counts for more.
GLANCE, POLISHED, SUPPORT = 0.63, 0.27, 0.4
LUCK, STRAIN, HANDICAP = 1.8, 0.09, 0.032
SHORTLIST = 4
PROMISING = 0.21  # a glance that few strangers get
TURNS = 120
POLISHES = 4
PATCHES = (12, 3)  # sectors and bands, in which agreement is added up separately
# Rings of the middle, the field and the border, and the share of the whole agreement that each must show.
BANDS = ((slice(0, 15), 0.55), (slice(15, 23), 0.4), (slice(23, None), 0.3))
CHANCE = 0.19  # a glance that any design may get at some turn
ANOTHER_TURN = 8  # of TURNS, away from the best
SQUARE_ON = Pose()

_PHASES = 2 * np.pi * np.outer(HARMONICS, np.arange(TURNS)) / TURNS
_TO_TURNS = np.concatenate([np.cos(_PHASES), -np.sin(_PHASES)]).astype(np.float32)
_OTHER_TURNS = np.arange(ANOTHER_TURN, TURNS - ANOTHER_TURN + 1)
_AROUND = FINE[0] / abs(FINE[0])
_BROAD = np.stack([unit(wave) for wave in (abs(_AROUND), _AROUND.real, _AROUND.imag)], axis=1)

# How far each point moves, in cells outward and then around, for a unit of each of a pose's six numbers.
_MOVES = np.stack([FINE * 0 + 1, FINE * 0 + 1j, FINE, 1j * FINE, FINE.conj(), 1j * FINE.conj()]) / FINE
_CELLS = np.concatenate(
    [_MOVES.real * abs(FINE) / abs(FINE[1, 0] - FINE[0, 0]), _MOVES.imag * FINE.shape[1] / (2 * np.pi)],
    axis=1,
)
_CELLS = _CELLS.reshape(6, -1).astype(np.float32)


class Template:
    """The sum of aligned pictures of one design. Their lighting differs, and so cancels."""

    def __init__(self, fine: Array, rough: Array, weight: float = 1.0) -> None:
        self.fine, self.rough = fine, rough
        self.weight = weight  # of the sum, which `fine` gives at unit length

    @cached_property
    def steps(self) -> Array:
        """Turns the pull on a pose's six numbers into a step."""
        changes = (_CELLS * _slopes(self).ravel()).reshape(6, 2, -1).sum(axis=1)
        return np.linalg.inv((changes @ changes.conj().T).real + 1e-3 * np.eye(6))

    @classmethod
    def of(cls, relief: Relief, pose: Pose = SQUARE_ON, weight: float = 1.0) -> "Template":
        return cls(relief.fine(pose), weight * relief.rough(pose), weight)

    def plus(self, relief: Relief, pose: Pose, weight: float = 1.0) -> "Template":
        total = self.fine * self.weight + weight * relief.fine(pose)
        return Template(unit(total), self.rough + weight * relief.rough(pose), float(np.linalg.norm(total)))


@lru_cache(maxsize=8)  # those of the coins in play, and not of a whole purse
def _slopes(template: Template) -> Array:
    """The change from cell to cell, outward and around."""
    fine = template.fine
    slopes = np.zeros((2, *fine.shape), np.complex64)
    slopes[0, 1:-1] = fine[2:] - fine[:-2]
    slopes[1] = np.roll(fine, -1, axis=1) - np.roll(fine, 1, axis=1)
    return slopes * 0.5


@dataclass(frozen=True)
class Match:
    """How well two reliefs agree, and in which pose."""

    score: float
    pose: Pose
    echo: float = 0.0  # how well another turn fits, as a share of this one, if that is more than chance

    @property
    def degrees(self) -> float:
        """How far the coin is turned from the template, either way."""
        return float(np.degrees(abs(cmath.phase(self.pose.turn))))


class Lineup:
    """Templates side by side, so that one product tries them all, at every turn and trial pose."""

    def __init__(
        self, templates: Sequence[Template], faces: Sequence[str] = (), kinds: Sequence[str] = ()
    ) -> None:
        """Given each template's face and kind, the matches have both faces, and each kind that may fit."""
        self._templates, self._faces = templates, faces
        self._sides = list(zip(kinds, faces, strict=True))
        self._spectra = np.stack([unit(template.rough).conj() for template in templates], axis=-1)

    def matches(self, relief: Relief, *, slanted: bool = False) -> list[tuple[int, Match]]:
        """The likeliest templates, by number, best first. In doubt, it searches again further out."""
        found: dict[int, Match] = {}
        for trials in (TRIALS, WIDER_TRIALS, SLANTED_TRIALS) if slanted else (TRIALS, WIDER_TRIALS):
            for number, match in self._search(relief, trials).items():
                found[number] = max(match, found.get(number, match), key=lambda match: match.score)
            if any(match.score > 1.5 * BAR for match in found.values()):
                break
        return sorted(found.items(), key=lambda pair: -pair[1].score)

    def _glance(self, relief: Relief, trials: tuple[Pose, ...]) -> list[Match]:
        """A rough match for each template, good for ranking them and as a start for polishing."""
        products = (relief.tried(trials) @ self._spectra).transpose(0, 2, 1)
        waves = np.concatenate([products.real, products.imag]).reshape(len(_TO_TURNS), -1)
        scores = (waves.T @ _TO_TURNS).reshape(len(self._templates), -1)
        matches = []
        by_turn = scores.reshape(len(scores), -1, TURNS).max(axis=1)
        for row, best in zip(by_turn, scores.argmax(axis=1).tolist(), strict=True):
            trial, turn = divmod(best, TURNS)
            pose = trials[trial].after(Pose(turn=cmath.rect(1, 2 * np.pi * turn / TURNS)))
            others = row.take(turn + _OTHER_TURNS, mode="wrap").max()
            matches.append(
                Match(float(row[turn]), pose, float(others / row[turn]) if others > CHANCE else 0.0)
            )
        return matches

    def _search(self, relief: Relief, trials: tuple[Pose, ...]) -> dict[int, Match]:
        glances = self._glance(relief, trials)
        ranked = sorted(range(len(glances)), key=lambda number: -glances[number].score)
        top = glances[ranked[0]].score
        close = [n for n in ranked[:SHORTLIST] if glances[n].score >= 0.6 * top]
        leaders = {self._faces[n]: n for n in reversed(ranked)} if self._faces else {}
        found = {}
        for n in {*close, *leaders.values()}:
            beaten = glances[n].score < CHANCE < top / 2  # so that no polish would make it a rival
            found[n] = _polish(relief, self._templates[n], glances[n], 0 if beaten else POLISHES)
        # Any number of kinds may share a design, so go on down the ranks until one does not.
        for n in ranked if self._sides else ():
            if n not in found and self._sides[n] not in (self._sides[done] for done in found):
                if glances[n].score < min(top / 2, PROMISING):
                    break
                found[n] = _polish(relief, self._templates[n], glances[n])
            if n in found and found[n].score < BAR / 4:
                break
        return found


def _polish(relief: Relief, template: Template, glance: Match, steps: int = POLISHES) -> Match:
    """Climb to the best shift, turn, scale and tilt by Gauss-Newton steps. The score is the evidence."""
    pose = glance.pose
    rings = relief.fine(pose)
    agreement = float(np.vdot(template.fine, rings).real)
    for _ in range(steps):
        pull = _CELLS @ (rings.conj() * _slopes(template)).real.ravel()
        # Only the part of the picture that agrees pulls, so a weak match needs a longer stride.
        shift, turn, tilt = (template.steps @ pull * (-1.3 / max(agreement, 0.1))).view(complex).tolist()
        next_pose = pose.after(Pose(shift, 1 + turn, tilt))
        next_rings = relief.fine(next_pose)
        next_agreement = float(np.vdot(template.fine, next_rings).real)
        if next_agreement < agreement + 0.001:
            break
        pose, rings, agreement = next_pose, next_rings, next_agreement
    # Where the edges lie is a second witness. A stranger agrees best when pushed far out of place.
    support = float(np.vdot(_edginess(rings), _edginess(template.fine)))
    likeness = GLANCE * glance.score + POLISHED * agreement + SUPPORT * support
    return Match(
        likeness - LUCK * _luck(rings, template.fine) - STRAIN * pose.strain - HANDICAP, pose, glance.echo
    )


def _edginess(rings: Array) -> Array:
    """Where the edges lie in each ring. That one side has more says little: the other may be hidden."""
    sizes = abs(rings)
    return unit(sizes - (sizes @ _BROAD) @ _BROAD.T)


def _luck(rings: Array, template: Array) -> float:
    """The agreement that may be no more than luck.

    Broad shapes agree by chance more than fine ones do, and a stranger agrees in one patch, where
    it happens to share a digit or a curve, while the true design agrees all over.
    """
    spectra = [cv2.dft(part.view(np.float32).reshape(*part.shape, 2)) for part in (rings, template)]
    chance = cv2.norm(cv2.mulSpectrums(spectra[0], spectra[1], 0)) / rings.size
    patches = patches_of(rings, template)
    return float(chance + patches.std() / patches.size**0.5)


def patches_of(rings: Array, template: Array) -> Array:
    products = np.ascontiguousarray((rings * template.conj()).real)
    return np.asarray(cv2.resize(products, PATCHES, interpolation=cv2.INTER_AREA) * rings.size)


def agrees_all_over(relief: Relief, template: Template, pose: Pose) -> bool:
    """The likeness is more than a border or an emblem that two designs share."""
    rings = relief.fine(pose)
    whole = np.vdot(rings, template.fine).real
    return all(
        np.vdot(unit(rings[band]), unit(template.fine[band])).real > least * whole for band, least in BANDS
    )


def compare(relief: Relief, template: Template) -> Match:
    """For two sightings by one camera, whose rims are traced alike, so with no second search further out."""
    return Lineup([template])._search(relief, TRIALS)[0]
