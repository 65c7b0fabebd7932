"""List a benefit's raffle winnings, other income and expenses, for the ledger."""

from collections.abc import Iterator

from django.utils.translation import gettext

from bookings.causes.models import LedgerEntry
from bookings.events.models import Event
from games.draws.models import RafflePayout
from league.reports.lines import Kind, Line, join_notes, movement_line


def benefit_lines(event: Event) -> Iterator[Line]:
    related = ("raffle", "by", "draw__player", "draw__ticket__player")
    for payout in RafflePayout.objects.filter(event=event).select_related(*related):
        what = join_notes(payout.raffle.name, payout.undoes_id and gettext("Undone"))
        yield movement_line(Kind.RAFFLE, payout.winner_name, what, payout)
    for entry in LedgerEntry.objects.filter(event=event).select_related("by"):
        kind = Kind.INCOME if entry.is_income else Kind.EXPENSE
        yield movement_line(kind, entry.what, gettext("Undone") if entry.undoes_id else "", entry)
