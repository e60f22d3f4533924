import fcntl
import functools
import shutil
import subprocess
from pathlib import Path

import pytest
import trimesh

SCAD = Path(__file__).parents[2] / "hardware/stand/stand.scad"
SAME_FOR_EVERY_CAMERA = {"box", "lid", "bowl", "tray", "pi", "breadboard", "buttons", "light"}


@pytest.fixture(scope="session")
def render(tmp_path_factory, worker_id):
    """`render(part, camera)` is the part's mesh, where it stands in the assembled build."""
    if not shutil.which("openscad"):
        pytest.skip("The stand is rendered by openscad, which is not installed.")
    folder = tmp_path_factory.getbasetemp()
    folder = folder if worker_id == "master" else folder.parent  # xdist's workers share their renders

    @functools.cache
    def render(part, camera):
        camera = "wide" if part in SAME_FOR_EVERY_CAMERA else camera
        path = folder / f"{part}-{camera}.stl"
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                choices = ["-D", f'part="{part}"', "-D", f'camera="{camera}"']
                subprocess.run(["openscad", "--hardwarnings", *choices, "-o", path, SCAD], check=True)
        return trimesh.load_mesh(path)

    return render
