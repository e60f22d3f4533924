"""This machine's addresses, and its `.local` name from a stand-in for `busctl` that answers as Avahi does."""

import socket

import ifaddr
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


WIFI = {"Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.20"}
WSL = {"Hyper-V Virtual Ethernet Adapter": "172.28.0.1"}
UNPLUGGED = {"Bluetooth Device (Personal Area Network)": "169.254.3.4"}


@pytest.mark.parametrize(
    ("adapters", "routed", "first"),
    [
        (WSL | UNPLUGGED | WIFI, "192.168.1.20", "192.168.1.20"),
        (WSL | UNPLUGGED | WIFI, None, "192.168.1.20"),
        ({"WireGuard Tunnel": "10.2.0.2"} | WIFI, "10.2.0.2", "192.168.1.20"),
        ({"utun4": "100.64.0.7", "en0": "10.0.1.5"}, "100.64.0.7", "10.0.1.5"),
        ({"eth0": "10.0.0.2", "wlan0": "192.168.1.9"}, "192.168.1.9", "192.168.1.9"),
        ({"docker0": "172.17.0.1", "wlan0": "10.42.0.1"}, None, "10.42.0.1"),
        ({}, None, "coinbowl.local"),
    ],
)
def test_the_rooms_network_comes_before_a_vpns_or_a_virtual_machines(
    busctl, monkeypatch, adapters, routed, first
):
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, 24, name)])
        for name, address in ({"lo": "127.0.0.1"} | adapters).items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(network, "_routed_address", lambda: routed)
    found = network.addresses()
    assert (found[0], set(found)) == (first, {first, *adapters.values()})
