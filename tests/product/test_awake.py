"""Nobody touches the laptop during play. wakepy's own switches stand in for a desktop."""

import pytest

from coinbowl.cli.hosting import MAY_SLEEP
from tests.product.running import serve


@pytest.mark.parametrize(
    ("screen", "desktop", "warned"),
    [
        (True, "WAKEPY_FORCE_FAILURE", True),
        (True, "WAKEPY_FAKE_SUCCESS", False),
        (False, "WAKEPY_FORCE_FAILURE", False),
    ],
)
def test_a_computer_with_a_screen_is_kept_awake_or_its_owner_is_told(
    tmp_path, monkeypatch, screen, desktop, warned
):
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", ":99") if screen else monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv(desktop, "yes")
    with serve(tmp_path) as table:
        assert table.state["characters"] == []
    assert (MAY_SLEEP in table.said, table.process.returncode) == (warned, 0)
