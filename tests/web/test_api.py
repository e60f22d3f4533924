import csv
import io
import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema

from coinbowl.runtime import commands
from tests import showcase
from tests.rules.invariants import check_state

NASTY = "<b>Zoë</b> =1+1"
# The table keeps its state from one example to the next, so shrinking would mean nothing.
QUICK = settings(
    derandomize=True, phases=[Phase.generate], deadline=None, suppress_health_check=list(HealthCheck)
)


def post(client, kind, /, **fields):
    return client.post("/api/commands", json={"type": kind, **fields})


def test_the_first_commands(sit, client):
    wren = client(sit())
    post(wren, "add_character", name="Wren", arrows=12)
    shot = post(wren, "shoot", character="Wren", id="once")
    assert post(wren, "shoot", character="Wren", id="once").json == shot.json == wren.get("/api/state").json
    coins = {"bowl": 11, "in_flight": 1, "kept": 0, "lost": 0}
    ammunition = [{"name": "arrows", **coins}]
    assert shot.json["characters"] == [{"name": "Wren", **coins, "ammunition": ammunition, "coins": []}]
    assert shot.json["question"]["kind"] == "flip"
    flipped = post(wren, "flip", result="heads").json
    assert (flipped["question"], flipped["version"] > shot.json["version"]) == (None, True)
    assert post(wren, "search").json["characters"][0]["bowl"] == 12
    assert post(wren, "undo").json["characters"][0]["kept"] == 1
    refused = post(wren, "hunt")
    assert (refused.status_code, "no hunting party" in refused.json["error"]) == (409, True)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff",
        b"[" * 100_000,
        b'{"type": "dance"}',
        b'{"type": "shoot", "charcter": "Wren"}',
        b'{"type": "flip", "result": "edge"}',
        b'{"type": "add_character", "name": "A", "arrows": 201}',
        b'{"type": "add_character", "name": "\\ud800"}',
        b'{"type": "add_character", "name": "%s"}' % (b"A" * 41),
    ],
    ids=lambda body: repr(body[:50]),
)
def test_a_malformed_command_is_400(table, client, body):
    response = client(table).post("/api/commands", data=body)
    assert (response.status_code, list(response.json)) == (400, ["error"])


def test_a_huge_command_is_413(table, client):
    assert post(client(table), "note", text="x" * 300_000).status_code == 413


def test_the_stream_gives_the_state_at_once_and_at_each_change(table, client):
    with client(table, "guest").get("/api/events") as stream:
        events = (json.loads(chunk[6:]) for chunk in stream.response if chunk.startswith(b"data: "))
        assert next(events)["characters"][0]["bowl"] == 12
        table.do("shoot")
        assert next(events) == client(table).get("/api/state").json


def test_every_command_is_in_the_schema_with_a_description(table, client):
    schema = client(table, "guest").get("/api/commands").json
    described = schema["discriminator"]["mapping"]
    assert {"add_character", "shoot", "flip", "search", "hunt", "undo"} < described.keys()
    assert all(schema["$defs"][ref.rpartition("/")[2]]["description"] for ref in described.values())


def inlined(schema, definitions):
    if isinstance(schema, list):
        return [inlined(part, definitions) for part in schema]
    if not isinstance(schema, dict):
        return schema
    whole = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    return {key: inlined(part, definitions) for key, part in whole.items()}


def mangled(command):
    junk = st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)
    return st.builds(lambda key, value: {**command, key: value}, st.sampled_from([*command, "extra"]), junk)


@pytest.mark.parametrize("examples", [4, pytest.param(100, marks=pytest.mark.soak)])
def test_commands_made_from_the_schema_never_break_the_table(sit, client, examples):
    table = sit()
    showcase.stage(table)
    gm, schema = client(table, "gm"), commands.schema()
    for one in schema["anyOf"]:
        valid = from_schema(inlined(one, schema["$defs"]))

        @settings(QUICK, max_examples=examples)
        @given(valid.flatmap(lambda command: st.tuples(st.just(command), mangled(command))), st.booleans())
        def send(pair, as_wren):
            for command in pair:
                gm.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {table.service.keys['gm']}"
                named = {"character": "Wren"} if as_wren and "character" in command else {}
                assert gm.post("/api/commands", data=json.dumps(command | named)).status_code in (
                    200,
                    400,
                    409,
                )
            check_state(table.snapshot.state)
            if table.snapshot.campaign.name != "The Long Winter":
                table.do("switch_campaign", campaign=table.snapshot.campaigns[0].name)

        send()
    live = table.snapshot.state
    assert gm.get("/chronicle").status_code == 200
    table.restart()
    assert table.snapshot.state == live


@pytest.fixture
def chronicled(sit, client):
    table = sit()
    table.do("set_time", now="2026-03-06T20:00:00+00:00")
    table.do("add_character", name=NASTY, arrows=3)
    table.shoot("H")
    table.do("search")
    table.do("set_time", now="2026-03-13T20:00:00+00:00")
    table.do("note", text='=HYPERLINK("x"), [a](b)')
    return client(table)


def test_the_chronicle_as_markdown_goes_by_evening_and_combat_and_keeps_text_as_text(chronicled):
    text = chronicled.get("/chronicle.md").text
    headings = [line for line in text.splitlines() if line.startswith("##")]
    assert headings == [
        "## Evening 1: Friday 6 March 2026",
        "### Combat 1",
        "## Evening 2: Friday 13 March 2026",
    ]
    assert "- &lt;b&gt;Zoë&lt;/b&gt; =1+1 shoots.\n" in text
    assert r"\[a\](b)" in text


def test_the_chronicle_as_csv_holds_no_formula(chronicled):
    rows = list(csv.DictReader(io.StringIO(chronicled.get("/chronicle.csv").data.decode("utf-8-sig"))))
    assert [rows[1]["text"], rows[-1]["text"]] == [f"{NASTY} shoots.", '\'=HYPERLINK("x"), [a](b)']


def test_the_chronicle_as_json(chronicled):
    line = chronicled.get("/chronicle.json").json["lines"][1]
    assert (line["text"], line["evening"], line["combat"]) == (f"{NASTY} shoots.", 1, 1)


def test_the_chronicle_page_shows_one_evening(chronicled):
    assert "shoots" not in chronicled.get("/chronicle").text
    assert "shoots" in chronicled.get("/chronicle?evening=1").text
    assert chronicled.get("/chronicle?evening=-3").status_code == 200


def test_a_campaign_goes_from_phone_to_phone(sit, table, client):
    with client(table, "gm").get("/api/campaign") as download:
        response = client(sit(folder="there"), "gm").post("/api/campaign", data=download.data)
    assert response.json["characters"][0]["name"] == "Wren"
