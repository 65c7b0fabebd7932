"""Claim nights that were played as a walk-in or a guest."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.reservations.models import Ticket
from core.accounts.models import User
from core.accounts.signin import proved_addresses
from core.audit.recording import record
from core.outbox.jobs import enqueue, enqueue_once
from core.players.models import Player
from core.players.names import name_key, search_key
from core.refusal import Refused
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.models import Venue
from games.lobby.lookups import proves_who_she_is
from league.leagues.administration import announce_change, house_league
from league.people import log_actions
from league.people.identity import is_disowned, others_under_her_address, own_players, players_of
from league.people.merging import night_in_common
from league.people.models import Claim

TIME_TO_GATHER = timedelta(minutes=10)  # So that several claims make one mail.
MOST_WAITING = 10
MOST_CANDIDATES = 12  # Besides those of exactly her name.


def claimable(venue: Venue) -> QuerySet[Player]:
    """Return the venue's players who can still be claimed.

    A player with an address belongs to whoever proves it, unless that person says otherwise.
    """
    return venue.players.filter(Q(email="") | Q(is_disowned()), is_erased=False, claim=None)


def announce_claims(venue: Venue) -> None:
    """Queue an update of the venue's standings, in which claims make players one person."""
    announce_change(house_league(venue))


@transaction.atomic
def claim_by_link(user: User, player: Player) -> Claim:
    """Give the user an approved claim on the player. Holding the player's ticket is the proof.

    It also covers the other nights that the same person booked for a guest of that name.
    """
    _check_address_proved(user)
    _check_is_kept(player.venue)
    lock_venue(player.venue_id)
    if hers := user.claims.filter(player=player).first():
        return hers.part_of or hers
    claim = Claim(user=user, venue=player.venue, name=player.name)
    _approve(claim, [player], perhaps=same_guest(player))
    return claim


def claim_by_ticket(user: User, ticket: Ticket) -> Claim:
    """Claim a ticket's player. If the door only took her word for who she is, staff must say."""
    if proves_who_she_is(ticket):
        return claim_by_link(user, ticket.player)
    return ask_to_claim(user, ticket.venue, ticket.player.name, "")


def same_guest(player: Player) -> list[Player]:
    """Return the unclaimed players of her name who were guests of someone who has brought her."""
    as_guest = Ticket.objects.filter(position__gt=0, unnamed=False)
    hers = as_guest.filter(player=player).values("booking")
    bookers = Ticket.objects.filter(position=0, booking__in=hers).values("player")
    theirs = Ticket.objects.filter(position=0, player__in=bookers).values("booking")
    guests = as_guest.filter(booking__in=theirs).values("player")
    alike = claimable(player.venue).filter(pk__in=guests, name_key=player.name_key)
    # Two of one name in a party are two people, and there is no telling which is which elsewhere.
    tickets = Ticket.objects.filter(player__in=alike).values("booking")
    if tickets.annotate(count=Count("pk")).order_by().filter(count__gt=1).exists():
        return []
    return list(alike.exclude(pk=player.pk).order_by("created_at"))


def unclaimed_namesakes(user: User, player: Player) -> list[Player]:
    """Return those who played under the player's name and may be the user. Staff must say."""
    hers = {each.pk for each in players_of(user)}
    alike = claimable(player.venue).filter(name_key=player.name_key, entrances__isnull=False)
    others = alike.exclude(pk__in=hers).exclude(tickets__unnamed=True).distinct()
    return [each for each in others if not night_in_common(hers, [each.pk])]


@transaction.atomic
def ask_to_claim(user: User, venue: Venue, name: str, note: str) -> Claim:
    """Record a claim for the venue's staff to answer, and queue a mail to its managers."""
    _check_address_proved(user)
    _check_is_kept(venue)
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    waiting = user.claims.filter(status=Claim.Status.WAITING)
    for each in waiting.filter(venue=venue):
        if name_key(each.name) == name_key(name):
            return each
    if waiting.count() >= MOST_WAITING:
        raise Refused(
            "too_many_claims", _("You have many claims waiting. Let staff answer those first.")
        )
    enqueue_once(
        "people.mail_claims",
        venue.pk,
        timezone.now() + TIME_TO_GATHER,
        venue=str(venue.pk),
        site=site_url(),
    )
    return user.claims.create(venue=venue, name=name, note=note)


@transaction.atomic
def answer_claim(
    claim: Claim,
    player: Player | None,
    also: Sequence[Player] | None = None,
    *,
    by: User | None = None,
) -> Claim:
    """Approve the claim for this player, or with None refuse it, and mail the answer.

    `also` are the other players who are her, by default the same booker's guests of that name.
    They all count as one in the standings, together with her own player at the venue.
    """
    lock_venue(claim.venue_id)
    claim = Claim.objects.get(pk=claim.pk)
    before = players_given_by(claim)
    same_others = also is None or set(also) - {player} == set(before[1:])
    if claim.status != Claim.Status.WAITING and player == claim.player and same_others:
        return claim
    _withdraw(claim)
    if before:
        record(by, log_actions.CLAIM_TAKEN_BACK, claim.venue, claimer=claim.user, names=before)
    if player:
        claim.counts_as = _her_player_at(claim.user, player)
        chosen = list(dict.fromkeys([player, *(also or ())]))
        given = _approve(claim, chosen, perhaps=same_guest(player) if also is None else ())
        record(by, log_actions.CLAIM_APPROVED, claim.venue, claimer=claim.user, names=given)
    elif not before:
        record(by, log_actions.CLAIM_REFUSED, claim.venue, claimer=claim.user)
    enqueue(
        "people.mail_answer",
        venue_id=claim.venue_id,
        at=None,
        claim_id=str(claim.pk),
        site=site_url(),
    )
    return claim


@transaction.atomic
def give_up_claim(claim: Claim) -> None:
    """Delete her claim, so that its players are no longer hers or one person."""
    lock_venue(claim.venue_id)
    for each in Claim.objects.filter(pk=claim.pk):
        _withdraw(each)
        each.delete()


def players_given_by(claim: Claim) -> list[Player]:
    """Return the claim's player, and then those that came with it."""
    claims = [claim, *claim.parts.select_related("player").order_by("player__created_at")]
    return [each.player for each in claims if each.player]


def _approve(claim: Claim, players: Sequence[Player], perhaps: Sequence[Player]) -> list[Player]:
    """Give the claimer these players, and those of `perhaps` who can be her. Return them all."""
    user, first = claim.user, players[0]
    _check_claimable(user, first)
    claim.player, claim.status = first, Claim.Status.APPROVED
    claim.save()
    for player in [*players[1:], *perhaps]:
        try:
            _check_claimable(user, player)
        except Refused:
            if player in players:
                raise
            continue
        claim.parts.create(
            user=user,
            venue=claim.venue,
            name=player.name,
            player=player,
            status=Claim.Status.APPROVED,
            counts_as=claim.counts_as or first,
        )
    announce_claims(claim.venue)
    return players_given_by(claim)


def _withdraw(claim: Claim) -> None:
    """Mark the claim as refused, and take back all that it gave."""
    if given := players_given_by(claim):
        Claim.objects.filter(counts_as__in=given).update(counts_as=None)
        claim.parts.all().delete()
        announce_claims(claim.venue)
    claim.player, claim.counts_as, claim.status = None, None, Claim.Status.REFUSED
    claim.save()


def _her_player_at(user: User, claimed: Player) -> Player | None:
    """Return the player that the user already is at the venue, unless it is unclear which."""
    hers = list(own_players(user).filter(venue=claimed.venue_id).order_by("-email", "created_at"))
    if len({each.name_key for each in hers if each.email}) > 1:
        hers = [each for each in hers if each.name_key == claimed.name_key]
    return hers[0] if hers else None


def candidates(claim: Claim) -> Sequence[Player]:
    """Return the players whose names share the most words with the name in the claim.

    Each is annotated with `nights` and `last_night`.
    """
    words = set(search_key(claim.name).split())
    played = claimable(claim.venue).annotate(
        nights=Count("entrances"), last_night=Max("entrances__night__played_on")
    )
    shared = {
        each: len(words & set(search_key(each.name).split()))
        for each in played.filter(nights__gt=0)
    }
    best = sorted(shared, key=lambda each: (-shared[each], each.name_key))
    exact = sum(bears_the_name(claim, each) for each in best)
    best.sort(key=lambda each: not bears_the_name(claim, each))
    return [each for each in best if shared[each]][: exact + MOST_CANDIDATES]


def bears_the_name(claim: Claim, player: Player) -> bool:
    return search_key(player.name) == search_key(claim.name)


def _check_address_proved(user: User) -> None:
    if not proved_addresses(user):
        raise Refused(
            "not_proved", _("First sign in with a code, to prove that the address is yours.")
        )


def _check_is_kept(venue: Venue) -> None:
    if venue.is_quick:
        reason = _("A quick game can go in your history once its hostess keeps the group.")
        raise Refused("quick_game", reason)


def _check_claimable(user: User, player: Player) -> None:
    if not claimable(player.venue).filter(pk=player.pk).exists():
        raise Refused(
            "claimed", _("Those nights belong to someone already. Ask the venue’s staff.")
        )
    if others_under_her_address(user).filter(pk=player.pk).exists():
        raise Refused(
            "not_her", _("The claimer has said that this is someone else. She can undo that.")
        )
    hers = {each.pk for each in players_of(user)} - {player.pk}
    if night_in_common(hers, [player.pk]):
        raise Refused(
            "played_together", _("That player was at a night with the claimer, so is someone else.")
        )
