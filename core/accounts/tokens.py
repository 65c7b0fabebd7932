"""API tokens."""

import secrets
from hashlib import sha256
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from core.accounts.models import Token, User


def issue_token(user: User) -> str:
    secret = f"ht_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=_digest(secret))
    return secret


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        tokens = Token.objects.select_related("user").filter(user__is_active=True)
        token = tokens.filter(digest=_digest(secret.strip())).first()
        if token is None:
            raise AuthenticationFailed(_("This token is not known."))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
