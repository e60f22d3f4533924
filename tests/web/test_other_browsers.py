"""The first evening, in Firefox and in WebKit."""

import pytest

from tests.other_browsers import firefox, until, webkit


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_the_first_evening(sit, host, tmp_path, launch):
    table = sit()
    hosted = host(table)
    (profile := tmp_path / "profile").mkdir()
    with launch(profile) as wren:
        wren.open(f"http://127.0.0.1:{hosted.port}/?key={hosted.key('player')}")
        wren.tap("Just the coins")
        wren.type("name", "Wren")
        wren.type("arrows", "12")
        wren.tap("Add")
        wren.tap("Next: a test flip")
        wren.tap("Heads")
        wren.tap("Done")
        wren.tap("Shoot")
        wren.shows("Wren, flip a coin.")
        table.land("T")
        wren.tap("It was heads")
        wren.tap("Recover arrows")
        wren.shows("Put 1 back in the bowl.")
        assert table.coins() == (12, 0, 0, 0)
        wren.open(f"http://127.0.0.1:{hosted.port}/recap")
        until(
            lambda: wren.run("return document.getElementById('recap-save').href.startsWith('data:image/png')")
        )
