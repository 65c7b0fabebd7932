"""Absolute links, and the keys that make a link private."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import get_random_string

KEY_LENGTH = 24
THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def new_key() -> str:
    """Letters and digits alone, as mail programs drop a trailing dash from a link. 120 bits."""
    return get_random_string(KEY_LENGTH, "abcdefghijkmnpqrstuvwxyz23456789")


def site_url() -> str:
    """For links in mail. It never comes from a request, whose Host header anyone can choose."""
    return str(settings.SITE_URL or settings.SERVED_AT)


def has_public_address() -> bool:
    """Whether links work from home, and not only on the wifi that the site is on."""
    host = urlsplit(settings.SITE_URL).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".lan", ".home.arpa"))


def absolute(request: HttpRequest, path: str) -> str:
    """A link for whoever made this request."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def shareable(request: HttpRequest, path: str) -> str:
    """A link for other people's phones, which cannot use the host's `localhost`."""
    if split_domain_port(request.get_host())[0] in THIS_MACHINE:
        return f"{site_url()}{path}"
    return absolute(request, path)


def reaches_phones(link: str) -> bool:
    return split_domain_port(urlsplit(link).netloc)[0] not in THIS_MACHINE
