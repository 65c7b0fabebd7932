"""Answer the questions that templates ask about volunteers and their takings."""

from django import template
from django.db.models import Sum
from django.utils.translation import gettext as _

from bookings.door.cash_boxes import sum_taken_by
from bookings.events.models import Event
from bookings.reservations.desks import Desk
from core.accounts.models import User
from core.ui.money import format_money, major_units

register = template.Library()
register.filter(major_units)


@register.filter
def taken_at(desk: Desk) -> int:
    """Return all that this desk has taken, by any method."""
    return sum_taken_by(desk.event, desk.user)


@register.filter
def as_known_at(user: User | None, desk: Desk) -> str:
    """Return who took a step. Staff go by their addresses, except to a volunteer."""
    if user is None:
        return ""
    return user.label if desk.is_staff or user.name else _("Staff")


@register.filter
def over_or_short(difference: int, event: Event) -> str:
    if not difference:
        return _("Exactly right")
    text = _("%(amount)s over") if difference > 0 else _("%(amount)s short")
    return text % {"amount": format_money(abs(difference), event)}


@register.filter
def taken_by_staff(event: Event) -> int:
    """Return all that has been taken at the door, and has not been given back."""
    return int(event.takings.aggregate(held=Sum("amount", default=0))["held"])
