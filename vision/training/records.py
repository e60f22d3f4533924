"""What the tracer is told, laid out so that Python and C++ both read the same bytes.

Lengths in a mould are in sides of a d6. The floor is z = 0, and the camera is on its negative side.
Colours are blue, green and red, in proportion to the light.
"""

import numpy as np

from coinbowl_vision.virtual.numerals import REACH

SIDE = 192  # pixels of a scene, and of a ground
TILE = 128  # pixels of a face's markings
PLANES, FACES, THINGS = 24, 20, 12  # at most

V = ("f4", 3)


def record(**fields: str | tuple[object, int | tuple[int, ...]] | np.dtype) -> np.dtype:
    return np.dtype(list(fields.items()))


MOULD = record(
    planes="i4",
    faces="i4",
    first_tile="i4",
    normals=("f4", (PLANES, 3)),
    depths=("f4", PLANES),
    rights=("f4", (FACES, 3)),
    ups=("f4", (FACES, 3)),
    numerals=("i4", FACES),  # which numeral each face bears, or 0
    red=("i4", FACES),  # whether its ink is red, as some pips are
    edge="f4",  # the radius of its edges
    ball="f4",  # its corners are ground down to a ball of this radius
    hole="f4",  # the radius of one through its middle
)
MATERIAL = record(
    body=V,
    vein=V,  # the colour that is swirled into the body
    veins="f4",  # how much of it there is
    crisp="f4",  # how sharply the two meet
    grain="f4",  # how fine the swirls are
    swirl="f4",
    pearl="f4",  # how deep the streaks of sheen are
    fleck=V,
    flecks="f4",
    fleck_grain="f4",
    ink=V,
    inked="f4",  # 0 if the marks are left bare
    thin="f4",  # the depth in a tile at which the ink begins
    cut="f4",  # how steep the marks' walls are. Less than 0, they stand proud
    gilt="f4",  # how metallic the ink is
    frame="f4",  # the width of a border of ink round each face
    core="f4",  # the radius of a coin's middle, which is of the vein's colour
    relief="f4",  # 1 if the tile holds heights, and not ink
    gloss="f4",
    rough="f4",
    metal="f4",
    clear="f4",
)
THING = record(
    mould="i4",
    place=V,
    axes=("f4", (3, 3)),  # its own x, y and z
    size="f4",
    seed=V,  # where in the swirls it was cut from
    seen=V,  # its x, y and size in the picture
    material=MATERIAL,
)
LAMP = record(way=V, colour=V, width="f4")
SCENE = record(
    eye=V,
    corner=V,  # the ray through the first pixel
    across=V,  # what each pixel adds to that
    down=V,
    lamps=(LAMP, 2),
    ambient=V,
    ground="i4",
    turn="i4",  # which of the ground's eight turns and mirror images
    tint=V,  # the ground's colour is its picture's times this,
    wash=V,  # and this
    below="i4",  # the things lie beyond a clear floor, and the ground is far behind them
    frost="f4",  # how much that floor scatters
    margin="f4",  # beyond so many sides from any thing, the picture is painted over. 0 for none
    paint=V,
    count="i4",
    things=(THING, THINGS),
)
RECORDS = {"Mould": MOULD, "Material": MATERIAL, "Thing": THING, "Lamp": LAMP, "Scene": SCENE}


def declarations() -> str:
    """The same in C++, where three floats are a V."""
    names = {dtype: name for name, dtype in RECORDS.items()} | {
        np.dtype("f4"): "float",
        np.dtype("i4"): "int",
    }
    lines = [f"constexpr int SIDE = {SIDE}, TILE = {TILE};", f"constexpr float REACH = {REACH};"]
    for name, dtype in RECORDS.items():
        lines.append(f"struct {name} {{")
        for field in dtype.names or ():
            kind, shape = names[dtype[field].base], dtype[field].shape
            if shape[-1:] == (3,):
                kind, shape = "V", shape[:-1]
            lines.append(f"  {kind} {field}{''.join(f'[{length}]' for length in shape)};")
        lines.append("};")
    return "\n".join(lines)
