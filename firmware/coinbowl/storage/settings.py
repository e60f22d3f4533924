"""The device's own settings: a text file of `name = value` lines."""

import difflib
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_type_hints

import msgspec
from msgspec import Meta

from coinbowl.rules.state import Value
from coinbowl.storage.folder import replace_file
from coinbowl.storage.trouble import Trouble

LARGEST_FILE = 64_000

Mount = Literal["below", "above"]
_Bcm = Annotated[int, Meta(ge=2, le=27)]
_HostName = Annotated[str, Meta(pattern=r"^[\w-]+(\.[\w-]+)*$")]
Pin = Annotated[_Bcm | None, Meta(description="a GPIO number from 2 to 27, or none")]


class Settings(Value):
    """The device's choices, as against a campaign's."""

    camera: Annotated[
        str, Meta(min_length=1, description="auto, pi, usb:N, browser, none, a stream or a video")
    ] = "auto"
    mount: Annotated[Mount | None, Meta(description="below or above")] = None
    host: Annotated[str, Meta(min_length=1, description="an address")] = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535, description="a number up to 65535")] = 8080
    https_port: Annotated[
        Annotated[int, Meta(ge=0, le=65535)] | None, Meta(description="a number up to 65535, or none")
    ] = None
    names: Annotated[
        tuple[_HostName, ...], Meta(description="bare names such as table.example.org, with commas between")
    ] = ()
    mute: Annotated[bool, Meta(description="yes or no")] = False
    ring_minutes: Annotated[int, Meta(ge=0, le=1440, description="minutes, or 0 for never")] = 20
    chat: Annotated[
        Annotated[str, Meta(pattern=r"^(?i:https?)://\S+$")] | None,
        Meta(description="the address of a webhook, or none"),
    ] = None
    chat_rolls: Annotated[bool, Meta(description="yes or no")] = False
    gpio: Annotated[
        Literal["auto", "lgpio", "rpigpio", "off"], Meta(description="auto, lgpio, rpigpio or off")
    ] = "auto"
    gpio_chip: Annotated[
        Annotated[int, Meta(ge=0, le=99)] | None, Meta(description="a chip number, or none")
    ] = None

    shoot_pin: Annotated[_Bcm, Meta(description="a GPIO number from 2 to 27")] = 5
    hunt_pin: Pin = 6
    recover_pin: Pin = 19
    heads_pin: Pin = 20
    tails_pin: Pin = 21
    next_pin: Pin = 26
    undo_pin: Pin = 16
    red_pin: Pin = 17
    green_pin: Pin = 27
    blue_pin: Pin = 22
    buzzer_pin: Pin = 12
    ring_pin: Pin = 23
    archer_pins: Annotated[
        tuple[_Bcm, ...], Meta(max_length=8, description="GPIO numbers from 2 to 27, with commas between")
    ] = ()


_TYPES = get_type_hints(Settings, include_extras=True)
_WORDS = {"yes": True, "on": True, "no": False, "off": False, "none": None, "": None}
_NAME = re.compile(r"^[^=#]*(?==)")
_OTHER_QUOTES = re.compile(r"^([^=#]*=\s*)['“”„‘’«»]([^\"]*?)['“”‘’«»](?=\s*(#|$))")
_LONE_QUOTE = re.compile(r"""^([^=#]*=\s*)(["'])(?!.*\2)""")
_PLAIN_WORDS = re.compile(r"[\w ,.+-]{0,30}")


def load(path: Path) -> Settings:
    found: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for number, name, text in _assignments(_lines(path), path):
        where = f"{path}, line {number}"
        if name not in _TYPES:
            near = difflib.get_close_matches(name, _TYPES, 1)
            ending = f"; is it {near[0]}?" if near else "."
            raise Trouble(f"{where}: there is no setting {_quoted(name) or 'of that name'}{ending}")
        value = _value(name, text, where)
        if found.setdefault(name, value) != value:
            raise Trouble(f"{where}: {name} is already set to something else on line {lines[name]}.")
        lines[name] = number
    settings = Settings(**found)
    _check_pins(settings, path, lines)
    return settings


def save(path: Path, **changes: str | bool | None) -> None:
    """Change some settings, and keep the rest of the file as its owner wrote it."""
    lines = _lines(path)
    old = {number for number, name, _ in _assignments(lines, path) if name in changes}
    kept = [line for number, line in enumerate(lines, 1) if number not in old]
    new = [f"{name} = {_written(value)}" for name, value in changes.items()]
    replace_file(path, "\n".join([*kept, *new, ""]).encode())


def _written(value: str | bool | None) -> str:
    if not isinstance(value, str):
        return {True: "yes", False: "no", None: "none"}[value]
    if not value.isprintable() or '"' in value:
        raise Trouble("A setting cannot hold a line break or a quotation mark.")
    return f'"{value}"' if "#" in value else value


def _lines(path: Path) -> list[str]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Trouble(f"{path} is over {LARGEST_FILE // 1000} kB, which no settings file needs.")
        return path.read_text(encoding="utf-8-sig").splitlines()
    except FileNotFoundError:
        return []
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Trouble(f"{path}, line {line}: this is not UTF-8 text; save the file as UTF-8.") from error
    except OSError as error:
        raise Trouble(f"Cannot read {path}: {error.strerror}.") from error


def _assignments(lines: list[str], path: Path) -> Iterator[tuple[int, str, str]]:
    from dotenv.parser import parse_stream  # here, as every command loads this file, and few read settings

    for number, line in enumerate(lines, 1):
        for name, value, _, garbled in parse_stream(io.StringIO(_for_dotenv(line))):
            if garbled or (name and value is None):
                raise Trouble(f"{path}, line {number}: write it as name = value, with any quotes in a pair.")
            if name and value is not None:
                yield number, name, value.replace("\0", "\\").strip("\"'")


def _for_dotenv(line: str) -> str:
    """People space a name out, and editors curl quotes. A backslash is a Windows path's, and no escape."""
    line = _NAME.sub(lambda name: "_".join(name[0].lower().replace("-", " ").split()), line)
    line = _LONE_QUOTE.sub(r"\1", _OTHER_QUOTES.sub(r'\1"\2"', line))
    return line.replace("\\", "\0")


def _quoted(text: str) -> str:
    """Empty for what may be an address, which can hold a password and so is never shown."""
    return f"“{text}”" if _PLAIN_WORDS.fullmatch(text) else ""


def _value(name: str, text: str, where: str) -> Any:
    word = text.lower()
    given: object
    if name in ("archer_pins", "names"):
        given = [] if word == "none" else word.replace(",", " ").split()
    elif name == "chat":
        given = None if _WORDS.get(word, word) in (None, False) else text
    elif name == "camera":  # a video's path keeps its letter case
        given = word if word.partition(":")[0] in ("auto", "pi", "usb", "browser", "none") else text
    else:
        given = word if name in ("gpio", "host") else _WORDS.get(word, word)
    try:
        return msgspec.convert(given, _TYPES[name], strict=False)
    except msgspec.ValidationError:
        wanted = get_args(_TYPES[name])[-1].description
        shown = "" if name == "chat" else _quoted(text)
        raise Trouble(f"{where}: {name} must be {wanted}{shown and f', not {shown}'}.") from None


def _check_pins(settings: Settings, path: Path, lines: dict[str, int]) -> None:
    pins = [(name, getattr(settings, name)) for name in _TYPES if name.endswith("_pin")]
    users: dict[int, str] = {}
    for name, pin in [*pins, *(("archer_pins", pin) for pin in settings.archer_pins)]:
        if pin in users:
            line = max(lines.get(name, 0), lines.get(users[pin], 0))
            raise Trouble(f"{path}, line {line}: GPIO {pin} is given to both {users[pin]} and {name}.")
        if pin is not None:
            users[pin] = name
