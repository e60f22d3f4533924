import pytest

from coinbowl.storage import settings
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble

CLEAN = "mount = above\nmute = yes\nhunt_pin = none\narcher_pins = 24, 25\nport = 80\n"
MEANT = Settings(mount="above", mute=True, hunt_pin=None, archer_pins=(24, 25), port=80)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.txt"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.upper(),
        CLEAN.replace(" = ", "\t=  ").replace("\n", "  \n\n  "),
        CLEAN.replace(" = ", "=").replace("_", "-").rstrip(),
        CLEAN.replace(" ", "\u00a0"),
        "# Ours\n" + CLEAN.replace("above", '"above"  # on a tripod'),
        CLEAN + CLEAN,
    ],
)
def test_the_file_as_people_save_it(path, text):
    path.write_bytes(text.encode())
    assert settings.load(path) == MEANT


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("muont = above", "no setting “muont”; is it mount?"),
        ("mute: yes", "name = value"),
        ("port = eighty", "port must be a number"),
        ("mount = below", "already set to something else on line 1"),
        ("next_pin = 5", "GPIO 5 is given to both shoot_pin and next_pin"),
        ("next_pin = 40", "from 2 to 27"),
    ],
)
def test_a_fault_names_its_line(path, line, words):
    path.write_text(f"mount = above\n{line}\n")
    with pytest.raises(Trouble, match="line 2") as trouble:
        settings.load(path)
    assert words in str(trouble.value)


def test_a_file_that_is_not_utf8_or_is_huge_is_refused(path):
    path.write_bytes(CLEAN.encode("utf-16"))
    with pytest.raises(Trouble, match="line 1: this is not UTF-8"):
        settings.load(path)
    path.write_text("#" * 100_000)
    with pytest.raises(Trouble, match="over 64 kB"):
        settings.load(path)


def test_a_change_from_the_phone_keeps_the_owners_lines(table):
    table.data.settings.write_text("# Ours\nMUTE = no\nport = 80\n")
    table.do("set_device", mute=True)
    assert table.data.settings.read_text() == "# Ours\nport = 80\nmute = yes\n"
