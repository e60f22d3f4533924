"""The `.local` name, with a stand-in for `busctl` that answers as Avahi does."""

import socket

import pytest

from coinbowl.runtime import network


@pytest.fixture
def busctl(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(network, "AVAHI_SETTINGS", tmp_path / "avahi-daemon.conf")
    network.AVAHI_SETTINGS.write_text("[server]\n#host-name=foo\nhost-name=coinbowl\n")

    def busctl(script):
        (tmp_path / "busctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "busctl").chmod(0o755)

    return busctl


def test_it_is_the_name_that_avahi_took_after_a_clash(busctl):
    busctl("""echo 's "coinbowl-2.local"'""")
    assert (network.local_name(), network.wanted_name()) == ("coinbowl-2.local", "coinbowl.local")


def test_while_avahi_is_stopped_it_is_the_name_that_it_will_ask_for(busctl):
    busctl("exit 1")
    assert network.local_name() == "coinbowl.local"


def test_with_no_avahi_at_all_it_is_the_hosts_name(busctl, monkeypatch):
    network.AVAHI_SETTINGS.unlink()
    monkeypatch.setattr(socket, "gethostname", lambda: "laptop.example.org")
    assert network.local_name() == "laptop.local"
