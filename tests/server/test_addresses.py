import subprocess
import sys

import ifaddr
import pytest
import segno

from cobblekey.server import addresses
from cobblekey.server.addresses import is_loopback_host, network_urls, own_url
from cobblekey.server.settings import Settings


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "LOCALHOST.", "app.localhost", "127.1", "0.0.0.0", "[::1]"]
)
def test_an_invitation_never_offers_a_loopback_link(server, host):
    table = server.table()
    answer = table.ask("/invite", headers={"Host": f"{host}:{server.port}"})
    assert (answer.json()["url"], answer.json()["qr"]) == (None, None)


def test_an_invitation_uses_the_name_by_which_the_caller_came(server):
    table = server.table()
    invitation = table.ask("/invite", headers={"Host": "classroom.example:81"}).json()
    assert invitation["url"] == f"http://classroom.example:81/t/{table.code}"
    drawn = segno.make_qr(invitation["url"], error="m").svg_inline(omitsize=True, light="#fff")
    assert invitation["qr"].endswith(drawn.removeprefix("<svg"))


def test_a_server_open_to_the_network_invites_by_the_address_that_it_printed(start_server):
    server = start_server("--host", "0.0.0.0")
    table = server.table()
    urls = network_urls(Settings("0.0.0.0", server.port))
    assert table.ask("/invite").json()["url"] == (f"{urls[0]}/t/{table.code}" if urls else None)
    assert (urls[0] if urls else "not on a network") in server.output


def test_the_likeliest_network_address_comes_first(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "192.168.0.1",
        "unplugged": "169.254.3.4",
        "vpn": "10.8.0.2",
        "wifi": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "default_route_address", lambda: None)
    assert network_urls(Settings("0.0.0.0", 81)) == [
        f"http://{found[name]}:81" for name in ("wifi", "vpn", "docker0")
    ]
    assert network_urls(Settings("10.8.0.2", 81)) == ["http://10.8.0.2:81"]
    assert network_urls(Settings("127.0.0.1", 81)) == []


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="network namespaces are Linux's")
@pytest.mark.parametrize(
    ("routed", "expected"),
    [
        ("wlan0", "172.20.0.5 192.168.56.1 10.8.0.2"),
        ("tun0", "192.168.56.1 172.20.0.5 10.8.0.2"),
        (None, "192.168.56.1 172.20.0.5 10.8.0.2"),
    ],
)
def test_the_default_routes_address_comes_first_unless_it_is_a_vpns(routed, expected):
    steps = []
    for name, ip in {"eth1": "192.168.56.1", "tun0": "10.8.0.2", "wlan0": "172.20.0.5"}.items():
        steps.append(f"ip link add name {name} type veth peer name {name}peer")
        steps += [f"ip address add {ip}/24 dev {name}", f"ip link set {name} up"]
    if routed:
        steps.append(f"ip route add default dev {routed}")
    code = "from cobblekey.server.addresses import lan_addresses; print(*lan_addresses())"
    steps.append(f'"{sys.executable}" -c "{code}"')
    isolated = ["unshare", "--user", "--map-root-user", "--net", "sh", "-c", " && ".join(steps)]
    assert subprocess.check_output(isolated, encoding="utf-8").strip() == expected


def test_ipv6_addresses_are_understood():
    assert own_url(Settings("::", 81)) == "http://[::1]:81"
    assert is_loopback_host("::ffff:127.0.0.1")
    assert not is_loopback_host("2001:db8::1")
