"""This computer's addresses on the network. Nothing is sent to find them.

On Linux they come from the routing table, since libraries that list addresses say neither which interface has
the default route nor whether its cable is in.
"""

import fcntl
import platform
import socket
import struct
from pathlib import Path
from typing import NamedTuple

from crokiclock.app import hotspot
from crokiclock.settings.values import EVERY_INTERFACE, Address

ROUTING_TABLE = Path("/proc/self/net/route")
WSL_CURE = (
    "Phones can't reach WSL 2 unless its network is mirrored: put networkingMode=mirrored under [wsl2] in "
    ".wslconfig, run wsl --shutdown, and let the port through the Hyper-V firewall"
)

# From netdevice(7). Each question and answer is a `struct ifreq`: a name of 16 bytes, then the value.
SIOCGIFFLAGS = 0x8913
SIOCGIFADDR = 0x8915
IFF_RUNNING = 0x40
IFREQ_NAME = struct.Struct("16s24x")
IFREQ_FLAGS = struct.Struct("16xH22x")
IFREQ_ADDRESS = struct.Struct("20x4s16x")  # past the name, the address family and the port


class _Route(NamedTuple):
    interface: str
    is_default: bool
    metric: int  # the lowest is preferred


def own_addresses() -> list[str]:
    """The likeliest first. They are numbers, because many phones can't look up a .local name.

    The hotspot's comes before even a cable's, since a phone that has joined it may reach no other.
    """
    try:
        table = ROUTING_TABLE.read_text(errors="replace")
    except OSError:
        return _addresses_without_linux()
    addresses = [address for interface in interfaces(table) if (address := address_of(interface))]
    return sorted(addresses, key=lambda address: address != hotspot.ADDRESS)


def _addresses_without_linux() -> list[str]:
    try:
        import ifaddr  # it is not installed on Linux
    except ImportError:
        return []
    listed = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [ip for ip in listed if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]


def own_address() -> str | None:
    """None if there is no network."""
    return next(iter(own_addresses()), None)


def reachable_as(host: str) -> str:
    """What others must call a listener on this host."""
    if host != EVERY_INTERFACE:
        return host
    return own_address() or f"{socket.gethostname().partition('.')[0]}.local"


def other_ways_in(address: Address) -> list[str]:
    """Sentences for whoever finds that the address which `reachable_as` gave does not work."""
    if address.host != EVERY_INTERFACE:
        return []
    others = " or ".join(own_addresses()[1:])
    lines = [
        f"For a TV on this computer's own cable, http://localhost:{address.port}/tv keeps the screen awake",
        others and f"If phones can't open those, put {others} in place of the address",
        WSL_CURE if "microsoft" in platform.release().lower() else "",
    ]
    return [line for line in lines if line]


def interfaces(table: str) -> list[str]:
    """The one with the default route first. A hotspot with no internet has no such route, but counts."""
    headings, *rows = (line.split() for line in table.splitlines() or [""])
    routes = [_route(dict(zip(headings, row, strict=False))) for row in rows]
    routes.sort(key=lambda route: (not route.is_default, route.metric, route.interface))
    return list(dict.fromkeys(route.interface for route in routes if route.interface != "lo"))


def _route(row: dict[str, str]) -> _Route:
    return _Route(row["Iface"], is_default=int(row["Mask"], 16) == 0, metric=int(row["Metric"]))


def address_of(interface: str) -> str | None:
    """None unless the interface is connected and has an IPv4 address."""
    question = IFREQ_NAME.pack(interface.encode())
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            (flags,) = IFREQ_FLAGS.unpack(fcntl.ioctl(handle, SIOCGIFFLAGS, question))
            (address,) = IFREQ_ADDRESS.unpack(fcntl.ioctl(handle, SIOCGIFADDR, question))
    except OSError:
        return None
    return socket.inet_ntoa(address) if flags & IFF_RUNNING else None
