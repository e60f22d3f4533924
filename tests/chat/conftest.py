import socket
from contextlib import closing

import pytest

from tests.chat.discord import Discord


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    """Whatever address a test gives the table, nothing leaves this machine."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *more, **options):
        if host != "127.0.0.1":
            raise socket.gaierror("There is no internet here.")
        return look_up(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)


@pytest.fixture
def discord():
    with closing(Discord(lambda: stand_in.table.now)) as stand_in:
        yield stand_in


@pytest.fixture
def linked(sit, discord):
    """Opens a table whose settings name the stand-in."""

    def open_table(archers=None, *, rolls=False, **rules):
        settings = {"chat": discord.address, "chat_rolls": rolls, "mount": "above"}
        discord.table = sit({"Wren": 12} if archers is None else archers, settings=settings, **rules)
        return discord.table

    return open_table
