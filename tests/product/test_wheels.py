"""The README's command needs no compiler on a common laptop. This asks the package index."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2] / "pyproject.toml"
# What uv calls each, and the tags of the wheels that pip takes there.
LAPTOPS = {
    "x86_64-pc-windows-msvc": ["win_amd64"],
    "aarch64-pc-windows-msvc": ["win_arm64"],
    "x86_64-apple-darwin": ["macosx_12_0_x86_64"],
    "aarch64-apple-darwin": ["macosx_12_0_arm64"],
    "x86_64-manylinux_2_34": [f"manylinux_2_{minor}_x86_64" for minor in range(17, 35)]
    + ["manylinux2014_x86_64"],
}


def run(*command):
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "12.0", "UV_PYTHON_DOWNLOADS": "never"}
    done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr


@pytest.mark.soak
@pytest.mark.parametrize("python", ["3.11", "3.13", "3.15"])
@pytest.mark.parametrize("laptop", LAPTOPS)
def test_each_version_that_pip_would_choose_has_a_wheel(tmp_path, laptop, python):
    """Told to take only wheels, pip would settle for an older version, as it does not for a user.

    So the versions are chosen first, and by uv, since pip reads markers only for the machine that it is on.
    """
    chosen, version = tmp_path / "chosen.txt", f"--python-version={python}"
    run("uv", "pip", "compile", PROJECT, version, f"--python-platform={laptop}", "-o", chosen)
    tags = [f"--platform={tag}" for tag in LAPTOPS[laptop]]
    run("pip", "download", "--only-binary=:all:", "--no-deps", version, *tags, "-r", chosen, "-d", tmp_path)
    for wheel in tmp_path.glob("*.whl"):
        wheel.unlink()
