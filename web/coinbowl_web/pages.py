"""The phone's pages: their HTML, rendered once for each role."""

import html
import json
import textwrap
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

import jinja2
import msgspec
from markupsafe import Markup

from coinbowl.views import Role, Snapshot, words
from coinbowl.views.frame import frame
from coinbowl.views.pages import PAGES as PAGES
from coinbowl.views.pages import tabs_of
from coinbowl_web import drawings
from coinbowl_web.access import RANKS
from coinbowl_web.trimming import Unindented


def _data(name: str, value: object) -> Markup:
    """A data attribute that holds JSON. In single quotes, the JSON's own need no escaping."""
    escaped = html.escape(msgspec.json.encode(value).decode(), quote=False).replace("'", "&#39;")
    return Markup(f"data-{name}='{escaped}'")


def _send(kind: str, /, **fields: object) -> Markup:
    """The attribute that makes a button or a form send a command."""
    return _data("send", {"type": kind, **fields})


def _paired(names: Iterable[str]) -> list[tuple[str, str]]:
    """Names as the options of a menu."""
    return [(name, name) for name in names]


class Renderer:
    """Turns views into HTML."""

    def __init__(self, addresses: Callable[[], list[str]] = list) -> None:
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            extensions=[Unindented],
            auto_reload=False,
        )
        self._templates.globals.update(send=_send, data=_data, pages=PAGES, count=words.count, draw=drawings)
        # A page has styles and a script of its own if there are files with its name.
        statics = {file.name for file in Path(__file__).with_name("static").iterdir()}
        self._templates.globals.update(addresses=addresses, statics=statics, tabs_of=tabs_of)
        self._templates.filters.update(
            percent=words.percent,
            signed=words.signed,
            listed=words.listed,
            paired=_paired,
            wrapped=textwrap.wrap,
        )
        self._lock = threading.Lock()
        self._events: dict[tuple[str, Role, bool], tuple[Snapshot, str]] = {}

    def document(
        self, name: str, snapshot: Snapshot, role: Role, *, old_key: bool = False, **still: object
    ) -> str:
        """The whole page. `still` fills the parts that a live update leaves alone."""
        live = Markup(self._live(name, snapshot, role, old_key, still))
        return self._templates.get_template("document.html").render(name=name, live=live, page=PAGES[name])

    def drawing(self, name: str, **context: object) -> str:
        return self._templates.get_template(name).render(**context)

    def event(self, name: str, snapshot: Snapshot, role: Role, *, old_key: bool = False) -> str:
        """The live part of a page, as one line of JSON."""
        with self._lock:
            cached = self._events.get((name, role, old_key))
            if cached is None or cached[0] is not snapshot:
                live = self._live(name, snapshot, role, old_key, None)
                cached = self._events[name, role, old_key] = snapshot, json.dumps(live, ensure_ascii=False)
            return cached[1]

    def _live(
        self, name: str, snapshot: Snapshot, role: Role, old_key: bool, still: dict[str, object] | None
    ) -> str:
        page = PAGES[name]
        role = "player" if page.shared and role == "gm" else role
        shown = frame(snapshot, role)
        is_open = RANKS[role] >= RANKS[page.needs] and (not page.system or page.system.name in shown.systems)
        return self._templates.get_template(f"{name}.html" if is_open else "closed.html").render(
            name=name,
            page=page,
            frame=shown,
            view=page.view(snapshot, role) if is_open else None,
            still=still,
            old_key=old_key,
        )
