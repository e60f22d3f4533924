"""Each report in this folder is a test: its replay must agree with the players, and else with the table."""

from pathlib import Path

import pytest

from coinbowl.cli.replay import replayed


@pytest.mark.parametrize("report", sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem)
def test_a_report_is_read_rightly(report):
    clips = list(replayed(report))
    assert clips
    assert [one.words for _, _, differences in clips for one in differences if one.wrong] == []
