"""The product, installed outside the checkout."""

import json
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from tests.product.running import Running, run
from tests.vision.film import render_photo

ROOT = Path(__file__).parents[2]


def check(*command, **options):
    subprocess.run(command, check=True, capture_output=True, **options)


def wheel(folder):
    check(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)  # by way of the sdist
    return next(folder.glob("*.whl"))


def git_url(folder):
    for name in ("firmware", "vision", "web"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "All"],
    ):
        check("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_demo_and_read_work_once_installed(tmp_path, source):
    (origin := tmp_path / "origin").mkdir()
    target = tmp_path / "installed"
    check(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        target,
        source(origin),
    )
    # -S leaves out the editable install, so only the libraries come from this environment.
    paths = [str(target), *site.getsitepackages()]
    program = str(target / "bin/coinbowl")
    script = f"import runpy, sys; sys.path += {paths}; runpy.run_path({program!r}, run_name='__main__')"
    installed = sys.executable, "-S", "-c", script
    render_photo(tmp_path / "coin.png", "heads", 1)
    read = run(*installed[1:], "read", "coin.png", "--json", program=installed[0], cwd=tmp_path)
    assert [coin["face"] for coin in json.loads(read.stdout)["coins"]] == ["unsure"]
    with Running("demo", "--no-browser", program=installed, cwd=tmp_path) as demo:
        assert "Wren" in demo.ask("GET", "/")[1]
        assert demo.ask("GET", "/static/main.js")[0] == 200
