import json
import re
import socket
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from coinbowl.cli import main
from tests.product.running import GM_KEY, KEY, Running, run, serve

ROOT = Path(__file__).parents[2]


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def refusal(*arguments):
    result = run(*arguments)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    return line


def test_serve_prints_its_address_and_code_says_once_that_there_are_no_buttons_and_stops_cleanly(tmp_path):
    with serve(tmp_path) as table:
        assert table.do("add_character", name="Wren", arrows=1)[0] == 200
        assert "Another coinbowl is using" in refusal("serve", "--data", tmp_path, "--camera", "none")
    assert (table.said.count("no buttons"), table.process.returncode) == (1, 0)
    assert f"?key={KEY}" in table.said
    assert "█" in table.said


def test_a_log_holds_no_key(tmp_path):
    with serve(tmp_path, "--hide-keys") as table:
        table.ask("GET", f"/?key={KEY}")
        table.ask("GET", f"/nowhere?key={GM_KEY}")
        table.do("dance")
    assert (KEY in table.said, GM_KEY in table.said) == (False, False)


def test_a_port_in_use_a_missing_video_and_a_bad_setting_each_get_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        place = "--host", "127.0.0.1", "--port", taken.getsockname()[1]
        assert "already in use" in refusal("serve", "--camera", "none", *place)
    assert "gone.mp4" in refusal("serve", "--camera", tmp_path / "gone.mp4")
    (tmp_path / "settings.txt").write_text("camra = none")
    assert "line 1" in refusal("--data", tmp_path, "serve")


def test_a_missing_camera_is_shown_and_the_game_goes_on(tmp_path):
    with Running("serve", "--data", tmp_path, "--camera", "usb:199") as table, table.connect() as connection:
        connection.request("GET", "/live/play", headers={"Authorization": f"Bearer {KEY}"})
        with connection.getresponse() as stream:
            assert any(b"tap each shot and its face" in line for line in stream)
        table.do("add_character", name="Wren", arrows=1)
        table.do("shoot")
        assert table.do("flip", result="heads")[1]["characters"][0]["kept"] == 1


def test_in_the_demo_a_shot_tosses_a_coin_that_the_reader_settles(tmp_path):
    with Running("demo", "--no-browser", "--data", tmp_path / "unused") as table:
        for _ in range(3):
            table.do("shoot")
        wren = next(state for state in table.events() if not state["question"])["characters"][0]
    assert (wren["bowl"], wren["kept"] + wren["lost"]) == (9, 3)
    assert not (tmp_path / "unused").exists()


def test_the_example_in_the_docs_follows_the_stream(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    with serve(tmp_path) as table:
        table.do("add_character", name="Wren", arrows=12)
        first_only = f"{example}            break\n"
        followed = run("-c", first_only, f"http://127.0.0.1:{table.port}", program=sys.executable)
    assert followed.stdout == "Wren: 12 in the bowl, 0 kept\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            "hunt --score 10 --dice 3",
            {
                "unaware": 3 / 216,
                "fresh": 45 / 216,
                "trail": 60 / 216,
                "old": 60 / 216,
                "encounter": 45 / 216,
                "ambush": 3 / 216,
            },
        ),
        ("shot --pool -1", {"6": 0, "7": 1 / 8, "8": 1 / 8, "9": 1 / 8, "10": 1 / 8, "miss": 1 / 2}),
        (
            "quiver --arrows 6",
            {
                "all": 12,
                "reflip": 8,
                "minutes": 12,
                "d20": pytest.approx(12, rel=0.1),
                "check": pytest.approx(12, rel=0.1),
                "half": 9,  # combats of 3, 3, 2 and 1 shots
            },
        ),
    ],
)
def test_odds(arguments, expected):
    assert json.loads(invoke("odds", *arguments.split(), "--json").stdout) == pytest.approx(expected)
    assert all(name in invoke("odds", *arguments.split()).stdout for name in expected)


def test_a_campaign_is_exported_while_the_table_runs_and_imported_elsewhere(table, sit, tmp_path):
    table.shoot("HT")
    file = tmp_path / "our café.coinbowl"
    assert invoke("export", file, "--data", table.data.path).exit_code == 0
    assert "already exists" in invoke("export", file, "--data", table.data.path).stderr
    assert "stop it first" in invoke("import", file, "--data", table.data.path).stderr
    assert "not a whole campaign file" in invoke("import", __file__).stderr
    assert invoke("import", file, "--data", tmp_path / "there").exit_code == 0
    assert sit(folder="there").coins() == (10, 0, 1, 1)


def test_keys_prints_the_tables_own(table):
    assert f"key={table.service.keys['gm']}" in invoke("keys", "--data", table.data.path).stdout


def test_keys_prints_the_port_that_is_being_served(tmp_path):
    with serve(tmp_path) as table:
        assert f"http://127.0.0.1:{table.port}/?key=" in run("keys", "--data", tmp_path).stdout
    assert ":8080/?key=" in run("keys", "--data", tmp_path).stdout
