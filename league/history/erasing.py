"""Erase a person. Her results stay under no name, so that other people's stay whole."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from bookings.clubs.membership import change_member
from bookings.clubs.models import Kind, Member
from bookings.events.models import Event, Invitation
from bookings.payments.models import Payment
from bookings.reservations.booking import cancel, guest_of
from bookings.reservations.models import ACTIVE, Booking, Ticket
from bookings.reservations.party_changes import drop_guests
from core.accounts.models import User
from core.accounts.signin import proved_addresses
from core.outbox.models import Job
from core.players.models import Player
from core.players.names import make_distinct, name_key
from core.refusal import Invalid, Refused
from core.ui.links import new_key
from core.venues.models import Unsubscribed
from games.nights import models as nights
from league.history.mentions import erase_mentions
from league.history.models import Profile
from league.leagues import models as leagues
from league.leagues.administration import announce_change
from league.people.identity import players_of, same_name_and_address
from league.people.models import Merge
from league.seasons.models import Standing


def check_confirmation(user: User, email: str) -> None:
    """Raise `Invalid` unless she typed her own address. Erasing cannot be undone."""
    if email.lower() != user.email:
        raise Invalid("email", _("That is not the address that you are signed in with."))


@transaction.atomic
def erase(user: User) -> bool:
    """Erase her personal data, and return whether her account was deleted too.

    The account stays while she runs a venue, a league or the site.
    """
    players, addresses = players_of(user, in_any_league=True), proved_addresses(user)
    if nights.Entrant.objects.filter(
        player__in=players, night__status=nights.Night.Status.PLAYING
    ).exists():
        raise Refused(
            "night_in_play",
            _("You are in a night that is still in play. Try again once it has ended."),
        )
    theirs = leagues.League.objects.filter(
        joinings__venue__in=[each.venue_id for each in players]
    ).distinct()
    for league in theirs:
        # Her address is about to go, and without it she would become two rows.
        at_its_venues = Player.objects.filter(
            pk__in=[each.pk for each in players], venue__in=league.venues()
        )
        for keep, other in same_name_and_address(at_its_venues):
            league.merges.create(keep_id=keep, other_id=other)
        announce_change(league)
    # Someone with another address is merged with her. That row must now go by the one who stays.
    for merge in Merge.objects.filter(keep__in=players).exclude(other__in=players):
        Merge.objects.filter(pk=merge.pk).update(keep=merge.other_id, other=merge.keep_id)
        Player.objects.filter(pk=merge.other_id).update(is_duplicate=False)
    _leave_clubs(players)
    guests = _erase_bookings(players, addresses)
    erase_mentions(players, addresses, theirs)
    for player in players:
        _rename(player, _("Former player"), is_erased=True)
    for player in guests:
        _rename(player, _("A guest"), is_erased=False)
    Invitation.objects.filter(email__in=addresses).delete()
    Unsubscribed.objects.filter(email__in=addresses).delete()
    Job.objects.filter(arguments__to__in=addresses).delete()
    user.claims.all().delete()
    Profile.objects.filter(user=user).delete()
    if user.is_site_owner or user.memberships.exists() or user.leagues.exists():
        return False
    user.delete()
    return True


def _leave_clubs(players: Sequence[Player]) -> None:
    for member in Member.objects.filter(player__in=players).select_related("player", "venue"):
        change_member(member, member.name, member.player.email, member.address, Kind.FORMER)
        if member.address:
            Event.objects.filter(venue=member.venue, address=member.address).update(address="")
        User.objects.filter(member=member).delete()
        member.delete()


def _erase_bookings(players: Sequence[Player], addresses: Collection[str]) -> list[Player]:
    """Free her coming seats, and take her details off her bookings and payments.

    Return the guests who are known only by her name.
    """
    hers = Ticket.objects.with_related().filter(
        Q(player__in=players) | Q(booking__email__in=addresses, position=0)
    )
    for ticket in hers.filter(booking__status__in=ACTIVE):
        if ticket.event.is_ahead and not ticket.position:
            cancel(ticket.booking, quietly=True)
        elif ticket.event.is_ahead and not ticket.checked_in_at and ticket.paid is None:
            drop_guests(ticket.booking, [ticket.pk])
    tickets = list(hers.all())
    made = [each.booking for each in tickets if not each.position]
    named_for_her = {name_key(guest_of(each.name)) for each in made}
    guests = list(Player.objects.filter(tickets__booking__in=made, name_key__in=named_for_her))
    for ticket in tickets:
        Ticket.objects.filter(pk=ticket.pk).update(key=new_key(), former_key="")
    blank = dict.fromkeys(("email", "note", "request_id", "request_digest", "form_id"), "")
    Booking.objects.filter(pk__in=[each.pk for each in made]).update(
        name=_("Former player"), answers={}, **blank
    )
    Payment.objects.filter(
        Q(email__in=addresses) | Q(ticket_key__in=[t.key for t in tickets])
    ).update(name=_("Former player"), email="")
    return guests


def _rename(player: Player, name: str, *, is_erased: bool) -> None:
    Player.objects.filter(pk=player.pk).update(
        name=name, name_key=name_key(name), email="", is_erased=is_erased
    )
    for entrant in nights.Entrant.objects.filter(player=player.pk):
        others = entrant.night.entrants.exclude(pk=entrant.pk).values_list("name", flat=True)
        entrant.name = entrant.public_name = make_distinct([name], others)[0]
        entrant.save(update_fields=["name", "public_name"])
    Standing.objects.filter(player=player.pk).update(public_name=name)
