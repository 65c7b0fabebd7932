"""Issue API tokens, and authenticate requests by them."""

import secrets
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from core.accounts.models import Token, User
from core.crypto import digest

TokenReader = Callable[[Request, str], User | AnonymousUser | None]
_token_readers: list[TokenReader] = []


def register_token_reader(read: TokenReader) -> None:
    """Register a reader for a kind of token that belongs to no account, such as a quick game's.

    It returns whom the request acts as, or None for a token that it does not know.
    """
    _token_readers.append(read)


def issue_token(
    user: User, name: str = "", *, read_only: bool = False, venue_id: UUID | None = None
) -> str:
    """Create a token and return its secret, which cannot be read again later."""
    secret = f"ht_{secrets.token_urlsafe(32)}"
    Token.objects.create(
        user=user, digest=digest(secret), name=name, read_only=read_only, venue_id=venue_id
    )
    return secret


def _is_about_the_whole_account(request: Request) -> bool:
    """Return whether the request is for her history, or starts a venue or a league.

    For all other routes, the access check looks at the token's venue.
    """
    path = request.path.removeprefix("/api/v1/")
    starts_one = request.method == "POST" and (path == "venues/" or path.endswith("/leagues/"))
    return starts_one or path.startswith("me/")


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User | AnonymousUser, Token | None] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        tokens = Token.objects.select_related("user").filter(user__is_active=True)
        token = tokens.filter(digest=digest(secret.strip())).first()
        if token is None:
            for read in _token_readers:
                if user := read(request, secret.strip()):
                    return user, None
            raise AuthenticationFailed(_("This token is not known."))
        if token.read_only and request.method not in SAFE_METHODS:
            raise PermissionDenied(_("This token can only read."))
        if token.venue_id and _is_about_the_whole_account(request):
            raise PermissionDenied(_("This token is limited to one venue."))
        token.user.only_venue, token.user.token_name = token.venue_id, token.name
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """This extension describes token authentication in the OpenAPI schema."""

    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
