import pytest

from coinbowl.runtime import cameras
from coinbowl.storage import settings


@pytest.mark.parametrize(("on_a_pi", "next_time"), [(True, "auto"), (False, "none")])
def test_playing_with_none_does_not_turn_a_pis_camera_off_for_good(table, monkeypatch, on_a_pi, next_time):
    monkeypatch.setattr(cameras, "on_a_pi", lambda: on_a_pi)
    table.service.attach_camera(lambda: None, "auto")
    table.do("play_without_camera")
    assert (table.snapshot.camera, settings.load(table.data.settings).camera) == (None, next_time)
