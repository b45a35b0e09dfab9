import ifaddr
import pytest
import segno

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
    assert network_urls(Settings("0.0.0.0", 81)) == [
        f"http://{found[name]}:81" for name in ("wifi", "vpn", "docker0")
    ]
    assert network_urls(Settings("10.8.0.2", 81)) == ["http://10.8.0.2:81"]
    assert network_urls(Settings("127.0.0.1", 81)) == []


def test_ipv6_addresses_are_understood():
    assert own_url(Settings("::", 81)) == "http://[::1]:81"
    assert is_loopback_host("::ffff:127.0.0.1")
    assert not is_loopback_host("2001:db8::1")
