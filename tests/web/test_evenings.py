"""Evenings at the table, in real Chromium."""

from playwright.sync_api import expect

from coinbowl.rules.house import HouseRules
from coinbowl_vision import Floor

NASTY = "<b>Zoë</b> =1+1"


def bowl(phone, archer=0):
    return phone(f'#archer-{archer} [data-count="bowl"]')


def test_the_first_evening(sit, phone):
    table = sit()
    wren, other = phone(table), phone(table)
    assert "key" not in wren.page.url
    assert wren.page.evaluate("isSecureContext") is False
    wren.tap("Just the coins")
    wren.fill("#first-characters", name="Wren", arrows=12)
    wren.tap("Add")
    expect(wren('#first-characters [name="name"]')).to_have_value("")
    wren.fill("#first-characters", name="Moss", arrows=250)
    wren.tap("Start playing", sends=False)
    assert wren('#first-characters [name="arrows"]').evaluate("field => field === document.activeElement")
    wren.fill("#first-characters", arrows="")  # and never tap Add
    wren.tap("Next: a test flip")
    expect(wren("#chore")).to_be_visible()
    expect(wren("main")).to_contain_text("Also in the party: Moss.")
    table.land("?")
    wren.tap("Heads")
    wren.tap("Done")
    wren.tap("Start playing")
    expect(other("#welcome")).to_have_count(0)
    expect(bowl(wren)).to_have_text("12")
    wren.tap("Shoot")
    table.land("T", kind="Table coin")
    expect(wren("#announcer")).to_have_text("Tails: Wren’s arrow is lost.")
    wren.tap("It was heads")
    assert table.coins() == (11, 0, 1, 0)
    wren.tap("Undo Wren’s shot was heads")
    expect(wren("#ticker")).to_contain_text("Undone: “Wren’s shot was heads")
    assert wren("#tabs a").all_inner_texts() == ["Table", "More"]


def test_next_week_says_what_to_lay_out_and_blocks_nothing(table, phone):
    table.shoot("HHT")
    table.do("shoot")
    table.restart()
    wren = phone(table)
    expect(wren("#returning")).to_contain_text("Wren 8 coins in the bowl, and 2 kept beside it")
    expect(wren("#returning")).to_contain_text("A combat is still open.")
    wren.tap("Heads")
    assert table.coins() == (8, 0, 3, 1)


def test_two_phones_keep_their_own_archers_and_the_second_answer_is_told(sit, phone):
    table = sit({"Wren": 12, "Bram": 12}, search="check")
    wren, bram = phone(table), phone(table)
    bram.tap("Mine: Bram", sends=False)
    table.do("edit_character", character="Bram", name="Big Bram")
    bram.open()
    bram.tap(bram(".archer.mine .shoot"))
    expect(bram(".for-you")).to_be_visible()
    expect(wren(".for-you")).to_be_hidden()
    expect(bowl(wren, 1)).to_have_text("11")
    bram.tap("Heads")
    wren.tap("Recover arrows")
    bram.caught_up()
    held = []
    bram.page.route("**/api/commands*", lambda route: held.append(route))
    bram.tap("Failed", sends=False)
    wren.tap("Passed")
    bram.caught_up()
    held[0].continue_()
    expect(bram("#toast")).to_contain_text("someone else got there first")
    assert table.coins("Big Bram") == (12, 0, 0, 0)


def test_a_double_tap_is_one_command(table, phone):
    wren = phone(table)
    wren.button("Shoot").evaluate("button => { button.click(); button.click(); }")
    expect(wren.button("Heads")).to_be_visible()  # a tap on a row that has only just come is passed over
    wren.tap("Heads")
    assert table.coins() == (11, 0, 1, 0)


def test_a_live_update_never_wipes_what_is_being_typed(sit, phone):
    table = sit({"Wren": 12, "Bram": 0}, care=True)
    bram = phone(table).open("care")
    bram.tap(bram("#memory-1 summary"), sends=False)
    field = bram('#remember-1 [name="name"]')
    field.press_sequentially("Half a th")
    table.do("find_object", character="Wren", object="comb")
    table.do("shoot")
    bram.caught_up()
    bram.page.keyboard.type("ought")
    expect(field).to_have_value("Half a thought")


def test_a_page_says_that_it_is_cut_off_and_outlives_a_restart(table, phone, host):
    wren = phone(table)
    table.hosted.close()
    expect(wren("#cut-off")).to_be_visible()
    table.restart()
    table.shoot("T")
    host(table, table.hosted.port)
    expect(bowl(wren)).to_have_text("11")
    expect(wren("#cut-off")).to_be_hidden()
    wren.tap("Shoot")
    assert table.coins() == (10, 1, 0, 1)


def test_a_name_stays_text_on_every_page(sit, phone):
    table = sit(load=True, care=True, stalk=True)
    zoe = phone(table)
    zoe.fill("#first-characters", name=NASTY, arrows=3)
    zoe.tap("Add")
    zoe.tap("Shoot")
    zoe.tap("Heads")
    for page in (
        "",
        "characters",
        "chronicle",
        "display",
        "overlay",
        "recap",
        "packs",
        "care",
        "stalk",
        "hunt",
    ):
        assert NASTY in zoe.open(page)("main").text_content()
        expect(zoe("b:text-is('Zoë')")).to_have_count(0)


def test_sheets_rules_notes_and_campaigns_are_edited_on_the_phone(table, phone):
    wren = phone(table).open("rules")
    wren.switch("Perks")
    assert table[HouseRules].perks
    wren.open("characters").unfold("Wren")
    wren.fill("#gain-0", count=3)
    wren.tap("Add", "#gain-0")
    wren.fill("#sheet-0", name="Wren the Bold")
    wren.tap("Save the sheet")
    assert table.coins("Wren the Bold") == (15, 0, 0, 0)
    wren.open("chronicle").fill("#note", text="It rained.")
    wren.tap("Add")
    expect(wren("blockquote")).to_have_text("It rained.")
    wren.open("campaigns").fill("#new-campaign", name="Second")
    wren.tap("Start")
    expect(wren("h1")).to_have_text("Second")


def test_a_changed_key_unseats_a_player_and_keeps_the_gm(table, phone):
    wren, gm = phone(table), phone(table, "gm").open("gm")
    gm.unfold("The table key")
    with gm.page.expect_navigation():
        gm.tap("Change this key", sends=False)
    expect(wren("#watching")).to_be_visible()
    wren.unfold("You are watching")
    wren.fill("#join", key=f" {table.hosted.key('player').capitalize()}")
    wren.tap("Join", sends=False)
    expect(wren.button("Shoot")).to_be_visible()
    expect(gm("#keys")).to_contain_text(table.hosted.key("player"))


def test_the_camera_is_asked_for_pictures_only_while_someone_looks(table, phone):
    looks = []
    table.see(Floor())
    table.do("end_camera_set_up")
    table.service.camera_picture = lambda: looks.append(1)
    wren = phone(table)
    assert looks == []
    with wren.page.expect_request("**/camera.jpg?*"):
        wren.open("camera")
    assert looks


def test_another_site_cannot_act_through_a_players_browser(table, phone):
    wren = phone(table, "gm")
    elsewhere = wren.context.new_page()
    # Another port of the same host is the hardest case: a SameSite cookie does go with its requests.
    elsewhere.route(
        "http://coinbowl.local:1234/", lambda route: route.fulfill(content_type="text/html", body="Hi")
    )
    elsewhere.goto("http://coinbowl.local:1234/")
    tries = """async (table) => {
        const post = { method: "POST", credentials: "include", body: '{"type": "shoot"}' };
        const tries = [{ mode: "no-cors" }, { headers: { "X-Coinbowl": "1" } }];
        await Promise.allSettled(tries.map((how) => fetch(`${table}/api/commands`, { ...post, ...how })));
        return fetch(`${table}/gm`, { credentials: "include" }).then(() => "read", () => "blocked");
    }"""
    assert elsewhere.evaluate(tries, wren.origin) == "blocked"
    assert table.coins() == (12, 0, 0, 0)
