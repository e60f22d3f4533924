"""The table's own certificate."""

from datetime import UTC, datetime, timedelta

import pytest

from coinbowl.storage.certificate import ensure_certificate

TODAY = datetime(2027, 3, 6, tzinfo=UTC)


@pytest.mark.parametrize(
    ("age", "kept"), [(0, True), (700, True), (790, False), (20_000, False), (-9, False)]
)
def test_it_is_kept_until_it_is_about_to_expire_or_was_made_by_a_wrong_clock(tmp_path, age, kept):
    ensure_certificate(path := tmp_path / "table.pem", ["localhost"], TODAY - timedelta(days=age))
    first = path.read_bytes()
    ensure_certificate(path, ["localhost"], TODAY)
    assert (path.read_bytes() == first) == kept
