"""Where phones find the table, and the names under which it answers."""

import ipaddress
import re
import socket
from collections.abc import Collection
from pathlib import Path

import ifaddr

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+?)\.?)(?::[0-9]{1,5})?")
_HOME_DOMAINS = ("", "local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box", "speedport.ip")
_RESOLVER = Path("/etc/resolv.conf")
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|vir|vm|vbox|u?tun|tap|wg|tailscale|zt)|virtual|vpn", re.IGNORECASE)


def address(host: str, port: int) -> str:
    """The page's address for a server that listens on `host`. Names fail on some phones, so it is a number."""
    if host in ("", "0.0.0.0", "::"):
        host = _on_the_network()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def invitation(host: str, port: int, key: str) -> str:
    """What the QR code holds: the address with the table's key."""
    return f"{address(host, port)}?key={key}"


def is_ours(host_header: str, names: Collection[str] = ()) -> bool:
    """Guards against DNS rebinding: another site could point its own name at this machine and read our page."""
    name = _name(host_header)
    if name == "localhost" or name in (given.lower() for given in names if given) or _number(name):
        return True
    machine, _, domain = name.partition(".")
    own = re.escape(socket.gethostname().lower().partition(".")[0])
    is_own = re.fullmatch(rf"{own}(-[0-9]+)?", machine)  # Avahi numbers a clash.
    return bool(is_own) and (domain in _HOME_DOMAINS or domain in _router_domains())


def works_for_others(host_header: str) -> bool:
    """Whether another phone could surely reach the table in the way that this one has."""
    number = _number(_name(host_header))
    return number is not None and not (number.is_loopback or number.is_unspecified)


def _router_domains() -> list[str]:
    """The DNS search domains from DHCP, which the router appends to host names."""
    try:
        lines = [line.lower().split() for line in _RESOLVER.read_text(errors="replace").splitlines()]
    except OSError:
        return []
    return [name.rstrip(".") for line in lines if line[:1] in (["search"], ["domain"]) for name in line[1:]]


def _name(host_header: str) -> str:
    found = _HOST.fullmatch(host_header.lower())
    return (found["v6"] or found["name"]) if found else ""


def _number(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _on_the_network() -> str:
    """The address that a phone in the same home is likeliest to reach."""
    adapters = [adapter for adapter in ifaddr.get_adapters() if not _VIRTUAL.search(adapter.nice_name)]
    numbers = [ipaddress.IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    outward = [number for number in numbers if not number.is_loopback]
    return str(min(outward, key=lambda number: (number.is_link_local, not number.is_private), default="127.0.0.1"))
