"""Disks that are full, read-only or slow."""

import re
import resource
import shutil
import subprocess
import sys

import pytest

from coinbowl.rules.quiver.combat import Combat
from coinbowl.storage.journal import Journal
from tests.product.running import COINBOWL, GM_KEY, serve

NO_ROOM, ROOM = (0, resource.RLIM_INFINITY), (resource.RLIM_INFINITY, resource.RLIM_INFINITY)


def bowl(table):
    return table.state["characters"][0]["bowl"]


def faults(table):
    """Not the notices, where a start-up backup that met the full disk is told for a while."""
    return " ".join(re.findall(r'class="alert fault"[^>]*>([^<]*)', table.ask("GET", "/")[1]))


def refuses_then_recovers(table, mend):
    before = bowl(table)
    status, answer = table.do("shoot", id=f"shot at {before}")
    assert (status, "full or read-only" in answer["error"], bowl(table)) == (503, True, before)
    assert "full or read-only" in faults(table)
    assert "Wren" in table.ask("GET", "/chronicle")[1]
    mend()
    assert (table.do("shoot", id=f"shot at {before}")[0], bowl(table)) == (200, before - 1)
    assert faults(table) == ""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can change another process's limits.")
@pytest.mark.parametrize("power_cut", [False, True])
def test_a_disk_that_takes_no_more_refuses_the_step_even_from_start_up_and_recovers(tmp_path, power_cut):
    def limit(room):
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, room)

    with serve(tmp_path) as table:
        table.do("add_character", name="Wren", arrows=12)
        limit(NO_ROOM)
        refuses_then_recovers(table, lambda: limit(ROOM))
        table.stop(kill=power_cut)
    with serve(tmp_path, program=["prlimit", "--fsize=0:unlimited", COINBOWL]) as table:
        refuses_then_recovers(table, lambda: limit(ROOM))
    with serve(tmp_path) as table:
        assert bowl(table) == 10


@pytest.mark.soak
@pytest.mark.parametrize("power_cut", [False, True])
def test_a_real_file_system_that_is_full_and_then_read_only(tmp_path, power_cut):
    def mount(*arguments):
        subprocess.run(["mount", *arguments, tmp_path], check=True, capture_output=True)

    try:
        mount("-t", "tmpfs", "-o", "size=2m", "tmpfs")
    except subprocess.CalledProcessError:
        pytest.skip("Mounting a small file system takes root.")
    try:
        with serve(tmp_path) as table:
            table.do("add_character", name="Wren", arrows=12)
            (tmp_path / "ballast").write_bytes(bytes(shutil.disk_usage(tmp_path).free))
            refuses_then_recovers(table, (tmp_path / "ballast").unlink)
            table.stop(kill=power_cut)
        mount("-o", "remount,ro")
        with serve(tmp_path) as table:
            with table.connect() as connection:
                connection.request("GET", "/api/campaign", headers={"Authorization": f"Bearer {GM_KEY}"})
                export = connection.getresponse().read()
            assert table.do("new_campaign", name="Second")[0] == 503
            assert table.ask("POST", "/api/campaign", export)[0] == 503
            refuses_then_recovers(table, lambda: mount("-o", "remount,rw"))
    finally:
        subprocess.run(["umount", tmp_path], check=True)


def test_the_light_says_so_and_the_fault_clears_by_itself(table):
    table.wire().journal.pragma("query_only = ON")
    assert table.press("shoot") == ["fault", "fault"]
    assert table.coins() == (12, 0, 0, 0)
    table.wait(5)
    assert table.fault is None


def test_a_landing_that_cannot_be_saved_is_asked_about(table):
    table.do("shoot")
    table.journal.pragma("query_only = ON")
    table.land("H")
    assert table.question.unsure
    table.flip("H")
    assert table.coins() == (11, 0, 1, 0)


def test_a_commit_that_landed_though_it_was_reported_failed_does_not_come_back(table):
    journal = table.journal
    acknowledged = journal._acknowledged
    journal.append([next(journal.entries())._replace(command_id="ghost")])
    journal._acknowledged = acknowledged
    table.do("shoot", id="ghost")
    live = table.snapshot.state
    table.restart()
    assert (table.snapshot.state, table.coins()) == (live, (11, 1, 0, 0))


def test_with_slow_commits_no_press_or_landing_is_lost_or_reordered(sit, monkeypatch):
    table, append = sit({"Wren": 40}).wire(), Journal.append
    faces = "HTTHHHTHTTHT"

    def slowly(journal, entries):
        table.now += 0.2
        return append(journal, entries)

    monkeypatch.setattr(Journal, "append", slowly)
    with monkeypatch.context() as busy:
        busy.setattr(table, "settle", lambda: None)  # the writer is far behind: everything queues up
        for number, face in enumerate(faces):
            if number % 3 == 0:
                table.land(face)
            table.press("shoot")
            if number % 3 == 1:
                table.land(face)
            elif number % 3 == 2:
                table.press({"H": "heads", "T": "tails"}[face])
            table.wait(1.1)
    table.settle()
    assert "".join(shot.result[0].upper() for shot in table[Combat].shots) == faces
    assert not any(shot.critical for shot in table[Combat].shots)
