"""Brings a night's awards into line with its cards."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet

from core.accounts.models import User
from core.audit.recording import record
from core.webhooks.emitting import send_webhooks
from games.nights.hosting.holders import holders_of
from games.nights.house import House
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entrant, Night
from games.nights.storage.cards import night_cards
from games.nights.storage.locks import lock_night
from games.prizes.ceremony.progress import begin_ceremony, has_an_open_screen
from games.prizes.holdings import holdings_of
from games.prizes.log_actions import GIVEN, ORDER_SET, TAKEN_BACK, prize_phrase, shares_phrase
from games.prizes.models import Award, Share
from games.prizes.wording import award_name
from games.rules.awards import Verdict, decide
from games.rules.holders import Prop
from games.rules.leaders import Scores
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
    scores = _scores(night)
    awards = {award.position: award for award in awards_of(night)}
    given = _winners_so_far(awards)
    holders = holders_of(night, prize_list.prizes)
    decisions = decide(prize_list, scores.cards, Prop(), night.seed, given, scores.extras, holders)
    amounts = prize_list.amounts(len(scores.cards), night.seed)
    for at, (prize, decision) in enumerate(zip(prize_list.prizes, decisions, strict=True)):
        award = awards.get(at) or Award(
            night=night,
            position=at,
            category=prize.category,
            gift=prize.gift,
            currency=night.event.currency,
        )
        leaders = [entrants[name] for name in decision.players]
        if award.is_an_order:
            _set_order(award, decision.verdict, leaders)
            continue
        if at not in given:
            award.status, award.amount = decision.verdict, amounts[at]
        award.lacks_a_card = not scores.cards.keys() >= set(given.get(at, ()))
        award.lacks_players = at in given and decision.verdict is Verdict.LEFT_OUT
        _note_changes(award, amounts[at])
        if at in given and (prize.category is Category.DRAW or award.lacks_players):
            award.save()
            continue  # No score can make a draw wrong, and a prize that is left out has no leaders.
        award.count = scores.count(prize, leaders[0].name) if leaders else None
        award.save()
        award.leaders.set(leaders)
        if at not in given and decision.verdict is Verdict.GIVEN:
            give(award, leaders, night.seed)
            record(None, GIVEN, night, prize=prize_phrase(award), shares=shares_phrase(award))
    if not awards:
        begin_ceremony(night)
    save_and_refresh_pages(night)


def award_for_the_screen(night: Night) -> None:
    """Award a night's prizes at once if its big screen is open, so that it ends in the ceremony.

    Until the background job ran, the host would have no buttons, and the screen would give away
    the final standings.
    """
    if has_an_open_screen(night):
        award_prizes(night)
        night.refresh_from_db(fields=["version", "layout"])


def _winners_so_far(awards: dict[int, Award]) -> dict[int, list[str]]:
    return {
        at: [each.name for each in award.players]
        for at, award in awards.items()
        if award.is_given and not award.is_an_order
    }


def _scores(night: Night) -> Scores:
    stored = {card.entrant.name: card for card in night_cards(night)}
    return Scores(
        {name: each.card for name, each in stored.items()},
        {name: each.extras for name, each in stored.items()},
    )


def _set_order(award: Award, verdict: Verdict, order: Sequence[Entrant]) -> None:
    """Store who picks when. Nobody wins a picking order, so a correction simply replaces it."""
    ids = [entrant.pk for entrant in order]
    is_new = bool(ids) and ids != award.order
    award.status, award.order, award.given_among = verdict, ids, sorted(ids)
    award.save()
    award.leaders.set(order)
    if is_new:
        record(None, ORDER_SET, award.night, prize=prize_phrase(award), names=list(order))
        _send_webhook(award)


def _note_changes(award: Award, worth: int | None) -> None:
    """Note what the pot says now. What the host let stand lasts until it changes."""
    award.worth_now = None if worth == award.amount else worth
    award.stood_with = {
        name: each for name, each in award.stood_with.items() if getattr(award, name) == each
    }


def give(award: Award, winners: Sequence[Entrant], seed: str) -> None:
    """Give an award to these winners, divide its money among them, and send the webhook."""
    share_out(award, winners, seed)
    award.status = Award.Status.GIVEN
    award.given_among = sorted(award.leaders.values_list("pk", flat=True))
    _send_webhook(award)
    award.save()


def _send_webhook(award: Award) -> None:
    prize = award.prize
    data = {"id": str(award.pk), "event": str(award.night_id), "category": str(award.category)}
    naming = {"of": prize.of, "place": prize.place, "title": prize.title, "name": award_name(award)}
    send_webhooks(award.event.venue_id, "award.given", [data | naming])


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
    for award in night.awards.filter(status=Award.Status.GIVEN).exclude(category=Category.ORDER):
        record(by, TAKEN_BACK, night, prize=prize_phrase(award), shares=shares_phrase(award))
    night.awards.all().delete()
