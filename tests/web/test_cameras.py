"""Frames through the API, changing the camera, and outlining the dish."""

import json

import numpy as np
import pytest

from coinbowl.storage import settings
from coinbowl.views.camera import advice
from coinbowl_vision import Die, Floor, Lookout
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import jpeg

FRAME = jpeg(np.full((240, 320, 3), 90, np.uint8))
CORNERS = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]]


def test_frames_take_the_key_a_time_a_picture_and_the_browser_camera(table, client):
    def post(query="time=1", body=FRAME, role="player"):
        return client(table, role).post(f"/api/frames?{query}", data=body).status_code

    assert post() == 409
    table.do("set_device", camera="browser")
    assert [post(), post(role="guest"), post(body=b"no"), post(""), post("time=nan")] == [
        204,
        401,
        400,
        400,
        400,
    ]
    assert [post(body=bytes(1_000_001)), post("time=2&sender=other")] == [413, 409]
    assert post("time=2&sender=other&take_over") == 204
    table.settle()
    assert table.notice == "Another device has taken over as the camera."
    assert not [
        file for file in table.data.path.rglob("*") if file.is_file() and FRAME[-200:] in file.read_bytes()
    ]


def test_a_phone_chooses_only_from_the_list_and_the_choice_is_kept(table, client):
    for camera, status in [("/etc/passwd", 400), ("http://127.0.0.1/", 400), ("browser", 200), ("none", 200)]:
        assert (
            client(table).post("/api/commands", json={"type": "set_device", "camera": camera}).status_code
            == status
        )
    assert (table.snapshot.camera, settings.load(table.data.settings).camera) == (None, "none")


def test_a_drawn_dish_is_kept_for_its_picture_and_set_aside_when_the_camera_is_turned(table):
    def watch(size):
        table.see(Floor(size=size))
        return table.snapshot.camera.drawn

    table.do("set_device", camera="browser")
    watch((960, 720))
    table.refuses("folds over itself", "outline_dish", corners=[CORNERS[n] for n in (0, 2, 1, 3)])
    table.do("outline_dish", corners=CORNERS)
    table.restart()
    table.do("set_device", camera="browser")
    assert watch((960, 720))
    assert (watch((720, 960)), table.service.lookout.outline) == (False, None)
    assert "has been turned" in table.notice
    watch((360, 480))
    assert "another size" in table.notice


@pytest.mark.parametrize("count", [3, 6, 16])
def test_a_dish_may_be_drawn_with_as_many_corners_as_it_needs(table, count):
    corners = Outline(tuple(map(tuple, CORNERS))).with_corners(count).corners
    table.do("set_device", camera="browser")
    table.see(Floor(size=(960, 720)))
    table.refuses("four corners", "outline_dish", corners=corners, round=True)
    table.do("outline_dish", corners=corners)
    table.restart()
    table.do("set_device", camera="browser")
    table.see(Floor(size=(960, 720)))
    assert table.service.lookout.outline == Outline(corners)


def test_an_outline_that_crosses_itself_like_a_star_is_refused(table):
    corners = Outline(tuple(map(tuple, CORNERS))).with_corners(5).corners
    table.do("set_device", camera="browser")
    table.see(Floor(size=(960, 720)))
    table.refuses("folds over itself", "outline_dish", corners=[corners[n] for n in (0, 2, 4, 1, 3)])


def test_an_outline_that_the_last_release_stored_still_holds(table):
    table.data.remembered.write_text(
        json.dumps({"outline": {"corners": CORNERS, "round": True}, "outlined": "browser (960, 720)"})
    )
    table.restart()
    table.do("set_device", camera="browser")
    table.see(Floor(size=(960, 720)))
    assert table.service.lookout.outline == Outline(tuple(map(tuple, CORNERS)), round=True)


@pytest.mark.parametrize(
    ("camera", "mount", "words"),
    [("browser", "above", "Refocus"), ("pi", "below", "under the dish"), ("usb:0", "above", "lamp")],
)
def test_advice_fits_the_camera_and_its_mount(table, camera, mount, words):
    table.do("set_device", camera=camera, mount=mount)
    table.see(Floor(advice="Too dark.", complaint="dark"))
    assert words in advice(table.snapshot)


@pytest.mark.parametrize(("complaint", "praised"), [(None, True), ("dark", False)])
def test_the_camera_page_counts_dice_and_praises_no_picture_beside_a_warning(
    table, client, monkeypatch, complaint, praised
):
    monkeypatch.setattr(Lookout, "switch", lambda self, opener: None)  # only the test gives floors
    table.service.attach_camera(lambda: None)
    table.do("set_device", mount="above")
    dice = tuple(Die(x, 50, 40, 3, b"") for x in (50, 150))
    table.see(Floor(dice=dice, advice=complaint and "Too dark.", complaint=complaint))
    page = client(table).get("/camera").text
    assert "It sees 0 coins and 2 dice." in page
    assert ("The picture is good." in page) == praised
