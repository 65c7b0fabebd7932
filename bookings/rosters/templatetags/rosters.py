"""Word what a list says about a party, for its preview."""

from collections.abc import Iterator

from django import template
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.rosters.roster import Listed
from core.ui.money import format_money, minor_units

register = template.Library()


@register.filter
def details_for(entry: Listed, event: Event) -> Iterator[str]:
    """Yield a line for each thing that is stored about a party, besides its name and address."""
    if any(entry.guests):
        yield _("With %(names)s") % {"names": ", ".join(entry.guest_names())}
    if entry.amount:
        amount = format_money(minor_units(entry.amount, event.currency), event)
        yield _("Paid %(amount)s elsewhere") % {"amount": amount}
    elif entry.has_paid:
        yield _("Paid elsewhere")
    if entry.table:
        yield _("Table: %(table)s") % {"table": entry.table}
    for question, answer in entry.answers:
        yield f"{question} {answer}"
