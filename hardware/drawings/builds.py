"""Pictures of the two builds, from OpenSCAD."""

import subprocess
from pathlib import Path

from PIL import Image

SCAD = Path(__file__).parents[1] / "shapes/pictures.scad"
SIZES = {"stand-whole": (820, 560), "stand-apart": (700, 860), "stand-cut": (860, 520), "arm": (820, 640)}


def render(picture: str, target: Path) -> None:
    width, height = SIZES[picture]
    # OpenSCAD does not smooth its edges, so it draws at twice the size. With no display it draws nothing.
    options = [f"--imgsize={2 * width},{2 * height}", "--colorscheme=Nature", "--projection=ortho", "--quiet"]
    command = [
        "xvfb-run",
        "-a",
        "openscad",
        *options,
        "-D",
        f'picture="{picture}"',
        "-o",
        str(target),
        str(SCAD),
    ]
    subprocess.run(command, check=True)
    with Image.open(target) as large:
        small = large.convert("RGB").reduce(2)
    small.quantize().save(target, optimize=True)
