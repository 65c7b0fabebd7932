"""Claim nights that were played as a walk-in or a guest."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.accounts.signin import proved_addresses
from core.outbox.jobs import enqueue, enqueue_once
from core.players.models import Player
from core.players.names import name_key, search_key
from core.refusal import Refused
from core.ui.links import site_url
from core.venues.models import Venue
from league.people.identity import players_of
from league.people.merging import night_in_common
from league.people.models import Claim

TIME_TO_GATHER = timedelta(minutes=10)  # So that several claims make one mail.
MOST_WAITING = 10
MOST_CANDIDATES = 12


def claimable(venue: Venue) -> QuerySet[Player]:
    """Return the venue's players who can still be claimed.

    A player with an address cannot: she belongs to whoever proves it.
    """
    return venue.players.filter(email="", is_erased=False, claim=None)


@transaction.atomic
def claim_by_link(user: User, player: Player) -> Claim:
    """Give the user an approved claim on the player. Holding the player's ticket is the proof."""
    _check_address_proved(user)
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if hers := user.claims.filter(player=player).first():
        return hers
    _check_claimable(user, player)
    return user.claims.create(
        venue=player.venue, name=player.name, player=player, status=Claim.Status.APPROVED
    )


@transaction.atomic
def ask_to_claim(user: User, venue: Venue, name: str, note: str) -> Claim:
    """Record a claim for the venue's staff to answer, and queue a mail to its managers."""
    _check_address_proved(user)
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
def answer_claim(claim: Claim, player: Player | None) -> Claim:
    """Approve the claim for this player, or with None refuse it, and mail the answer."""
    claim = Claim.objects.select_for_update().get(pk=claim.pk)
    if claim.status != Claim.Status.WAITING and player == claim.player:
        return claim
    if player:
        _check_claimable(
            claim.user, Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        )
    claim.player, claim.status = player, Claim.Status.APPROVED if player else Claim.Status.REFUSED
    claim.save()
    enqueue(
        "people.mail_answer",
        venue_id=claim.venue_id,
        at=None,
        claim_id=str(claim.pk),
        site=site_url(),
    )
    return claim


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
    return [each for each in best if shared[each]][:MOST_CANDIDATES]


def _check_address_proved(user: User) -> None:
    if not proved_addresses(user):
        raise Refused(
            "not_proved", _("First sign in with a code, to prove that the address is yours.")
        )


def _check_claimable(user: User, player: Player) -> None:
    if not claimable(player.venue).filter(pk=player.pk).exists():
        raise Refused(
            "claimed", _("Those nights belong to someone already. Ask the venue’s staff.")
        )
    hers = {each.pk for each in players_of(user)} - {player.pk}
    if night_in_common(hers, [player.pk]):
        raise Refused(
            "played_together", _("That player was at a night with the claimer, so is someone else.")
        )
