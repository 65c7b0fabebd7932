"""Post to an address that a stranger chose, without letting it reach our own network."""

import http.client
import ssl
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from datetime import timedelta
from ipaddress import IPv4Address, ip_address, ip_network
from socket import SHUT_RDWR, SOCK_STREAM, create_connection, getaddrinfo, socket
from threading import Timer
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from core.job_errors import JobFailed

SECONDS = 15  # Standard Webhooks advises 15 to 30.
LONGEST_RETRY_AFTER = timedelta(days=1)
NAT64 = ip_network("64:ff9b::/96")


class Unreachable(JobFailed):
    pass


class NoAnswer(Unreachable):
    """The server kept us waiting until we gave up."""


class Answer(NamedTuple):
    status: int
    retry_after: timedelta | None


def is_public(text: str) -> bool:
    """Return whether an IP address is on the public internet, also when IPv6 wraps it."""
    address = ip_address(text)
    if not isinstance(address, IPv4Address):
        translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(str(inner))
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def public_address(url: str) -> tuple[str, int]:
    """Return the IP address and port to connect to, or raise `Unreachable`.

    A name that has any private address is refused altogether.
    """
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
        addresses = [
            str(each[4][0]) for each in getaddrinfo(parts.hostname, port, type=SOCK_STREAM)
        ]
    except (OSError, ValueError) as error:
        raise Unreachable(_("No server has this name.")) from error
    if not all(map(is_public, addresses)):
        raise Unreachable(_("This leads to a private or local address, which is not allowed."))
    return addresses[0], port


def post(url: str, headers: Mapping[str, str], body: bytes) -> int:
    """Post the body, and return the response's status."""
    return answer_to(url, headers, body).status


def answer_to(url: str, headers: Mapping[str, str], body: bytes) -> Answer:
    """Post the body, and return the answer.

    It connects to the address that was checked, and follows no redirect.
    """
    address, parts = public_address(url), urlsplit(url)
    target = quote(f"{parts.path or '/'}?{parts.query}".removesuffix("?"), safe="/?&=%+:@,;")
    started = time.perf_counter()
    try:
        with create_connection(address, SECONDS) as plain, plain.dup() as handle:
            deadline = Timer(SECONDS, _cut_off, [handle])  # An answer could drip in for ever.
            deadline.start()
            try:
                with closing(
                    http.client.HTTPConnection(parts.hostname or "", parts.port)
                ) as connection:
                    connection.sock = (
                        _with_tls(plain, parts.hostname) if parts.scheme == "https" else plain
                    )
                    connection.request("POST", target, body, dict(headers))
                    with connection.getresponse() as response:
                        return Answer(response.status, _wait_in(response.getheader("Retry-After")))
            finally:
                deadline.cancel()
    except (OSError, ValueError, http.client.HTTPException) as error:
        if time.perf_counter() - started >= SECONDS:
            reason = _("It did not answer within %(seconds)s s.") % {"seconds": SECONDS}
            raise NoAnswer(reason) from error
        if isinstance(error, ssl.SSLError):
            raise Unreachable(_("Its TLS or its certificate is not valid.")) from error
        raise Unreachable(_("It refused the connection, or hung up.")) from error


def _wait_in(retry_after: str | None) -> timedelta | None:
    """Return the wait in a `Retry-After` header, which has seconds or a date."""
    value = (retry_after or "").strip()[:40]
    at = parse_http_date_safe(value)
    seconds = int(value) if value.isdecimal() else at and at - time.time()
    longest = LONGEST_RETRY_AFTER.total_seconds()
    return timedelta(seconds=min(seconds, longest)) if seconds and seconds > 0 else None


def _with_tls(plain: socket, name: str | None) -> socket:
    return ssl.create_default_context().wrap_socket(plain, server_hostname=name)


def _cut_off(handle: socket) -> None:
    with suppress(OSError):
        handle.shutdown(SHUT_RDWR)
