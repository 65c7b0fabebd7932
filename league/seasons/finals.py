"""Invite a season's top players to a finals night. That night does not count in the season."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from math import ceil
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from bookings.events.capacity import SEATS_AT_A_TABLE
from bookings.events.inviting import address_invitation, invite
from bookings.events.locks import lock_event
from bookings.events.models import TITLE_LENGTH, Event, Invitation, Status, Visibility
from bookings.events.plan import Plan
from bookings.events.planning import plan_event
from core.accounts.models import User
from core.audit.recording import record
from core.players.models import NAME_LENGTH, Player
from core.players.names import name_key
from core.refusal import Invalid, Refused
from core.venues.models import Venue
from games.nights.hosting.rule_changes import copy_rules
from league.leagues.access import venues_managed_by
from league.people.identity import people_in
from league.seasons import log_actions
from league.seasons.counted_nights import nights_of
from league.seasons.models import Season, Standing
from league.seasons.names import distinct_names
from league.seasons.standings import lock_season, recompute

MAX_FINALISTS = 200


@dataclass(frozen=True, slots=True)
class NewNight:
    """This is a finals night that has yet to be planned."""

    venue: Venue
    starts_at: datetime


@dataclass(frozen=True, slots=True)
class Finalist:
    name: str
    email: str
    # A merge or a claim changes what she goes by. These are all her name keys and addresses.
    aliases: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)


def nights_for_finals(season: Season, user: User) -> QuerySet[Event]:
    """Return the coming nights that the user may choose for the finals.

    An invitation opens a night, so one that is not public needs a manager of its venue.
    """
    events = (
        Event.objects.filter(venue__in=season.league.venues(), booking_closed=False)
        .published()
        .coming()
    )
    hers = Q(venue__in=venues_managed_by(user)) | Q(pk__in=Event.objects.listed().values("pk"))
    return events.filter(hers | Q(pk__in=season.finals_nights().values("pk"))).select_related(
        "venue"
    )


def venues_for_finals(season: Season, user: User) -> QuerySet[Venue]:
    """Return the league's venues where the user may plan a new night for the finals."""
    return (
        season.league.venues().filter(pk__in=venues_managed_by(user).values("pk")).order_by("name")
    )


@transaction.atomic
def hold_finals(season: Season, night: Event | NewNight, top: int, *, by: User) -> list[Finalist]:
    """Invite the season's top players to a finals night, and return them.

    All who tie for the last place are invited. Asking again for more invites only the next ones.
    A night that was the finals before stays one, until it is released.
    """
    season = recompute(season.pk) or season
    finalists = top_players(season, top)
    if not finalists:
        raise Refused("no_finalists", _("Nobody is ranked yet, so there is nobody to invite."))
    event = (
        _plan_finals_night(season, night, len(finalists), by)
        if isinstance(night, NewNight)
        else night
    )
    if not nights_for_finals(season, by).filter(pk=event.pk).exists():
        raise Invalid(
            "night", _("Choose a night that is still to come, at one of the league’s venues.")
        )
    held = invitations_held(lock_event(event.pk), finalists)
    made = invite(event, [(each.name, each.email) for each in finalists if each not in held])
    for each, invitation in held.items():
        if each.email and not invitation.email:
            address_invitation(invitation, each.name, each.email)
    if made or season.finals != event:
        words = {"count": len(finalists), "season": season.name, "day": event.local_start.date()}
        record(by, log_actions.FINALISTS_INVITED, season.league, event, **words)
    if season.finals and season.finals != event:
        season.earlier_finals.add(season.finals)
    season.earlier_finals.remove(event)
    season.finals = event
    season.save(update_fields=["finals"])
    recompute(season.pk)
    return finalists


@transaction.atomic
def release_finals(season: Season, event_id: UUID, *, by: User | None = None) -> None:
    """Make a finals night an ordinary night again. Its invitations and bookings stay."""
    season = lock_season(season.pk) or season
    if not (event := season.finals_nights().filter(pk=event_id).first()):
        return
    season.finals = season.finals_nights().exclude(pk=event.pk).last()
    season.earlier_finals.remove(*filter(None, (event, season.finals)))
    season.finals_winners.pop(str(event.pk), None)
    season.save(update_fields=["finals", "finals_winners"])
    words = {"season": season.name, "day": event.local_start.date()}
    record(by, log_actions.FINALS_RELEASED, season.league, **words)
    recompute(season.pk)


def invited_to_finals(season: Season) -> list[Finalist]:
    """Return the season's players who are invited, even those who have since dropped in rank.

    Anyone else whom the venue has invited is left out.
    """
    if not season.finals:
        return []
    rows = _saved_rows(season)
    held = invitations_held(season.finals, _as_finalists(season, rows, rows))
    return [replace(each, email=invitation.email) for each, invitation in held.items()]


def invitations_held(event: Event, finalists: Iterable[Finalist]) -> dict[Finalist, Invitation]:
    """Return the invitation of each finalist who has one, under any of her names and addresses.

    Of two, the one that was emailed is returned.
    """
    made = {(name_key(each.name), each.email): each for each in event.invitations.all()}
    held = {}
    for each in finalists:
        if hers := [made[alias] for alias in each.aliases if alias in made]:
            held[each] = max(hers, key=lambda invitation: (bool(invitation.email), invitation.pk))
    return held


def top_players(season: Season, top: int, rows: Iterable[Standing] | None = None) -> list[Finalist]:
    """Return the top players with their addresses. `rows` stand in for the saved table."""
    table = _saved_rows(season) if rows is None else list(rows)
    return _as_finalists(season, [each for each in table if each.rank and each.rank <= top], table)


def _saved_rows(season: Season) -> list[Standing]:
    return list(season.standings.select_related("player").defer("detail"))


def _as_finalists(season: Season, rows: list[Standing], table: list[Standing]) -> list[Finalist]:
    """Return the people on some of a table's rows, each once.

    Her address is that of the account that claimed one of her players, or else that player's own.
    With no address she goes by her name in the table, so that two namesakes get an invitation each.
    """
    people, names = people_in(season.league), distinct_names(each.player for each in table)
    theirs = Player.objects.filter(
        pk__in=[pk for row in rows for pk in people.players(row.player_id)]
    )
    listed = {name_key(name) for name in names.values()}
    with_address: dict[UUID, tuple[str, str]] = {}
    once_without_address: set[UUID] = set()
    aliases: dict[UUID, set[tuple[str, str]]] = defaultdict(set)
    for pk, name, own, claimed in theirs.order_by("created_at").values_list(
        "pk", "name", "email", "claim__user__email"
    ):
        person, key = people.of(pk), name_key(name)
        aliases[person] |= {(key, email) for email in (own, claimed) if email}
        if claimed or own:
            with_address[person] = (name, claimed or own)
        if not own:
            once_without_address.add(person)
            if pk in names:
                aliases[person].add((name_key(names[pk][-NAME_LENGTH:]), ""))
            elif key not in listed:  # A name in the table belongs to that row.
                aliases[person].add((key, ""))
    finalists: dict[UUID, Finalist] = {}  # A closed table may have two rows that are now one.
    for row in rows:
        if not row.player.is_erased:
            person = people.of(row.player_id)
            name = names[row.player_id][-NAME_LENGTH:]  # The longest name must keep its number.
            if person in once_without_address:
                aliases[person].add((name_key(name), ""))
            name, email = with_address.get(person, (name, ""))
            finalists.setdefault(person, Finalist(name, email, frozenset(aliases[person])))
    return list(finalists.values())


def _plan_finals_night(season: Season, night: NewNight, players: int, by: User) -> Event:
    if night.venue not in venues_for_finals(season, by):
        raise Invalid("night", _("Only a manager of that venue can plan a night there."))
    for earlier in season.finals_nights().filter(venue=night.venue, starts_at=night.starts_at):
        if earlier.is_published:
            return earlier
    title = (_("Finals: %(season)s") % {"season": season.name})[:TITLE_LENGTH]
    seats = ceil(players / SEATS_AT_A_TABLE) * SEATS_AT_A_TABLE
    plan = Plan(
        title,
        night.starts_at,
        seats,
        Status.PUBLISHED,
        visibility=Visibility.INVITATION,
        largest_party=1,
    )
    event = plan_event(night.venue, plan)
    if (
        last := nights_of(season)
        .filter(event__venue=night.venue)
        .exclude(current=None)
        .order_by("played_on")
        .last()
    ):
        copy_rules(last.event, event)
    return event
