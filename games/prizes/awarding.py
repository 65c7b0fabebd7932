"""Brings a night's awards into line with its cards."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet

from core.accounts.models import User
from core.audit.recording import record
from core.webhooks.emitting import send_webhooks
from games.nights.hosting.prop import prop_of
from games.nights.house import House
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entrant, Night
from games.nights.storage.cards import night_cards
from games.nights.storage.locks import lock_night
from games.prizes.holdings import holdings_of
from games.prizes.log_actions import GIVEN, TAKEN_BACK, prize_phrase, shares_phrase
from games.prizes.models import Award, Share
from games.rules.awards import Verdict, decide
from games.rules.cards import Card
from games.rules.leaders import count_in
from games.rules.prizes import Category, divide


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
            currency=night.event.currency,
        )
        if not award.is_given:
            award.status, award.amount = decision.verdict, amounts[at]
        _note_changes(award, amounts[at], lacks_a_card=not cards.keys() >= set(given.get(at, ())))
        if at in given and prize.category is Category.DRAW:
            award.save()
            continue  # No score can make a draw wrong.
        names = decision.players
        award.count = count_in(prize.category, cards.get(names[0], Card())) if names else None
        award.save()
        award.leaders.set(entrants[name] for name in names)
        if at not in given and decision.verdict is Verdict.GIVEN:
            give(award, [entrants[name] for name in names], night.seed)
            record(None, GIVEN, night, prize=prize_phrase(award), shares=shares_phrase(award))
    save_and_refresh_pages(night)


def _note_changes(award: Award, worth: int | None, *, lacks_a_card: bool) -> None:
    """Note what the pot and the cards say now. What the host let stand lasts until it changes."""
    award.worth_now, award.lacks_a_card = None if worth == award.amount else worth, lacks_a_card
    award.stood_with = {
        name: each for name, each in award.stood_with.items() if getattr(award, name) == each
    }


def give(award: Award, winners: Sequence[Entrant], seed: str) -> None:
    """Give an award to these winners, divide its money among them, and send the webhook."""
    share_out(award, winners, seed)
    award.status = Award.Status.GIVEN
    award.given_among = sorted(award.leaders.values_list("pk", flat=True))
    data = {"id": str(award.pk), "event": str(award.night_id), "category": str(award.category)}
    send_webhooks(award.event.venue_id, "award.given", [data])
    award.save()


def share_out(award: Award, winners: Sequence[Entrant], seed: str) -> None:
    """Divide an award's money among these winners."""
    parts: Sequence[int | None] = [None] * len(winners)
    if award.amount is not None:
        parts = divide(award.amount, [1] * len(winners), f"{seed}/{award.position}/split")
    store_shares(award, {each.pk: part for each, part in zip(winners, parts, strict=True)})


def store_shares(award: Award, parts: Mapping[int, int | None]) -> None:
    """Make these the award's shares, by entrant's id. Whatever was handed over stays so."""
    Share.objects.filter(award=award).exclude(entrant__in=list(parts)).delete()
    for entrant_id, part in parts.items():
        Share.objects.update_or_create(
            award=award, entrant_id=entrant_id, defaults={"amount": part}
        )
    holdings = holdings_of(Award.objects.get(pk=award.pk))
    handed = [each.share.pk for each in holdings if each.share and each.handed_over]
    Share.objects.filter(pk__in=handed).update(handed_over=True)


def withdraw_awards(night: Night, *, by: User | None = None) -> None:
    """Remove the awards of a night that is being reopened. The night must be locked.

    The log keeps who had each one, and payouts stay.
    """
    for award in night.awards.filter(status=Award.Status.GIVEN):
        record(by, TAKEN_BACK, night, prize=prize_phrase(award), shares=shares_phrase(award))
    night.awards.all().delete()
