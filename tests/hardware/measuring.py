"""Questions that are put to the rendered parts."""

import itertools
import math

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh

from hardware.builds import FEET
from hardware.drawings.manual import DOCS

SMALL_COIN, LARGE_COIN = 19, 40  # a US cent, and a large fantasy token
EYE_HEIGHT, EYE_DISTANCE = 400, 550  # above the table, and from the middle of the floor


def guide():
    return (DOCS / "build.md").read_text(encoding="utf-8")


def solid(part):
    return Manifold(Mesh(np.array(part.vertices, np.float32), np.array(part.faces, np.uint32)))


def clashes(parts):
    """The pairs that share more than a cubic millimetre."""
    solids = {name: solid(part) for name, part in parts.items()}
    shared = {(a, b): (solids[a] ^ solids[b]).volume() for a, b in itertools.combinations(solids, 2)}
    return {pair: volume for pair, volume in shared.items() if volume > 1}


def rests_on(upper, lower):
    return (solid(upper).translate((0, 0, -0.2)) ^ solid(lower)).volume() > 2


def seats(middle, height=EYE_HEIGHT, count=12):
    angles = np.linspace(0, math.tau, count, endpoint=False)
    eyes = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(count)]) * EYE_DISTANCE
    return eyes + np.array([middle[0], middle[1], height - FEET])


def clear(parts, starts, ends):
    """Whether each start sees each end past these parts, as [start, end]."""
    corners = trimesh.util.concatenate(parts).triangles
    ends = np.asarray(ends, float)
    rows = []
    for start in np.asarray(starts, float):
        # A line from the start meets a triangle if it is a sum of positive shares of the ways to its corners.
        ways = corners - start
        sides = np.cross(ways[:, [1, 2, 0]], ways[:, [2, 0, 1]])
        volumes = np.sum(ways[:, 0] * sides[:, 0], axis=1)
        facing = volumes > 1e-6  # each solid that is crossed shows one such face, as the line leaves it
        a, b, c = ((ends - start) @ (sides[facing, n] / volumes[facing, None]).T for n in range(3))
        rows.append(~((a >= 0) & (b >= 0) & (c >= 0) & (a + b + c > 1)).any(axis=1))
    return np.array(rows)
