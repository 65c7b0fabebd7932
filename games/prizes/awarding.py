"""Awarding prizes, and settling those that the cards leave open."""

import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.refusal import Invalid, Refused
from core.ui.money import minor_units
from games.nights.cards import last_bunco_holders, night_cards
from games.nights.house import House
from games.nights.locks import lock_night
from games.nights.models import Entrant, Night
from games.nights.streams import night_changed
from games.prizes.models import Award
from games.rules.presets import Preset
from games.rules.prizes import count_in, leaders, share_pot


@transaction.atomic
def award_prizes(night: Night) -> None:
    """All of a night's awards appear together, and only once."""
    night = lock_night(night.pk)
    if not night.is_finished or night.awards.exists():
        return
    preset, currency = House.stored(night.rules).preset, night.venue.currency
    entrants = {entrant.name: entrant for entrant in night.entrants.all()}
    cards = {card.entrant.name: card.card for card in night_cards(night)}
    holders = [entrant.name for entrant in last_bunco_holders(night)]
    amounts = _amounts(preset, len(entrants), currency, night.seed)
    for position, (prize, amount) in enumerate(zip(preset.prizes, amounts, strict=True)):
        names = leaders(prize.category, cards, holders, night.seed)
        status = {0: Award.Status.UNCLAIMED, 1: Award.Status.GIVEN}.get(
            len(names), Award.Status.TIED
        )
        award = Award.objects.create(
            night=night,
            position=position,
            category=prize.category,
            amount=amount,
            currency=currency,
            count=count_in(prize.category, cards[names[0]]) if names else None,
            status=status,
        )
        award.leaders.set(entrants[name] for name in names)
        if status is Award.Status.GIVEN:
            award.winners.set([entrants[names[0]]])
    night_changed(night)


def _amounts(preset: Preset, players: int, currency: str, seed: str) -> list[int | None]:
    if preset.stake:
        pot = minor_units(preset.stake, currency) * players
        return list(share_pot(pot, [prize.share for prize in preset.prizes], seed))
    return [minor_units(prize.amount, currency) or None for prize in preset.prizes]


@transaction.atomic
def settle(award: Award, winner: str | None, *, by: User | None) -> Award:
    """Give a tied prize to one of its leaders, or an unclaimed one to any player, by her name.

    With no name, the site rolls for it.
    """
    night = lock_night(award.night_id)
    award.refresh_from_db()
    if award.status == Award.Status.GIVEN:
        if winner is None or award.winners.filter(name=winner).exists():
            return award
        raise Refused("already_given", _("This prize has already been given."))
    candidates = candidates_for(award)
    chosen = [each for each in candidates if each.name == winner] if winner else candidates
    if not chosen:
        raise Invalid("winner", _("Choose one of the players who can win this prize."))
    award.winners.set([secrets.choice(chosen)])
    award.status, award.settled_by, award.updated_at = Award.Status.GIVEN, by, timezone.now()
    award.save()
    night_changed(night)
    return award


@transaction.atomic
def reopen(award: Award, *, by: User) -> None:
    """Undo the host's own choice. A prize with one leader is hers, and stays so."""
    night = lock_night(award.night_id)
    count = award.leaders.count()
    if count != 1:
        award.winners.clear()
        award.status = Award.Status.TIED if count else Award.Status.UNCLAIMED
        award.settled_by, award.updated_at = by, timezone.now()
        award.save()
        night_changed(night)


def candidates_for(award: Award) -> list[Entrant]:
    return award.players or list(award.night.entrants.order_by("name"))
