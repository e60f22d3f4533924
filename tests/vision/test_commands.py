"""`coinbowl teach`, `read`, `watch` and `coins`, as a user types them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from coinbowl.cli import main
from coinbowl.storage.folder import DataFolder
from coinbowl_vision.coins.disc import FACES
from tests.vision.film import render_photo, render_video


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for face in FACES:
        (folder / face).mkdir()
        for seed in range(2):
            render_photo(folder / face / f"{seed}.jpg", face, seed)
        render_photo(folder / f"{face}.png", face, 9)
    Image.new("RGB", (200, 200), "grey").save(folder / "table.jpg")
    (folder / "notes.jpg").write_text("not a photo")
    render_video(folder / "flips.mp4", ["heads", "tails"], first=1, gap=0.6, seed=3)
    return folder


@pytest.fixture
def coinbowl(files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "files"))
    monkeypatch.setenv("COINBOWL_DATA", str(tmp_path / "data"))

    def run(line, status=0):
        result = CliRunner().invoke(main, line, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


TEACH = "teach Stag --heads heads --tails tails"


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_read_names_the_face_seen(coinbowl):
    assert "2 of heads, 2 of tails" in coinbowl(TEACH).stdout
    heads, tails, table = rows(coinbowl("read heads.png tails.png table.jpg --json"))
    assert heads["coins"][0].keys() == {"x", "y", "radius", "coin", "face", "confidence"}
    assert [(coin["coin"], coin["face"]) for coin in heads["coins"] + tails["coins"]] == [
        ("Stag", "heads"),
        ("Stag", "tails"),
    ]
    assert table == {"image": "table.jpg", "coins": []}
    assert coinbowl("read tails.png").stdout.startswith("tails.png: tails (Stag) at ")


def test_with_nothing_taught_all_is_unsure(coinbowl):
    result = coinbowl("read heads.png --json")
    assert rows(result)[0]["coins"][0]["face"] == "unsure"
    assert "No coin is taught" in result.stderr
    assert [row["result"] for row in rows(coinbowl("watch flips.mp4 --json --mount below"))] == [
        "unsure",
        "unsure",
    ]


def test_one_bad_file_is_reported_and_the_rest_are_read(coinbowl):
    result = coinbowl("read notes.jpg gone.jpg heads.png --json", status=1)
    assert [len(row["coins"]) for row in rows(result)] == [0, 0, 1]
    assert ["notes.jpg" in result.stderr, "gone.jpg" in result.stderr] == [True, True]


def test_read_takes_a_folder(coinbowl):
    assert [row["image"] for row in rows(coinbowl("read heads --json"))] == ["heads/0.jpg", "heads/1.jpg"]


def test_annotate_draws_each_photo_and_overwrites_none(coinbowl):
    coinbowl("read heads/0.jpg tails/0.jpg --annotate seen")
    assert sorted(path.name for path in Path("seen").iterdir()) == ["0-seen-2.jpg", "0-seen.jpg"]


def test_heads_seen_from_below_is_tails(coinbowl):
    coinbowl(TEACH)
    below, above = (
        rows(coinbowl(f"watch flips.mp4 --json {mount}")) for mount in ("--mount below", "--mount above")
    )
    assert [row["result"] for row in below] == ["heads", "tails"]
    assert [row["result"] for row in above] == ["tails", "heads"]
    assert [row["time"] for row in below] == pytest.approx([1.07, 1.67], abs=0.08)
    assert {"time", "x", "y", "coin", "result"} <= below[0].keys()


def test_teach_passes_over_a_bad_photo_in_a_folder(coinbowl):
    shutil.copy("notes.jpg", "heads"), shutil.copy("table.jpg", "heads")
    result = coinbowl(TEACH)
    assert "2 of heads" in result.stdout
    assert result.stderr.count("Skipped") == 2


def test_teach_takes_each_photo_that_is_named_and_any_letter_case(coinbowl):
    coinbowl("teach Stag --heads heads/0.jpg --heads heads/1.jpg --tails tails.png")
    coinbowl("teach stag --heads heads.png --tails tails")
    assert rows(coinbowl("coins --json list")) == [{"name": "Stag", "heads": 3, "tails": 3, "alike": False}]
    assert "as their folder" in coinbowl("teach Stag --heads heads/0.jpg heads/1.jpg --tails tails", 2).stderr


def test_teach_says_which_of_several_coins_it_took(coinbowl):
    both = Image.new("RGB", (640, 320))
    both.paste(Image.open("heads.png").resize((320, 320)))
    both.paste(Image.open("tails.png").resize((260, 260)), (340, 30))
    both.save("both.png")
    assert "both.png shows 2 coins" in coinbowl("teach Stag --heads both.png --tails tails").stderr


def test_watch_takes_the_tables_mount_unless_a_flag_gives_another(coinbowl):
    coinbowl(TEACH)
    Path(os.environ["COINBOWL_DATA"], "settings.txt").write_text("mount = above")
    tables, above, below = (
        [row["result"] for row in rows(coinbowl(f"watch flips.mp4 --json {flag}"))]
        for flag in ("", "--mount above", "--mount below")
    )
    assert tables == above != below


def test_watch_says_why_it_has_nothing_to_report(coinbowl):
    film = cv2.VideoWriter("dark.mp4", cv2.VideoWriter.fourcc(*"mp4v"), 10, (160, 160))
    for _ in range(11):
        film.write(np.zeros((160, 160, 3), np.uint8))
    film.release()
    dark, photo = (
        coinbowl("watch dark.mp4 --json --mount below"),
        coinbowl("watch table.jpg --json --mount below"),
    )
    assert (dark.stdout, photo.stdout) == ("", "")
    assert dark.stderr.count("picture is black") == 1
    assert "in 1.0 s of video: 0" in dark.stderr
    assert "coinbowl read" in photo.stderr


def test_teach_warns_when_the_faces_look_alike(coinbowl):
    assert "look alike" in coinbowl("teach Trick --heads heads --tails heads.png").stderr
    assert "faces look alike" in coinbowl("coins").stdout


def test_teach_names_a_poor_photo_and_no_other(coinbowl):
    cv2.imwrite("heads/soft.png", cv2.GaussianBlur(cv2.imread("heads.png"), (0, 0), 2.6))
    [sentence] = coinbowl(TEACH).stderr.splitlines()
    assert sentence.startswith("heads/soft.png: A picture of the coin is blurred")


def test_coins_lists_renames_and_forgets(coinbowl):
    coinbowl(TEACH)
    coinbowl("coins rename Stag [bold]Hart")
    assert "[bold]Hart" in coinbowl("coins list").stdout
    assert rows(coinbowl("coins --json")) == [{"name": "[bold]Hart", "heads": 2, "tails": 2, "alike": False}]
    coinbowl("coins forget [bold]Hart")
    assert "No coins yet" in coinbowl("coins").stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("teach Stag --heads heads --tails table.jpg", "No coin was found in table.jpg"),
        ("teach Stag --heads heads --tails gone", "Cannot read gone"),
        ("teach ' ' --heads heads --tails tails", "name needs"),
        ("watch flips.mp4", "add --mount above or --mount below"),
        ("watch gone.mp4", "Cannot read gone.mp4"),
        ("watch notes.jpg", "not a video"),
        ("coins forget Stag", "No coin is called"),
    ],
)
def test_a_mistake_gets_one_sentence_and_teaches_nothing(coinbowl, line, words):
    [sentence] = coinbowl(line, status=1).stderr.splitlines()
    assert words in sentence
    assert rows(coinbowl("coins --json")) == []


def test_the_video_libraries_add_no_words_of_their_own(coinbowl):
    Path("half.mp4").write_bytes(Path("flips.mp4").read_bytes()[:9000])
    # They write past Python's streams, and FFmpeg takes its log level only once in a process.
    command = [sys.executable, "-c", "from coinbowl.cli import main; main()", "watch", "half.mp4"]
    [sentence] = subprocess.run(command, capture_output=True, text=True, check=False).stderr.splitlines()
    assert "not a video" in sentence


def test_beside_a_running_table_it_reads_but_does_not_teach(coinbowl, tmp_path):
    with DataFolder(tmp_path / "data").lock():
        assert "Another coinbowl" in coinbowl(TEACH, status=1).stderr
        assert "unsure" in coinbowl("read heads.png").stdout


def test_damaged_coins_are_named_and_reading_goes_on(coinbowl, tmp_path):
    coinbowl(TEACH)
    (tmp_path / "data/coins/purse.sqlite").write_text("rubbish" * 99)
    result = coinbowl("read heads.png")
    assert "damaged" in result.stderr
    assert "unsure" in result.stdout
