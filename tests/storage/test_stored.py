"""Whatever a release stored must open whole in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from coinbowl.rules.catalogue import kinds_of
from coinbowl.rules.state import Fact
from coinbowl.storage import settings
from coinbowl.views.chronicle import lines
from tests.stored.make import summary

RELEASES = sorted(expected.parent for expected in Path(__file__).parents[1].glob("stored/*/expected.json"))


def cut_to(found, expected):
    """`found`, without the fields that have been added since."""
    if isinstance(expected, dict):
        return {key: cut_to(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [cut_to(one, other) for one, other in zip(found, expected, strict=True)]
    return found


@pytest.fixture
def reopen(sit, tmp_path):
    def open_copy(release):
        shutil.copytree(release / "data", tmp_path / release.name)
        return sit(folder=release.name)

    return open_copy


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_stored_folder_opens_whole_and_plays_on(reopen, release):
    table, expected = reopen(release), json.loads((release / "expected.json").read_text())
    assert cut_to(summary(table), expected) == expected
    assert (settings.load(table.data.settings).mute, table.service.keys["gm"]) == (True, "stored-gm")
    assert all(line.text for line in lines(table.service.history(), "gm"))
    if release.name in ("format-1", "format-2"):  # which did not note who gave a face
        assert not any(line.faces for line in lines(table.service.history(), "gm"))
    table.do("answer", question=expected["waiting"][-1], value=[1, 2])
    assert table.snapshot.version > expected["tally"]["version"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_stored_export_imports_whole(sit, release):
    table, expected = sit(), json.loads((release / "expected.json").read_text())
    table.start()
    with (release / "export.coinbowl").open("rb") as export:
        table.service.import_campaign(export)
    del expected["campaigns"]
    assert cut_to(summary(table), expected) == expected


def test_every_kind_of_fact_is_in_some_stored_folder(reopen):
    steps = [past.step for release in RELEASES for past in reopen(release).service.history()]
    stored = {type(fact) for step in steps for fact in step.record.facts}
    assert set(kinds_of(Fact)) - stored == set(), "play the new facts in tests/stored/make.py, and run it"
