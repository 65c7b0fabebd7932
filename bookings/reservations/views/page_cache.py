"""Let a crowd of strangers share one rendering of an event's page each second.

That matters when booking opens. A page that few are asking for is rendered for each of them, and so
is always exact.
"""

import time
from collections import Counter
from collections.abc import Callable
from threading import Lock

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.translation import get_language

from bookings.reservations.payment_hooks import HOLD_COOKIE
from core.ui.links import new_key

A_CROWD = 4  # Views of one page in a second, in one process.
FRESH_SECONDS = 1
OLDEST_SECONDS = 1.5  # While another thread draws it again.
TOKEN, NONCE = new_key(), new_key()  # Placeholders, which are replaced for each visitor.
HER_OWN = {settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name, HOLD_COOKIE}

Draw = Callable[[str, str], HttpResponse]  # Given the CSRF token and the form's nonce.


class Crowd:
    """This counts the views of each page in one process, and keeps the pages that are busy."""

    def __init__(self) -> None:
        self._second, self._views = 0, Counter[str]()
        self._drawn: dict[str, tuple[float, bytes]] = {}
        self._drawing = Lock()

    def page(self, request: HttpRequest, draw: Draw) -> HttpResponse | None:
        """Return the shared page with her own token and nonce, if she is a stranger in a crowd.

        Otherwise return None.
        """
        if request.method != "GET" or request.GET or HER_OWN & request.COOKIES.keys():
            return None
        key = f"{request.scheme} {request.get_host()} {request.path} {get_language()}"
        if self._count_view(key) < A_CROWD and key not in self._drawn:
            return None
        page = self._shared_page(key, draw).replace(TOKEN.encode(), get_token(request).encode())
        return HttpResponse(page.replace(NONCE.encode(), new_key().encode()))

    def _count_view(self, key: str) -> int:
        if (second := int(time.monotonic())) != self._second:
            busy = self._views if second == self._second + 1 else Counter()
            self._drawn = {
                each: page for each, page in list(self._drawn.items()) if busy[each] >= A_CROWD
            }
            self._second, self._views = second, Counter()
        self._views[key] += 1
        return self._views[key]

    def _shared_page(self, key: str, draw: Draw) -> bytes:
        limit = OLDEST_SECONDS if self._drawing.locked() else FRESH_SECONDS
        if page := self._younger_than(limit, key):
            return page
        with self._drawing:
            if not (page := self._younger_than(FRESH_SECONDS, key)):
                began, page = time.monotonic(), draw(TOKEN, NONCE).content
                self._drawn[key] = began, page
            return page

    def _younger_than(self, seconds: float, key: str) -> bytes:
        drawn_at, page = self._drawn.get(key, (0, b""))
        return page if time.monotonic() - drawn_at < seconds else b""


crowd = Crowd()
