from contextlib import ExitStack

import pytest

from coinbowl_web.app import create_app
from coinbowl_web.streams import Streams
from tests.phones import Hosted, Phone


@pytest.fixture
def host(sit):
    with ExitStack() as opened:

        def serve(table, port=0, **options):
            hosted = Hosted(table, port, **options)
            opened.callback(hosted.close)
            return hosted

        yield serve


@pytest.fixture
def phone(browser, host):
    """Opens a phone on a table, and serves the table if nothing does yet."""
    with ExitStack() as opened:

        def open_phone(table, role="player", **options):
            if not hasattr(table, "hosted"):
                table.hosted = host(table)
            # Playwright scrolls the page about while it waits for a button that is sliding in.
            options.setdefault("reduced_motion", "reduce")
            phone = Phone(browser, table.hosted.port, table.hosted.key(role), **options)
            opened.callback(phone.close)
            return phone

        yield open_phone


@pytest.fixture
def client():
    """Flask's own client, holding one role's key."""

    def connect(table, role="player"):
        if not table.threaded:
            table.start()
        client = create_app(table.service, Streams(table.service)).test_client()
        if role != "guest":
            key = table.service.keys["gm" if role == "gm" else "table"]
            client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
        return client

    return connect
