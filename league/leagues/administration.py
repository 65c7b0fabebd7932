"""Start a league, and change its venues and admins. Each change goes on its record."""

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.outbox.jobs import enqueue, enqueue_listeners
from core.refusal import Invalid, Refused
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.models import Venue
from league.leagues.access import venues_managed_by
from league.leagues.models import MAX_ADMINS, MAX_VENUES, League

CHANGED = "league.changed"  # News that its venues, their nights or its merges have changed.


def lock_league(league: League) -> League:
    locked = League.objects.select_for_update(of=["self"], no_key=True)
    return locked.select_related("venue").get(pk=league.pk)


def log_change(league: League, by: User | None, text: str) -> None:
    league.changes.create(by=by, old_text=text)


def announce_change(league: League) -> None:
    """Queue the jobs that follow a change to the league, such as updating its standings."""
    enqueue_listeners(CHANGED, venue_id=league.venue_id, league_id=str(league.pk))


@transaction.atomic
def house_league(venue: Venue) -> League:
    """Return the venue's own league, creating it if needed."""
    league, new = League.objects.get_or_create(venue=venue, is_house=True)
    if new:
        league.joinings.create(venue=venue, agreed=True)
    return league


@transaction.atomic
def create_league(venue: Venue, name: str, *, by: User) -> League:
    """Start a league with this venue in it, and `by` as its admin.

    The same name from the same person again is a double tap, and returns the first league.
    """
    lock_venue(venue.pk)
    if earlier := venue.own_leagues.filter(name=name, admins=by).first():
        return earlier
    league = League.objects.create(venue=venue, name=name)
    league.joinings.create(venue=venue, agreed=True)
    league.admins.add(by)
    log_change(league, by, _("Started the league at %(venue)s.") % {"venue": venue.name})
    return league


@transaction.atomic
def rename_league(league: League, name: str, *, by: User) -> League:
    league = lock_league(league)
    if name != league.title:
        league.name = name
        league.save(update_fields=["name"])
        log_change(league, by, _("Named the league “%(name)s”.") % {"name": name})
    return league


@transaction.atomic
def invite_venue(league: League, venue: Venue, *, by: User) -> None:
    """Invite a venue to the league. If `by` manages that venue too, it joins at once."""
    league = lock_league(league)
    if league.is_house:
        raise Refused("house_league", _("This is one venue’s own league. Start another to share."))
    if league.joinings.exclude(venue=venue).count() >= MAX_VENUES:
        raise Invalid(
            "venue", _("A league can have at most %(most)s venues.") % {"most": MAX_VENUES}
        )
    if league.joinings.get_or_create(venue=venue)[1]:
        log_change(league, by, _("Invited %(venue)s.") % {"venue": venue.name})
    if venues_managed_by(by).filter(pk=venue.pk).exists():
        join(league, venue, by=by)


@transaction.atomic
def join(league: League, venue: Venue, *, by: User) -> None:
    """Accept the league's invitation for the venue."""
    joining = lock_league(league).joinings.filter(venue=venue).first()
    if joining is None:
        raise Refused("not_invited", _("That league’s invitation has been withdrawn."))
    if not joining.agreed:
        league.joinings.filter(venue=venue).update(agreed=True)
        log_change(league, by, _("%(venue)s agreed to join.") % {"venue": venue.name})
        announce_change(league)


@transaction.atomic
def leave(league: League, venue: Venue, *, by: User) -> None:
    """Take the venue out of the league, and its nights out of the open seasons.

    Either side can do this.
    """
    league = lock_league(league)
    if league.is_house:
        raise Refused("house_league", _("A venue cannot leave its own league."))
    if league.joinings.filter(venue=venue).delete()[0]:
        log_change(league, by, _("Took %(venue)s out of the league.") % {"venue": venue.name})
        announce_change(league)


@transaction.atomic
def add_admin(league: League, email: str, *, by: User) -> User:
    league, user = lock_league(league), User.objects.for_email(email)
    if league.admins.filter(pk=user.pk).exists():
        return user
    if league.admins.count() >= MAX_ADMINS:
        raise Invalid(
            "email", _("A league can have at most %(most)s admins.") % {"most": MAX_ADMINS}
        )
    league.admins.add(user)
    log_change(league, by, _("Made %(email)s an admin.") % {"email": user.email})
    arguments = {"league_id": str(league.pk), "user_id": str(user.pk), "site": site_url()}
    enqueue("leagues.mail_admin", venue_id=league.venue_id, at=None, **arguments)
    return user


@transaction.atomic
def remove_admin(league: League, user: User, *, by: User) -> None:
    league = lock_league(league)
    admins = list(league.admins.all())
    if admins == [user] and not league.is_house:
        raise Refused("last_admin", _("A league needs an admin. Add someone else first."))
    if user in admins:
        league.admins.remove(user)
        log_change(league, by, _("Removed %(email)s as an admin.") % {"email": user.email})
