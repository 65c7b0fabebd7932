"""Write an action into the log. The action calls this itself, in its own transaction."""

from typing import Any

from django.db.models import Model

from core.accounts.models import User
from core.audit.actions import Action, params_to_json
from core.audit.models import LogEntry

PARENTS = {"booking": "event", "night": "event", "event": "venue"}


def record(by: User | None, action: Action, /, *about: Model, **params: object) -> LogEntry | None:
    """Record an action about a venue, an event, a booking, a night or a league, and return it.

    `by` is the member of staff who acted. With none, as when a player or a timer acts, only a
    night's or a league's log takes the entry. `actions.to_json` says what a parameter may be.
    """
    if by is None and not any(each._meta.model_name in ("night", "league") for each in about):
        return None
    links = links_to(*about)
    if by is None:
        links.pop("venue", None)
    token = by.token_name if by else None
    return LogEntry.objects.create(
        code=action.code, params=params_to_json(params), by=by, token=token, **links
    )


def links_to(*about: Model) -> dict[str, Any]:
    """Return an entry's links to these things, and to the event and the venue that they are in.

    A venue's own league is in that venue. Any other league is in none.
    """
    links: dict[str, Any] = {}
    for thing in about:
        kind = str(thing._meta.model_name)
        links[kind] = thing
        if parent := "venue" if getattr(thing, "is_house", False) else PARENTS.get(kind):
            links = links_to(getattr(thing, parent)) | links
    return links
