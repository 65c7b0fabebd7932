"""Say who would be erased and what would be canceled, before an account erases herself."""

from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.reservations.bills import spent_words
from bookings.reservations.models import Booking
from bookings.reservations.takings import earlier_payers
from core.accounts.models import User
from core.ui.confirming import Confirmation
from core.ui.dates import short_date
from core.ui.money import format_money
from games.draws.chances import Bowl
from games.nights.models import Card, Night
from league.history.belongings import her_tickets
from league.history.erasing import cancelled_by_erasing
from league.people.identity import others_under_her_address, players_of


def before_erasing(user: User) -> Confirmation:
    players = players_of(user, in_any_league=True)
    cards = Card.objects.filter(
        entrant__player__in=players, entrant__night__status=Night.Status.FINISHED
    )
    nights = Counter(cards.values_list("entrant__player__name_key", flat=True))
    names = {each.name_key: each.name for each in reversed(players)}
    effects = [_erased(name, nights[key]) for key, name in sorted(names.items())]
    cancelled = cancelled_by_erasing(user)
    for ticket in cancelled:
        text = ngettext(
            "%(name)s gives up %(count)s seat at %(event)s on %(day)s.",
            "%(name)s gives up %(count)s seats at %(event)s on %(day)s.",
            seats := 1 if ticket.position else ticket.booking.seats,
        )
        day = short_date(ticket.event.starts_at, ticket.venue)
        words = {"name": ticket.player.name, "event": ticket.event.title, "day": day}
        effects.append(text % {**words, "count": seats})
        if not ticket.position:
            booking = ticket.booking
            effects += [*_her_chances(booking), *spent_words(booking)]
            if booking.has_card_money:
                effects.append(_("The card is refunded as it would be if you canceled instead."))
            effects += _held_for_her(booking, _left_after_cancelling(booking))
    for ticket in her_tickets(user, players).filter(position=0):
        if ticket not in cancelled:
            if chances := _her_chances(ticket.booking):
                effects += [*chances, _("What you paid for those chances does not come back.")]
            effects += _held_for_her(ticket.booking, ticket.booking.to_give_back)
    for name in sorted({each.name for each in others_under_her_address(user)}):
        text = _("%(name)s keeps her nights and seats, but her mail no longer comes to you.")
        effects.append(text % {"name": name})
    if len(names) > 1:
        effects.append(_("If one is someone else, first tap “That is not me” by her name."))
        return Confirmation(_("Are all of these you?"), effects, _("Yes, erase them all for good"))
    return Confirmation(_("Erase you for good?"), effects, _("Yes, erase me for good"))


def has_several_names(user: User) -> bool:
    return len({each.name_key for each in players_of(user, in_any_league=True)}) > 1


def _her_chances(booking: Booking) -> list[str]:
    """Return a sentence for each raffle in which this booking can still win."""
    said = []
    hers = booking.event.raffles.filter(is_closed=False, purchases__booking=booking).distinct()
    for raffle in hers if booking.event.has_price_list else []:
        holding = Bowl(raffle, only=booking).holdings.get(booking.pk)
        if count := holding and holding.in_play:
            text = ngettext(
                "Your %(count)s chance in %(raffle)s at %(event)s leaves the draw.",
                "Your %(count)s chances in %(raffle)s at %(event)s leave the draw.",
                count,
            )
            said.append(
                text % {"count": count, "raffle": raffle.name, "event": booking.event.title}
            )
    return said


def _left_after_cancelling(booking: Booking) -> int:
    """Return what the door would owe her once this booking is canceled."""
    held = sum(each.amount for each in booking.takings.all())
    return held - sum(each.door_money for each in booking.spent_lines)


def _held_for_her(booking: Booking, amount: int) -> list[str]:
    text = _("%(venue)s holds %(amount)s of yours. Ask for it first, while it knows you.")
    if earlier_payers(booking):
        text = _(
            "%(venue)s holds %(amount)s from a booking that someone handed to you. "
            "If any of it is yours, ask for it first."
        )
    values = {"venue": booking.venue.name, "amount": format_money(amount, booking.event)}
    return [text % values] if amount > 0 else []


def _erased(name: str, nights: int) -> str:
    if not nights:
        return _("%(name)s is erased.") % {"name": name}
    text = ngettext(
        "%(name)s is erased from %(count)s night.",
        "%(name)s is erased from %(count)s nights.",
        nights,
    )
    return text % {"name": name, "count": nights}
