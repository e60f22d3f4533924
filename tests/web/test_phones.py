"""The camera's page and the voice, in Chromium dressed as the phones of `stand_ins.js`."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from coinbowl_web import links

STAND_INS = Path(__file__).with_name("stand_ins.js").read_text()
IPHONE = [
    "Back Triple Camera",
    "Front Camera",
    "Back Dual Wide Camera",
    "Back Camera",
    "Back Ultra Wide Camera",
]
GERMAN_IPHONE = ["Rückseitige Triple-Kamera", "Frontkamera", "Rückseitige Telefotokamera", "Rückkamera"]


@pytest.fixture
def dressed(table, phone):
    def dressed(stand_in, options=None, *, page):
        opened = phone(table)
        opened.context.add_init_script(f"{STAND_INS}; {stand_in}({json.dumps(options) if options else ''})")
        return opened.open(page)

    return dressed


def said(page, sentences):
    page.wait_for_function(f"() => said.length >= {sentences}")
    return page.evaluate("said.map((one) => one.text)")


def sending(camera):
    expect(camera("#sender-status")).to_contain_text("Sending", timeout=30_000)
    return camera.page.evaluate("track.label")


def test_an_android_keeps_its_exposure_and_focus_and_locks_its_colours(dressed):
    camera = dressed("android", page="send")
    camera.page.wait_for_function("() => window.settled")
    assert camera.page.evaluate("sensor") == {"iso": 800, "metres": 0.2, "coloursLocked": True}
    assert sending(camera) == "camera2 0, facing back"


@pytest.mark.parametrize("labels", [IPHONE, GERMAN_IPHONE])
def test_an_iphone_uses_its_one_plain_lens_until_another_is_chosen(dressed, labels):
    camera = dressed("iphone", labels, page="send")
    assert sending(camera) == labels[3]
    camera("#sender-device").select_option(labels[1])
    assert sending(camera.open("send")) == labels[1]


def test_an_iphone_asks_for_the_tap_that_keeps_it_awake(dressed):
    camera = dressed("iphone", IPHONE, page="send")
    camera.tap("keep this screen awake", sends=False)
    expect(camera("#stay-awake")).to_be_hidden()
    assert (camera.page.evaluate("awake"), camera("#may-sleep").is_hidden()) == (True, True)


def test_the_sending_page_leaves_the_mount_as_it_was_said(table, dressed):
    table.do("set_device", camera="none", mount="below")
    sending(dressed("android", page="send"))
    assert (table.snapshot.settings.camera, table.snapshot.settings.mount) == ("browser", "below")


def test_an_iphone_speaks_from_the_first_tap_and_past_its_silent_switch(table, dressed):
    speaker = dressed("speech", {"locked": True}, page="display")
    speaker.tap("Words", sends=False)
    assert said(speaker.page, 1) == ["I will call the shots."]
    assert speaker.page.evaluate("navigator.audioSession.type") == "playback"
    speaker.open("display").tap("Tap to let this device speak", sends=False)
    table.shoot("H")
    assert "kept" in said(speaker.page, 1)[0]


def test_a_plain_english_voice_on_the_device_is_chosen(dressed):
    voices = [
        {"name": name, "lang": language, "localService": local, "default": name == "Anna"}
        for name, language, local in [
            ("Anna", "de-DE", True),
            ("Google US English", "en-US", False),
            ("Bad News", "en-US", True),
            ("Daniel", "en-GB", True),
        ]
    ]
    speaker = dressed("speech", {"voices": voices}, page="display")
    speaker.tap("Words", sends=False)
    said(speaker.page, 1)
    assert speaker.page.evaluate("[said[0].voice?.name, said[0].lang]") == ["Daniel", "en-GB"]


def test_speech_that_fails_is_told(dressed):
    speaker = dressed("speech", {"broken": True}, page="display")
    speaker.tap("Words", sends=False)
    expect(speaker("#toast")).to_contain_text("cannot speak")


def test_of_two_tabs_one_speaks_and_the_other_takes_over_when_it_closes(table, dressed):
    first = dressed("speech", page="display")
    first.tap("Words", sends=False)
    said(first.page, 1)
    first_id = first.page.evaluate("localStorage.speaker")
    second = first.context.new_page()
    second.goto(f"{first.origin}/display")
    second.get_by_role("button", name="Words").click()
    said(second, 1)
    table.shoot("H")
    assert "kept" in said(second, 2)[1]
    first.caught_up()
    assert len(said(first.page, 1)) == 1
    second.goto("about:blank")
    first.page.wait_for_function("(id) => localStorage.speaker == id", arg=first_id)
    table.shoot("T")
    assert "lost" in said(first.page, 2)[1]


def test_a_phone_that_cannot_connect_is_offered_each_address(table, host, phone, monkeypatch):
    coded, code = [], links.code
    monkeypatch.setattr(links, "code", lambda link: coded.append(link) or code(link))
    table.hosted = host(table, https=True, addresses=lambda: ["192.168.1.20", "10.0.0.7"])
    laptop = phone(table).open("camera")
    laptop.unfold("The phone cannot connect?", "10.0.0.7")
    expect(laptop("#cannot-connect")).to_contain_text("Guest Wi-Fi")
    expect(laptop("#cannot-connect")).to_contain_text("firewall")
    assert laptop("#address-2 img").evaluate("picture => picture.decode().then(() => picture.naturalWidth)")
    assert f"https://10.0.0.7:{table.hosted.https_port}/?key={table.hosted.key('player')}&then=send" in coded


def test_the_players_code_has_the_same_help(table, host, phone):
    table.hosted = host(table, addresses=lambda: ["192.168.1.20", "10.0.0.7"])
    gm = phone(table, "gm").open("gm")
    gm.unfold("The table key", "The phone cannot connect?")
    expect(gm("#cannot-connect")).to_contain_text("192.168.1.20, 10.0.0.7.")
    expect(gm("#cannot-connect img")).to_have_count(0)


def test_a_phone_whose_picture_is_black_is_told_so_and_so_is_the_first_screen(sit, phone):
    table = sit(quiver=True, perks=True)
    table.do("set_device", camera="browser")
    camera, laptop = phone(table), phone(table, "gm")
    camera.context.add_init_script(f"{STAND_INS}; cameras(['Back Camera'])")
    sending(camera.open("send"))
    for screen in (camera("#sender"), laptop("#find-a-camera")):
        expect(screen).to_contain_text("picture is black", timeout=30_000)
