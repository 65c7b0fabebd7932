"""Erase a person. Her results stay under no name, so that other people's stay whole."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from bookings.clubs.membership import change_member
from bookings.clubs.models import Kind, Member
from bookings.events.models import Event, Invitation
from bookings.payments.models import Payment
from bookings.reservations.booking import cancel
from bookings.reservations.models import Booking, Purchase, Ticket
from bookings.reservations.party import guest_of
from bookings.reservations.party_changes import drop_guests
from bookings.reservations.sales import reduce_purchase
from core.accounts.models import User
from core.accounts.signin import proved_addresses
from core.outbox.models import Job
from core.players.models import Player
from core.players.names import make_distinct, name_key
from core.refusal import Invalid, Refused
from core.ui.links import new_key
from core.venues.models import Unsubscribed
from games.nights import models as nights
from league.history.belongings import her_arrivals, her_payments, her_tickets
from league.history.mentions import erase_mentions
from league.history.models import Profile
from league.imports.models import ReplacedCard
from league.leagues import models as leagues
from league.leagues.access import leagues_run_by
from league.leagues.administration import announce_change
from league.people.identity import (
    joined_by_claims,
    others_under_her_address,
    players_of,
    same_name_and_address,
)
from league.people.models import Merge
from league.regulars.models import Follower, StandingSeat
from league.seasons.models import Standing


def check_confirmation(user: User, email: str) -> None:
    """Raise `Invalid` unless she typed her own address. Erasing cannot be undone."""
    if email.lower() != user.email:
        raise Invalid("email", _("That is not the address that you are signed in with."))


def why_not_yet(user: User) -> str:
    """Return why she cannot be erased now, or "" if she can."""
    playing = nights.Entrant.objects.filter(night__status=nights.Night.Status.PLAYING)
    if playing.filter(player__in=players_of(user, in_any_league=True)).exists():
        return _("You are in a night that is still in play. Try again once it has ended.")
    return ""


@transaction.atomic
def erase(user: User) -> bool:
    """Erase her personal data, and return whether her account was deleted too.

    Those who she says are not her keep their names, nights and seats. The account stays while
    she runs a venue, a league or the site.
    """
    players, addresses = players_of(user, in_any_league=True), proved_addresses(user)
    if reason := why_not_yet(user):
        raise Refused("night_in_play", reason)
    theirs = leagues.League.objects.filter(
        joinings__venue__in=[each.venue_id for each in players]
    ).distinct()
    others = list(others_under_her_address(user).exclude(pk__in=[each.pk for each in players]))
    _keep_rows_whole(players, others)
    # Someone with another address is merged with her. That row must now go by the one who stays.
    for merge in Merge.objects.filter(keep__in=players).exclude(other__in=players):
        Merge.objects.filter(pk=merge.pk).update(keep=merge.other_id, other=merge.keep_id)
        Player.objects.filter(pk=merge.other_id).update(is_duplicate=False)
    _leave_clubs(players)
    her_arrivals(user, players).delete()
    guests = _erase_bookings(user, players)
    erase_mentions(players, addresses, theirs)
    for player in players:
        _rename(player, _("Former player"), is_erased=True)
    for player in guests:
        _rename(player, _("A guest"), is_erased=False)
    _take_her_address_off(others, addresses)
    replaced = ReplacedCard.objects.filter(Q(player__in=players) | Q(email__in=addresses))
    replaced.update(name=_("Former player"), email="")
    Invitation.objects.filter(email__in=addresses).delete()
    Follower.objects.filter(email__in=addresses).delete()
    StandingSeat.objects.filter(player__in=[*players, *others]).delete()
    Unsubscribed.objects.filter(email__in=addresses).delete()
    Job.objects.filter(arguments__to__in=addresses).delete()
    user.claims.all().delete()
    user.not_me.all().delete()
    Profile.objects.filter(user=user).delete()
    if user.is_site_owner or user.memberships.exists() or leagues_run_by(user).exists():
        return False
    user.delete()
    return True


def cancelled_by_erasing(user: User) -> list[Ticket]:
    """Return her tickets for coming nights that erasing would give up."""
    hers = her_tickets(user, players_of(user, in_any_league=True)).active()
    return [
        each
        for each in hers.order_by("booking__event__starts_at", "pk")
        if each.event.is_ahead
        and not (each.position and (each.checked_in_at or _is_paid_here(each)))
    ]


def _is_paid_here(ticket: Ticket) -> bool:
    return ticket.paid is not None and not ticket.is_paid_elsewhere


def _keep_rows_whole(players: Sequence[Player], others: Sequence[Player]) -> None:
    """Merge those whom only her address or her claims make one person, since these are to go."""
    hers, everyone = {each.pk for each in players}, [*players, *others]
    near = leagues.League.objects.filter(joinings__venue__in={each.venue_id for each in everyone})
    for league in near.distinct():
        venues = list(league.venues().values_list("pk", flat=True))
        there = Player.objects.filter(pk__in=[each.pk for each in everyone], venue__in=venues)
        claimed = [pair for pair in joined_by_claims(venues) if pair[1] in hers]
        for keep, other in [*same_name_and_address(there), *claimed]:
            if not league.merges.filter(keep=keep, other=other).exists():
                league.merges.create(keep_id=keep, other_id=other)
        announce_change(league)


def _take_her_address_off(others: Sequence[Player], addresses: Collection[str]) -> None:
    """Remove her address from the other people who used it, and leave all else of theirs."""
    for player in others:
        hers = Q(email__in=addresses, name__iexact=player.name)
        Invitation.objects.filter(hers).update(email="")
    Player.objects.filter(pk__in=[each.pk for each in others]).update(email="")
    ReplacedCard.objects.filter(player__in=others).update(email="")
    Booking.objects.filter(email__in=addresses).update(email="")
    Payment.objects.filter(email__in=addresses).update(email="")


def _leave_clubs(players: Sequence[Player]) -> None:
    for member in Member.objects.filter(player__in=players).select_related("player", "venue"):
        change_member(member, member.name, member.player.email, member.address, Kind.FORMER)
        if member.address:
            Event.objects.filter(venue=member.venue, address=member.address).update(address="")
        User.objects.filter(member=member).delete()
        member.delete()


def _erase_bookings(user: User, players: Sequence[Player]) -> list[Player]:
    """Free her coming seats, and take her details off her bookings and payments.

    Return the guests who are known only by her name.
    """
    for ticket in cancelled_by_erasing(user):
        if ticket.position:
            drop_guests(ticket.booking, [ticket.pk])
        else:
            cancel(ticket.booking, quietly=True)
    tickets = list(her_tickets(user, players))
    made = [each.booking for each in tickets if not each.position]
    guests = _guests_named_for_her(players, made)
    for ticket in tickets:
        Ticket.objects.filter(pk=ticket.pk).update(key=new_key(), former_key="", answers={})
    Ticket.objects.filter(booking__in=made).update(answers={})  # She answered for her guests.
    for purchase in Purchase.objects.filter(booking__in=[e for e in made if e.is_supporter]):
        if purchase.event.is_ahead and purchase.due == purchase.cost > 0:
            reduce_purchase(purchase)  # Nobody could ask her for it.
    for line in Purchase.objects.filter(booking__in=made, raffle__is_closed=False).standing():
        reduce_purchase(line, line.paid_quantity)  # They would be in no draw.
    blank = dict.fromkeys(("email", "note", "request_id", "request_digest", "form_id"), "")
    Booking.objects.filter(pk__in=[each.pk for each in made]).update(
        name=_("Former player"), answers={}, **blank
    )
    Payment.objects.filter(
        Q(pk__in=her_payments(user)) | Q(ticket_key__in=[t.key for t in tickets])
    ).update(name=_("Former player"), email="")
    return guests


def _guests_named_for_her(players: Sequence[Player], made: Sequence[Booking]) -> list[Player]:
    """Return the players who are called "Guest of" her, and were no namesake's guests.

    A guest who has since been named gets that name in the nights where she had none.
    """
    names = {guest_of(each.name) for each in players} | {guest_of(each.name) for each in made}
    venues = {each.venue_id for each in players}
    of_namesakes = Ticket.objects.filter(
        position__gt=0, booking__name__in=[each.name for each in players]
    ).exclude(booking__in=made)
    guests = Player.objects.filter(venue__in=venues, name_key__in=[*map(name_key, names)])
    for name in names:
        entrants = nights.Entrant.objects.filter(
            player__tickets__booking__in=made, name__startswith=name
        )
        for entrant in entrants.exclude(player__in=guests).select_related("player"):
            _rename_entrant(entrant, entrant.player.name, entrant.player.public_name)
    return list(guests.exclude(pk__in=of_namesakes.values("player")))


def _rename(player: Player, name: str, *, is_erased: bool) -> None:
    Player.objects.filter(pk=player.pk).update(
        name=name, name_key=name_key(name), email="", is_erased=is_erased
    )
    for entrant in nights.Entrant.objects.filter(player=player.pk):
        _rename_entrant(entrant, name, name)
    Booking.objects.filter(tickets__player=player.pk, tickets__position=0).update(name=name)
    Standing.objects.filter(player=player.pk).update(public_name=name)


def _rename_entrant(entrant: nights.Entrant, name: str, public_name: str) -> None:
    others = entrant.night.entrants.exclude(pk=entrant.pk)
    entrant.name = make_distinct([name], others.values_list("name", flat=True))[0]
    taken = others.values_list("public_name", flat=True)
    entrant.public_name = make_distinct([public_name], taken)[0]
    entrant.nickname, entrant.distinct_name, entrant.is_numbered = "", "", False
    entrant.save(update_fields=["name", "public_name", "nickname", "distinct_name", "is_numbered"])
