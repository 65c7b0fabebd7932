"""Keeps the keys of a browser's quick games in a cookie of their own, apart from its session."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core.crypto import digest
from core.ui.links import KEY_LENGTH
from games.quick.models import LIFETIME, QuickGame, QuickGameQuerySet

COOKIE = "quick_games"
MOST_REMEMBERED = 20


def keys_in(request: HttpRequest) -> list[str]:
    """Return the keys that this browser holds, the one that it used last first."""
    keys = request.COOKIES.get(COOKIE, "").split(".")[:MOST_REMEMBERED]
    return [key for key in keys if len(key) == KEY_LENGTH and key.isascii() and key.isalnum()]


def games_of(request: HttpRequest) -> QuickGameQuerySet:
    """Return the games whose links this browser holds. With no cookie, it makes no query."""
    digests = [digest(key) for key in keys_in(request)]
    games = QuickGame.objects.unexpired().filter(key_digest__in=digests)
    return games.select_related("venue", "host").order_by("-expires_at")


def key_of(request: HttpRequest, game: QuickGame) -> str:
    """Return the key of a game that this browser holds."""
    return next(key for key in keys_in(request) if digest(key) == game.key_digest)


def remember(request: HttpRequest, response: HttpResponse, key: str) -> HttpResponse:
    """Add a key to the browser's cookie, for as long as its game can last."""
    keys = [*dict.fromkeys([key, *keys_in(request)])][:MOST_REMEMBERED]
    response.set_cookie(
        COOKIE,
        ".".join(keys),
        max_age=LIFETIME,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
