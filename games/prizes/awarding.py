"""Brings a night's awards into line with its cards."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from core.webhooks.emitting import send_webhooks
from games.nights.hosting.prop import prop_of
from games.nights.house import House
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entrant, Night
from games.nights.storage.cards import night_cards
from games.nights.storage.locks import lock_night
from games.prizes.models import Award, Share
from games.rules.awards import Verdict, decide
from games.rules.cards import Card
from games.rules.prizes import Category, count_in, divide


def awards_of(night: Night) -> QuerySet[Award]:
    """Return a night's awards, with their leaders and shares."""
    return night.awards.prefetch_related("leaders", "shares__entrant")


@transaction.atomic
def award_prizes(night: Night) -> None:
    """Give what the cards decide. A night's awards appear together, and a repeat is harmless."""
    night = lock_night(night.pk)
    if not night.is_finished:
        return
    prize_list = House.stored(night.rules).prizes
    entrants = {entrant.name: entrant for entrant in night.entrants.all()}
    cards = {card.entrant.name: card.card for card in night_cards(night)}
    awards = {award.position: award for award in awards_of(night)}
    given = {
        at: [each.name for each in award.players] for at, award in awards.items() if award.is_given
    }
    decisions = decide(prize_list, cards, prop_of(night), night.seed, given)
    amounts = prize_list.amounts(len(cards), night.seed)
    for at, (prize, decision) in enumerate(zip(prize_list.prizes, decisions, strict=True)):
        award = awards.get(at) or Award(
            night=night,
            position=at,
            category=prize.category,
            gift=prize.gift,
            currency=night.venue.currency,
        )
        if award.is_given and prize.category is Category.DRAW:
            continue  # No score can make a draw wrong.
        if not award.is_given:
            award.status, award.amount = decision.verdict, amounts[at]
        names = decision.players
        award.count = count_in(prize.category, cards.get(names[0], Card())) if names else None
        award.save()
        award.leaders.set(entrants[name] for name in names)
        if at not in given and decision.verdict is Verdict.GIVEN:
            give(award, [entrants[name] for name in names], night.seed)
    save_and_refresh_pages(night)


def give(award: Award, winners: Sequence[Entrant], seed: str) -> None:
    """Give an award to these winners, divide its money among them, and send the webhook."""
    parts: Sequence[int | None] = [None] * len(winners)
    if award.amount is not None:
        parts = divide(award.amount, [1] * len(winners), f"{seed}/{award.position}/split")
    award.shares.all().delete()
    Share.objects.bulk_create(
        Share(award=award, entrant=winner, amount=part)
        for winner, part in zip(winners, parts, strict=True)
    )
    award.status = Award.Status.GIVEN
    award.given_among = sorted(award.leaders.values_list("pk", flat=True))
    data = {"id": str(award.pk), "event": str(award.night_id), "category": str(award.category)}
    send_webhooks(award.event.venue_id, "award.given", [data])
    award.save()
