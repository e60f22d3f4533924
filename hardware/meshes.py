"""The parts as meshes, from OpenSCAD, for the tests and the trials."""

import hashlib
import subprocess
from functools import cache
from pathlib import Path

import trimesh
from filelock import FileLock

SHAPES = Path(__file__).parent / "shapes"
CACHE = Path(__file__).parents[1] / "build/meshes"


@cache
def mesh(part: str, *, assembled: bool = True, **sizes: str) -> trimesh.Trimesh:
    """`sizes` are those of sizes.scad, such as `camera="3"`. A render is kept until a shape changes."""
    sources = b"".join(path.read_bytes() for path in sorted(SHAPES.glob("*.scad")))
    folder = CACHE / hashlib.sha256(sources).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{'-'.join([part, str(assembled), *map('='.join, sorted(sizes.items()))])}.stl"
    choices = [f'-D{name}="{value}"' for name, value in {"part": part, **sizes}.items()]
    with FileLock(path.with_suffix(".lock")):  # the tests' workers share their renders
        if not path.exists():
            draft = path.with_suffix(".new.stl")
            command = ["openscad", "--hardwarnings", "--quiet", f"-Dassembled={str(assembled).lower()}"]
            subprocess.run([*command, *choices, "-o", draft, SHAPES / "export.scad"], check=True)
            draft.replace(path)
    return trimesh.load_mesh(path)
