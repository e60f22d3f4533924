"""A misreading is understood and mended from the phone, and its report replays anywhere."""

import io
import json
import zipfile
from dataclasses import replace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from coinbowl.cli import main
from coinbowl.cli.replay import replayed
from coinbowl.runtime.labels import label
from coinbowl_vision.pictures import circles
from coinbowl_vision.virtual.mint import demo_coin
from tests.filmed import Filmed
from tests.sitting import die_picture, disc_showing
from tests.vision.mint import teach
from tests.vision.stage import FELT, Table

HEADS, TAILS = demo_coin().values()


@pytest.fixture
def filmed(sit):
    table = sit(settings={"mount": "above"})
    table.do("add_character", name="Secret Wren", arrows=12)
    teach(table.service.purse, "Stag", demo_coin())
    table.do("claim_coin", character="Secret Wren", coin="Stag")
    camera = Filmed(table, Table(3, circles([0.42], 48)[0], radius=0.08))
    yield camera
    camera.stop()


def test_a_report_saved_after_a_correction_replays_as_the_table_saw_it(filmed, phone, tmp_path, monkeypatch):
    table = filmed.table
    filmed.stage.toss(HEADS, 2, -0.15), filmed.stage.toss(TAILS, 5.5, 0.15)
    filmed.run(7)
    first, second = table.snapshot.verdicts
    gm = phone(table, "gm").open("throws")
    gm(f"#landing-{first.id} summary").click()
    gm.tap("It was tails", f"#landing-{first.id}")
    gm.page.get_by_role("link", name="Save a report").click()
    gm.page.get_by_text("A player said tails").wait_for()
    gm.page.wait_for_function("() => [...document.images].every(one => one.naturalWidth)")
    assert gm(".contact-sheet").count() == 2
    with gm.page.expect_download() as saved:
        gm.tap("Save the report", sends=False)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    saved.value.save_as(report := elsewhere / "report.zip")
    monkeypatch.setenv("COINBOWL_DATA", str(elsewhere / "data"))
    done = CliRunner().invoke(main, ["replay", str(report), "--json"])
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["coin"], line["result"]) for line in lines] == [("Stag", "heads"), ("Stag", "tails")]
    assert lines[1]["x"] == pytest.approx(second.coin.landing.coin.x, abs=2)
    assert "A player said tails, and the replay reads heads." in done.stderr
    assert "Differences: 1." in done.stderr
    assert list(elsewhere.iterdir()) == [report]


def test_a_report_is_the_gms_holds_no_secret_and_only_the_clips_that_were_chosen(filmed, client):
    table = filmed.table
    filmed.stage.toss(HEADS, 2, 0)
    filmed.run(3)
    [newest, *_] = table.service.bench.reports.clips()
    for path in ("/api/report", "/report", f"/pictures/clip/{newest.number}.jpg"):
        assert [client(table, role).get(path).status_code for role in ("player", "gm")] == [403, 200]
    gm = client(table, "gm")
    whole, bare = (
        zipfile.ZipFile(io.BytesIO(gm.get(f"/api/report{query}").data)) for query in ("", "?clip=")
    )
    summary = json.loads(whole.read("report.json"))
    assert (summary["table"]["mount"], summary["clips"][-1]["seen"][0]["face"]) == ("above", "heads")
    assert "OpenCV" in str(summary["table"]["findings"])
    assert json.loads(bare.read("report.json"))["clips"] == []
    everything = b"".join(map(whole.read, whole.namelist()))
    keys, campaign = table.service.keys, table.snapshot.campaign
    for secret in (keys["gm"], keys["table"], campaign.id, "Secret Wren", str(table.data.path)):
        assert secret.encode() not in everything
    assert gm.get("/api/report?clip=0").status_code == 409


def test_a_dull_coin_is_understood_and_counted_from_the_phone(filmed, phone):
    stage, table = filmed.stage, filmed.table
    stage.toss(replace(HEADS, colour=HEADS.colour * 0 + np.array(FELT) / 255 * 1.25), 1, 0.1)
    stage.lens = lambda frame, time: cv2.GaussianBlur(frame, (0, 0), 3.2)
    filmed.run(3)
    wren = phone(table).open("throws")
    expect(wren("#alerts")).to_contain_text("take it out, or try more light")
    wren.unfold("could not make out")
    wren.tap("heads", ".landing")
    assert table.coins("Secret Wren") == (11, 0, 1, 0)


def test_a_lamps_glare_is_named_on_the_phone_and_moving_the_lamp_cures_it(filmed, phone):
    stage, table = filmed.stage, filmed.table
    stage.lens = lambda frame, time: cv2.convertScaleAbs(frame, alpha=6) if time < 5 else frame
    stage.pick_up(stage.toss(HEADS, 1, 0.1), 4)
    stage.toss(TAILS, 8, -0.1)
    filmed.run(3.5)
    wren = phone(table).open("throws")
    expect(wren("#alerts")).to_contain_text("move the lamp")
    wren.unfold("could not make out")
    wren.tap("heads", ".landing")
    filmed.run(7)
    expect(wren("#alerts")).not_to_contain_text("lamp")
    assert (table.coins("Secret Wren"), table.question) == ((10, 0, 1, 1), None)


def test_the_live_picture_calls_no_coin_unsure_while_it_is_tipped_in(table):
    table.land("?")
    [coin] = table.floor.coins
    assert label(table.snapshot, coin) == "unsure"
    table.do("tip_coins", character="Wren")
    assert label(table.snapshot, coin) == "counted"


def test_a_wrong_press_is_marked_on_the_coins_page_and_mended_with_a_tap(table, phone):
    purse = table.service.purse
    teach(purse, "Stag", demo_coin(), looks=2)
    purse.teach(disc_showing("heads", 7), "tails", kind="Stag", origin="play")
    purse.bag.teach(die_picture(1), "d20", 17)
    table.wait(1)
    player = phone(table).open("coins")
    assert "most likely by a wrong press" in player("#coin-Stag").inner_text()
    assert "An answer in play" in player(".look.odd").inner_text()
    player.tap("It is heads", ".look.odd")
    player(".look.odd").wait_for(state="detached")
    assert [(kind.heads, kind.tails) for kind in purse.kinds()] == [(3, 2)]
    player.unfold("Its looks", "d20")
    player.tap("Swap heads and tails")
    player.tap("Delete", "#learnt-dice")
    player("#learnt-dice").wait_for(state="detached")
    player.choose("Move it to", "A new kind", "#looks-Stag")
    player.page.get_by_role("heading", name="Table coin").wait_for()
    assert [(kind.heads, kind.tails) for kind in purse.kinds()] == [(2, 2), (0, 1)]


def test_a_slip_on_the_coins_page_is_put_back_from_where_undo_was(table, phone):
    teach(table.service.purse, "<b>Stag", demo_coin(), looks=3)
    table.shoot("H")
    player = phone(table).open("coins")
    player.unfold("Its looks")
    player.tap("Delete")
    expect(player("#last-change")).to_contain_text("Deleted a look of “<b>Stag”.")
    expect(player.button("Put it back")).to_be_in_viewport()
    expect(player("#said")).to_be_hidden()
    player.tap("Put it back")
    expect(player("#said")).to_be_visible()
    assert (len(table.snapshot.looks), table.coins()) == (6, (11, 0, 1, 0))


def test_an_answer_that_contradicts_what_is_known_brings_its_question_into_view(sit, phone):
    table = sit({"Wren": 12}, settings={"mount": "above"}).claim(Wren="Penny")
    for _ in range(10):
        table.land("H")
        table.wait(5)
    player, oldest = phone(table).open("throws"), f"#landing-{table.snapshot.verdicts[0].id}"
    player(f"{oldest} summary").click()
    player.tap("It was tails", oldest)
    expect(player("#quarrel h2")).to_be_in_viewport()


def test_what_a_player_said_of_a_nudge_is_not_held_against_the_next_flip_there(filmed, tmp_path):
    stage, table = filmed.stage, filmed.table
    coin = stage.toss(HEADS, 1, -0.1)
    stage.nudge(coin, 4, 0.15), stage.pick_up(coin, 5.8), stage.toss(TAILS, 7.2, 0.05)
    filmed.run(9)
    _, nudge, flip = table.snapshot.verdicts
    assert (nudge.outcome, flip.result) == ("passed", "tails")
    table.do("mend_landing", landing=nudge.id, was="nothing")
    (report := tmp_path / "report.zip").write_bytes(table.service.bench.report())
    [(clip, _, differences)] = replayed(report)
    assert (len(clip.seen), differences) == (2, [])


def test_no_shot_contradicts_no_reading_and_no_throw_does(filmed, tmp_path):
    table, report = filmed.table, tmp_path / "report.zip"
    filmed.stage.toss(HEADS, 1, -0.1)
    filmed.run(2.5)

    def say_nothing():
        table.do("mend_landing", landing=table.snapshot.verdicts[0].id, was="nothing")
        report.write_bytes(table.service.bench.report())
        [(clip, _, differences)] = replayed(report)
        return [said.result for _, said in clip.said], [one.words for one in differences]

    assert say_nothing() == (["no shot"], [])
    assert say_nothing() == (["nothing"], ["A player said no throw, and the replay reads heads."])


def test_the_reports_page_tells_a_handful_in_few_words(filmed):
    for place in (-0.2, 0.2):
        filmed.stage.toss(HEADS, 1, place)
    filmed.run(2.5)
    assert filmed.table.service.bench.reports.clips()[0].seen == ("heads (2 times)",)
