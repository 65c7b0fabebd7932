"""Build absolute links, and the keys that make a link private."""

from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import get_random_string

KEY_LENGTH = 24
CODE_LENGTH = 8
THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def new_key() -> str:
    """Return a random key of 120 bits.

    It has only letters and digits, because mail programs drop a trailing dash from a link.
    """
    return get_random_string(KEY_LENGTH, "abcdefghijkmnpqrstuvwxyz23456789")


def new_code() -> str:
    """Return a random code for people to type. It has no vowels, and no signs that look alike."""
    return get_random_string(CODE_LENGTH, "CDFHJKMNPRTVWX34679")


def map_url(place: str) -> str:
    """Return a link that finds a place on a map, in the phone's map app if it has that one."""
    return f"https://www.google.com/maps/search/?{urlencode({'api': 1, 'query': place})}"


def site_url() -> str:
    """Return the site's address, for links in mail.

    It never comes from a request, whose Host header anyone can choose.
    """
    return str(settings.SITE_URL or settings.SERVED_AT)


def has_public_address() -> bool:
    """Return whether links work from home, and not only on the wifi that the site is on."""
    host = urlsplit(settings.SITE_URL).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".lan", ".home.arpa"))


def absolute(request: HttpRequest, path: str) -> str:
    """Return a full link that works for whoever made this request."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def shareable(request: HttpRequest, path: str) -> str:
    """Return a full link for other people's phones, which cannot use the host's `localhost`."""
    if split_domain_port(request.get_host())[0] in THIS_MACHINE:
        return f"{site_url()}{path}"
    return absolute(request, path)


def reaches_phones(link: str) -> bool:
    """Return whether a link can work on any device but the one that runs the site."""
    return split_domain_port(urlsplit(link).netloc)[0] not in THIS_MACHINE
