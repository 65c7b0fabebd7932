"""Start a league, and change its venues and admins. Each change goes on its record."""

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue, enqueue_listeners
from core.refusal import Invalid, Refused
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.models import Membership, Role, Venue
from league.leagues import log_actions
from league.leagues.access import admins_of, staff_who_run, venues_managed_by
from league.leagues.models import MAX_ADMINS, MAX_VENUES, League

CHANGED = "league.changed"  # News that its venues, their nights or its merges have changed.


def lock_league(league: League) -> League:
    locked = League.objects.select_for_update(of=["self"], no_key=True)
    return locked.select_related("venue").get(pk=league.pk)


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
    _note_staff_admins(league)
    record(by, log_actions.STARTED, league, venue, league=name, venue=venue.name)
    return league


@transaction.atomic
def rename_league(league: League, name: str, *, by: User) -> League:
    league = lock_league(league)
    if name != league.title:
        league.name = name
        league.save(update_fields=["name"])
        record(by, log_actions.RENAMED, league, name=name)
    return league


@transaction.atomic
def set_public(league: League, is_public: bool, *, by: User | None = None) -> League:
    """Publish the league's rankings, or keep them to its players and staff."""
    league = lock_league(league)
    if is_public and league.is_for_a_club:
        raise Refused("private_club", _("A private club’s standings are only for its members."))
    if league.is_public != is_public:
        league.is_public = is_public
        league.save(update_fields=["is_public"])
        action = log_actions.PUBLISHED if is_public else log_actions.UNPUBLISHED
        record(by, action, league, league=league.title)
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
        record(by, log_actions.VENUE_INVITED, league, venue=venue.name)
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
        _note_staff_admins(league)
        record(by, log_actions.VENUE_JOINED, league, venue, league=league.title, venue=venue.name)
        announce_change(league)


@transaction.atomic
def leave(league: League, venue: Venue, *, by: User) -> None:
    """Take the venue out of the league, and its nights out of the open seasons.

    Either side can do this.
    """
    league = lock_league(league)
    if league.is_house:
        raise Refused("house_league", _("A venue cannot leave its own league."))
    if not (joining := league.joinings.filter(venue=venue).first()):
        return
    if venue == league.venue and joining.agreed:
        # Its jobs no longer decide who runs the league, which must not be left with nobody.
        league.admins.set(list(admins_of(league)) or list(staff_who_run(league)))
    league.staff_admins.filter(venue=venue).delete()
    joining.delete()
    action = log_actions.VENUE_LEFT if joining.agreed else log_actions.INVITATION_ENDED
    record(by, action, league, venue, league=league.title, venue=venue.name)
    announce_change(league)


@transaction.atomic
def add_admin(league: League, email: str, *, by: User) -> User:
    """Make someone an admin and mail her. A former manager is then one in her own right."""
    league, user = lock_league(league), User.objects.for_email(email)
    if admins_of(league).filter(pk=user.pk).exists():
        return user
    if admins_of(league).count() >= MAX_ADMINS:
        raise Invalid(
            "email", _("A league can have at most %(most)s admins.") % {"most": MAX_ADMINS}
        )
    league.admins.add(user)
    league.staff_admins.filter(user=user, venue=league.venue_id).delete()
    league.staff_admins.filter(user=user, venue__in=venues_managed_by(by)).delete()
    _note_staff_admins(league)
    record(by, log_actions.ADMIN_ADDED, league, admin=user)
    arguments = {"league_id": str(league.pk), "user_id": str(user.pk), "site": site_url()}
    enqueue("leagues.mail_admin", venue_id=league.venue_id, at=None, **arguments)
    return user


@transaction.atomic
def remove_admin(league: League, user: User, *, by: User) -> None:
    league = lock_league(league)
    admins, others = list(admins_of(league)), staff_who_run(league).exclude(pk=user.pk)
    if admins == [user] and not league.is_house and not others.exists():
        raise Refused("last_admin", _("A league needs an admin. Add someone else first."))
    if user in admins:
        league.admins.remove(user)
        record(by, log_actions.ADMIN_REMOVED, league, admin=user)


def _note_staff_admins(league: League) -> None:
    """Note which admins manage one of the league's venues, so that their rights end with that."""
    staff = Membership.objects.filter(venue__in=league.venues(), user__in=league.admins.all())
    for user, venue in staff.exclude(role=Role.HOST).values_list("user", "venue"):
        league.staff_admins.get_or_create(user_id=user, venue_id=venue)
