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
        CLEAN.replace("_", " "),
        CLEAN.replace("none", "# none is fitted"),
        *(
            CLEAN.replace("above", quoted)
            for quoted in ("“above”", "‘above’ # hers", "„above“", "'above", 'above"')
        ),
    ],
)
def test_the_file_as_people_save_it(path, text):
    path.write_bytes(text.encode())
    assert settings.load(path) == MEANT


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"films/take #2.mp4"  # ours', "films/take #2.mp4"),
        ("“films/take #2.mp4”", "films/take #2.mp4"),
        ("“Bram’s dish.mp4” # “his”", "Bram’s dish.mp4"),
        ("Bram's dish.mp4", "Bram's dish.mp4"),
        ("'Bram's dish.mp4'  # as 0.2 read it", "Bram's dish.mp4"),
        ("rtsp://me:pa#s$HOME@cam/?a=b", "rtsp://me:pa#s$HOME@cam/?a=b"),
        (r'"C:\new\take.mp4"', r"C:\new\take.mp4"),
        (r"'\\nas\take.mp4'", r"\\nas\take.mp4"),
    ],
)
def test_a_value_is_read_as_it_was_meant_and_saved_so(path, written, meant):
    path.write_text(f"camera = {written}", encoding="utf-8")
    assert settings.load(path).camera == meant
    settings.save(path, camera=meant)
    assert settings.load(path).camera == meant


@pytest.mark.parametrize("line", ["caht = {}", "chat: {}", "{}", "chat = {} x", 'chat = "{}" x', "port = {}"])
@pytest.mark.parametrize(
    "address", ["https://example.com/webhooks/1/Secret", "https://example.com/Secret?a=b"]
)
def test_no_fault_shows_an_address(path, line, address):
    path.write_text(line.format(address))
    with pytest.raises(Trouble, match="line 1") as trouble:
        settings.load(path)
    assert "secret" not in str(trouble.value).lower()


def test_a_setting_that_is_taken_away_leaves_no_copy(path):
    settings.save(path, chat="https://example.com/A?b=%20&c")
    assert settings.load(path).chat == "https://example.com/A?b=%20&c"
    settings.save(path, chat=None)
    assert (path.read_text(), settings.load(path).chat) == ("chat = none\n", None)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("muont = above", "no setting “muont”; is it mount?"),
        ("mute: yes", "name = value"),
        ("port = eighty", "port must be a number"),
        ("mount = below", "already set to something else on line 1"),
        ("next_pin = 5", "GPIO 5 is given to both shoot_pin and next_pin"),
        ("names = http://table.example.org:8080/", "names must be bare names"),
        ("names = “a.example.org”, “b.example.org”", "names must be bare names"),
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
