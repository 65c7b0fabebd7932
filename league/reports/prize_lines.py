"""List a night's pot and its prize money, for the ledger."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext

from bookings.events.models import Event
from core.ui.money import format_money
from games.nights.house import House
from games.nights.models import Card
from games.nights.storage.queries import started_nights
from games.prizes.awarding import awards_of
from games.prizes.wording import category_name
from league.reports.lines import Kind, Line


def pot_and_prize_lines(event: Event) -> Iterator[Line]:
    if not (night := started_nights().filter(pk=event.pk).first()) or not night.is_finished:
        return
    if stake := House.stored(night.rules).prizes.stake:
        players = Card.objects.filter(entrant__night=night).count()
        what = ngettext("%(count)s player at %(stake)s", "%(count)s players at %(stake)s", players)
        what %= {"count": players, "stake": format_money(stake, event.venue)}
        yield Line(Kind.POT, gettext("The pot"), what, stake * players)
    for award in awards_of(night).filter(amount__gt=0):
        prize = category_name(award.category)
        if award.is_given:
            for share in award.shares.all():
                yield Line(Kind.PRIZE, share.entrant.name, prize, -(share.amount or 0))
        elif award.status == award.Status.UNCLAIMED:
            yield Line(Kind.PRIZE, gettext("Nobody won it"), prize, 0)
        else:
            yield Line(Kind.PRIZE, gettext("Not settled yet"), prize, 0, owed=award.amount or 0)
