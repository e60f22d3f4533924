"""The manual's worked example, dropped into a copy of the product with no shared file edited."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.product.running import Running, run

TOP = Path(__file__).parents[2]
MAIN = "-c", "from coinbowl.cli import main; main()"


@pytest.fixture
def product(tmp_path, monkeypatch):
    for package in ("firmware/coinbowl", "web/coinbowl_web"):
        shutil.copytree(TOP / package, tmp_path / Path(package).name)
    for folder, package in [("rules", "coinbowl"), ("views", "coinbowl"), ("templates", "coinbowl_web")]:
        shutil.copytree(TOP / "tests/example" / folder, tmp_path / package / folder, dirs_exist_ok=True)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(TOP / "vision")]))
    return tmp_path


def test_it_gets_its_commands_rule_sheet_sentences_tab_button_and_happening(product, monkeypatch):
    with Running("serve", "--camera", "none", program=(sys.executable, *MAIN)) as table:
        table.do("add_character", name="Wren")
        assert "Luck is off" in table.do("wish", character="Wren")[1]["error"]
        assert 'href="/luck"' not in table.ask("GET", "/")[1]
        table.do("set_house_rules", rules={"luck": True, "wish_die": 8, "real_dice": True})
        table.do("edit_character", character="Wren", sheet={"charm": 2})
        question = table.do("press", button="recover", held=True)[1]["question"]
        assert question["dice"] == [8]
        latest = table.do("answer", question=question["id"], value=[7])[1]["latest"]
        assert (latest[-1]["kind"], latest[-1]["say"]) == ("luck", "Luck is 9.")
        for path, words in [
            ("/", 'href="/luck"'),
            ("/luck", "luck is 9"),
            ("/luck", "From coinbowl’s manual"),
            ("/rules", "Die for a wish"),
            ("/characters", "Charm"),
            ("/chronicle.md", "Wren wishes, and finds 9 luck."),
            ("/api/commands", "Make a wish."),
        ]:
            assert words in table.ask("GET", path)[1]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(str(TOP / top) for top in ("firmware", "vision", "web")))
    assert "newer coinbowl" in run("serve", "--camera", "none", "--port", "0").stderr


def test_a_fact_with_no_sentence_stops_the_start(product):
    (product / "coinbowl/views/luck/sentences.py").write_text("")
    assert "LuckFound has no sentence" in run(*MAIN, "serve", "--help", program=sys.executable).stderr
