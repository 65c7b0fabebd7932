"""Identify the network that a request came from, without giving its address away."""

from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

MARK_LENGTH = 16


def network_of(request: HttpRequest) -> str:
    """Return a short hash of the request's network.

    Only our own proxies' entries in X-Forwarded-For count. An IPv6 /64 is one network, since one
    home has all of it.
    """
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    is_proxied = 0 < settings.PROXIES <= len(forwarded) and forwarded[-settings.PROXIES].strip()
    address = is_proxied or request.META.get("REMOTE_ADDR", "")
    try:
        network = ip_network(address.removeprefix("::ffff:"))
        address = str(network.supernet(new_prefix=64) if network.version == 6 else network)
    except ValueError:
        address = address[:100]
    return salted_hmac("headtable.network", address, algorithm="sha256").hexdigest()[:MARK_LENGTH]
