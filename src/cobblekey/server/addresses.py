"""The addresses at which this server can be reached."""

import re
import socket
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

from cobblekey.server.settings import Settings

# Home and school networks use these first; containers and VPNs tend to use the later ones.
_LIKELIEST = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")))
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "hyper-v")
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|tailscale|zerotier|anyconnect|pangp")
_UNASSIGNED = "203.0.113.1", 9
"""Reserved for documentation (RFC 5737), so only the default route leads there."""


@lru_cache(maxsize=1024)
def is_loopback_host(host: str) -> bool:
    """Whether a link to this host would lead another device back to itself."""
    name = host.lower().rstrip(".")
    if address := _numeric(name):
        return address.is_loopback or address.is_unspecified
    return name in ("", "localhost", "localhost.localdomain") or name.endswith(".localhost")


def own_url(settings: Settings) -> str:
    """Where the hosting computer's browser finds the server."""
    loopback = {"0.0.0.0": "127.0.0.1", "::": "::1"}
    return url(loopback.get(settings.host, settings.host), settings.port)


def listens_to_network(settings: Settings) -> bool:
    return not ip_address(settings.host).is_loopback


def network_urls(settings: Settings) -> list[str]:
    """Where other devices find the server, the likeliest first."""
    if settings.public_url:
        return [settings.public_url]
    if not listens_to_network(settings):
        return []
    hosts = lan_addresses() if ip_address(settings.host).is_unspecified else [settings.host]
    return [url(host, settings.port) for host in hosts]


def lan_addresses() -> list[str]:
    """The default route's address comes first, unless a VPN has taken that route."""
    routed = default_route_address()
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL)
        tunnel = _TUNNEL.search(name) is not None
        for address in (IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4):
            if not (is_loopback_host(str(address)) or address.is_link_local):
                preferred = str(address) == routed and not tunnel
                rank = [address in network for network in _LIKELIEST].index(True)
                ranked.append((not preferred, virtual, tunnel, rank, str(address)))
    return [address for *_, address in sorted(ranked)]


def default_route_address() -> str | None:
    """Connecting a UDP socket only looks its route up: no packet is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_UNASSIGNED)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def _numeric(host: str) -> IPv4Address | IPv6Address | None:
    try:
        if ":" in host:
            address = IPv6Address(host)
            return address.ipv4_mapped or address
        # Unlike ipaddress, this reads the short forms that browsers do, such as 127.1.
        return IPv4Address(socket.inet_aton(host))
    except (OSError, ValueError):
        return None


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
