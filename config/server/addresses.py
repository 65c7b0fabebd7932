"""Where the server listens, and the address at which other devices can reach it."""

import os
import re
import socket
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
from django.conf import settings

EVERY_INTERFACE = ("0.0.0.0", "::")
# Linux and macOS give an adapter a short name. Windows describes it, as in "Hyper-V Virtual …".
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale")
VIRTUAL_BY_DESCRIPTION = re.compile(
    r"^(bridge|wg|zt|tap)|virtual|vmware|hyper-v|vpn|wintun|wireguard|tunnel|zerotier|hamachi"
    r"|anyconnect|bluetooth|loopback"
)
LAST_ADDRESS = "address"  # In the data folder.


def listening_address(host: str, port: int) -> str:
    """The IP address for `host`, or an OSError if the port cannot be had there.

    Granian shares ports between processes, so it would not notice another server on this one.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.socket(family) as probe:
        if os.name == "posix":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
        return str(probe.getsockname()[0])


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses on other networks, with the likeliest to be the wifi first."""
    found = [
        (_is_virtual(adapter.nice_name.lower()), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private))
    return [str(ip) for _, ip in found if not ip.is_loopback and not ip.is_link_local]


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def note_address(address: str) -> None:
    """Store where the site is served, for commands that print a link."""
    Path(settings.DATA_DIR, LAST_ADDRESS).write_text(address)


def last_address() -> str:
    path = Path(settings.DATA_DIR, LAST_ADDRESS)
    return path.read_text() if path.exists() else str(settings.SERVED_AT)


def _is_virtual(name: str) -> bool:
    return name.startswith(VIRTUAL_INTERFACES) or bool(VIRTUAL_BY_DESCRIPTION.search(name))
