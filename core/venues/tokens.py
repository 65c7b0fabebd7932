"""Make and revoke a person's API tokens, on the record of each venue that they reach."""

from uuid import UUID

from django.db import transaction

from core.accounts.models import Token, User
from core.accounts.tokens import issue_token
from core.audit.actions import Action
from core.audit.recording import record
from core.venues.access import venues_of
from core.venues.log_actions import TOKEN_MADE, TOKEN_REVOKED


@transaction.atomic
def make_token(user: User, name: str, *, read_only: bool, venue_id: UUID | None) -> str:
    """Create a token, and return its secret."""
    _record_where_it_works(user, TOKEN_MADE, name, venue_id)
    return issue_token(user, name, read_only=read_only, venue_id=venue_id)


@transaction.atomic
def revoke_token(token: Token) -> None:
    if Token.objects.filter(pk=token.pk).delete()[0]:
        _record_where_it_works(token.user, TOKEN_REVOKED, token.name, token.venue_id)


def _record_where_it_works(user: User, action: Action, name: str, venue_id: UUID | None) -> None:
    for venue in venues_of(user):
        if venue_id in (None, venue.pk):
            record(user, action, venue, name=name)
