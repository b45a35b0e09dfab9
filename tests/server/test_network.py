"""Opening a running server to the local network."""

import os
import time

import httpx
import pytest

from cobblekey.server.addresses import lan_addresses
from cobblekey.server.network import Network
from cobblekey.server.network_choice import LIFETIME_SECONDS, NetworkChoice
from cobblekey.server.settings import Settings
from tests.server.harness import refusal


def test_one_request_opens_the_server_and_invitations_follow(own_server):
    table = own_server.table()
    assert table.ask("/invite").json()["url"] is None
    opened = own_server.http.post("/api/network")
    if not lan_addresses():
        assert refusal(opened) == (409, "no_network")
        return
    url = opened.json()["urls"][0]
    assert table.ask("/invite").json()["url"] == f"{url}/t/{table.code}"
    with httpx.Client(base_url=url, trust_env=False) as friend:
        assert friend.get(f"/api/tables/{table.code}").json()["code"] == table.code
        assert refusal(friend.post("/api/network")) == (403, "hosting_computer_only")
    assert own_server.http.post("/api/network").json() == opened.json()


@pytest.mark.parametrize(
    "headers",
    [{"Host": "games.example"}, {"X-Forwarded-For": "127.0.0.1"}, {"Forwarded": "for=192.0.2.7"}],
)
def test_a_visitor_through_a_proxy_is_not_the_hosting_computer(server, headers):
    for method in ("GET", "POST"):
        answer = server.http.request(method, "/api/network", headers=headers)
        assert refusal(answer) == (403, "hosting_computer_only")


def test_the_choice_to_let_others_in_lasts_a_day(tmp_path):
    file = tmp_path / "state" / "network.txt"
    assert NetworkChoice(file).load() == []
    NetworkChoice(file).save({"192.0.2.5"})
    assert NetworkChoice(file).load() == ["192.0.2.5"]
    yesterday = time.time() - LIFETIME_SECONDS - 1
    os.utime(file, (yesterday, yesterday))
    assert NetworkChoice(file).load() == []


def test_only_another_device_counts_as_an_arrival():
    network = Network(Settings("127.0.0.1", 1), None, None)
    network.note_request("127.0.0.1", "127.0.0.1")
    network.note_request("192.0.2.5", "192.0.2.5")
    assert not network.arrived
    network.note_request("192.0.2.9", "192.0.2.5")
    assert network.arrived
