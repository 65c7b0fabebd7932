"""Word each email about a booking. It is written as it is sent, so it is never out of date."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.emails import Letter
from bookings.events.models import Admission, Event
from bookings.events.stakes import stake_words
from bookings.reservations.bills import Bill, bill_of, owed_back, ran_out
from bookings.reservations.coming_back import seats_to_get_back
from bookings.reservations.emails.notices import OF_A_STATUS, Notice
from bookings.reservations.models import Booking, Status
from bookings.reservations.payment_hooks import payment_provider
from core.ui.dates import full_moment, short_day, time_of_day
from core.ui.money import format_money

ABOUT_MONEY = (Notice.CANCELLED, Notice.CHANGED, Notice.CALLED_OFF, Notice.BACK_ON)


def letter_for(booking: Booking, notice: Notice) -> Letter | None:
    """Return the email for a notice about a booking, or None if the notice no longer applies."""
    if not _still_applies(booking, notice):
        return None
    subject, heading, *lines = _subject_heading_and_lines(booking, notice)
    event = booking.event
    if event.venue.takes_card_payments:
        lines += _lines_on_card_money(booking, notice)
    if notice in ABOUT_MONEY or _could_pay_with_spare_money(booking):
        lines.append(owed_back(booking))
    if notice in (Notice.OFFER, Notice.HELD):
        has_one_price = event.price and not event.has_price_list
        lines += [f"{event.price_in_words}." if has_one_price else "", stake_words(event)]
    values = {"title": titled(event), "name": booking.name}
    letter = Letter(
        subject=subject % values,
        heading=heading % values,
        lines=list(filter(None, lines)),
        button=_button_for(booking),
        path=booking.get_absolute_url(),
        unasked=booking.unasked and notice in (Notice.OFFER, Notice.HELD, Notice.EXPIRED),
        with_calendar=booking.is_confirmed and notice not in (Notice.REMINDER, Notice.CHANGED),
    )
    if event.has_price_list and not (event.is_cancelled or booking.imported):
        letter = _with_bill(letter, booking)
    if not booking.is_confirmed or event.is_cancelled:
        return letter
    own, *others = booking.tickets.all()
    guests = [(each.player.name, each.get_absolute_url()) for each in others]
    lines = [
        *(_lines_for_a_substitute(booking) if own.former_key and notice is Notice.TICKET else []),
        *letter.lines,
        *_lines_on_paying(booking),
        *filter(None, [stake_words(event)]),
        _("On the night your ticket shows your table. Until then you can change or cancel there."),
    ]
    return replace(letter, lines=lines, links=guests, button=_("Open my ticket"), with_qr_code=True)


def _with_bill(letter: Letter, booking: Booking) -> Letter:
    """Add a party's bill to its letter, and for a supporter how to pay it."""
    if not booking.has_open_bill:
        return letter
    bill = Bill(booking.event, bill_of(booking))
    rows = [*((each.words, each.amount) for each in bill.lines), (_("Total"), bill.total)]
    if bill.paid and bill.due:
        rows += [(_("Paid so far"), bill.paid), (_("Still to pay"), bill.due)]
    lines = [*letter.lines, *ran_out(booking)]
    if booking.is_supporter and bill.due:
        due = {"amount": format_money(bill.due, booking.event)}
        lines.append(_("%(amount)s is still to pay. The link below says how.") % due)
    return replace(
        letter,
        lines=lines,
        bill=[(words, format_money(amount, booking.event)) for words, amount in rows],
    )


def _button_for(booking: Booking) -> str:
    if booking.is_supporter:
        return _("See my order")
    return _("Answer now") if booking.awaits_a_yes else _("See my booking")


def _still_applies(booking: Booking, notice: Notice) -> bool:
    if notice is Notice.CALLED_OFF:
        return booking.event.is_cancelled and booking.has_open_bill
    if booking.event.is_cancelled or booking.was_never_paid:
        return False
    if notice is Notice.THANKS:
        return bool(bill_of(booking))
    if notice in OF_A_STATUS.values():
        return OF_A_STATUS[booking.status] is notice
    if notice is Notice.WITHDRAWN:
        return booking.status == Status.WAITING
    return booking.is_confirmed if notice is Notice.REMINDER else booking.has_open_bill


def _subject_heading_and_lines(booking: Booking, notice: Notice) -> tuple[str, ...]:
    """Return a notice's subject and its heading, followed by its lines."""
    event, seats = booking.event, booking.seats
    size = ngettext("It is for %(seats)s seat.", "It is for %(seats)s seats.", seats)
    size %= {"seats": seats}
    until = ""
    if booking.expires_at and booking.awaits_a_yes and not booking.awaits_payment:
        when = full_moment(booking.expires_at, event.venue)
        until = _("Answer by %(when)s, or it goes to the next in line.") % {"when": when}
    if notice is Notice.HELD and booking.awaits_payment:
        return _("Finish booking %(title)s"), _("Your seats are held until you pay"), size
    as_it_was = _("Your order stands.") if booking.is_supporter else ""
    if booking.status == Status.WAITING:
        as_it_was = _("You are still on the waitlist. If it no longer suits you, please cancel.")
    return {
        Notice.TICKET: (_("Your ticket for %(title)s"), _("You’re in, %(name)s!")),
        Notice.WAITING: (
            _("You are on the waitlist for %(title)s"),
            _("You’re on the waitlist, %(name)s"),
            _("When there is room for your whole party, we will write to offer it."),
        ),
        Notice.OFFER: (
            _("There is room for you at %(title)s"),
            _("There is room for you, %(name)s!"),
            size,
            _("You pay by card as you say yes.") if event.is_paid_first else "",
            until,
        ),
        Notice.HELD: (
            _("Are you coming to %(title)s?"),
            _("Are you coming, %(name)s?"),
            _("Your seat is kept for you. If you cannot come, say so, and a substitute gets it."),
            until,
        ),
        Notice.EXPIRED: (
            _("Your offer for %(title)s has run out"),
            _("Your offer has run out"),
            _("We did not hear from you in time, so it has gone to the next in line."),
        ),
        Notice.WITHDRAWN: (
            _("Our offer for %(title)s is withdrawn"),
            _("Sorry, there is no room after all"),
            _("The seat is no longer free. You keep your place on the waitlist."),
        ),
        Notice.CANCELLED: (
            _("Your booking for %(title)s is canceled"),
            _("Your booking is canceled"),
            size,
        ),
        Notice.CHANGED: (
            _("Your booking for %(title)s has changed"),
            _("Your booking has changed"),
            size,
        ),
        Notice.REMINDER: (_("Reminder: %(title)s"), _("See you soon, %(name)s!")),
        Notice.MOVED: (
            *news_of(event, Notice.MOVED),
            as_it_was
            or _("Your booking has moved with it. If it no longer suits you, please cancel."),
            until,
        ),
        Notice.REZONED: (
            _("%(title)s has a new time zone"),
            _("We have corrected our time zone"),
            _("The night still starts at %(time)s on the clock. Its time zone is now %(zone)s.")
            % {
                "time": time_of_day(event.starts_at, event.venue),
                "zone": event.venue.time_zone.replace("_", " "),
            },
            until or as_it_was or _("Your booking stands as it was."),
        ),
        Notice.CALLED_OFF: (
            *news_of(event, Notice.CALLED_OFF),
            _("There is no need to pay what you promised.") if _has_only_promised(booking) else "",
        ),
        Notice.THANKS: (_("Thank you for supporting %(title)s"), _("Thank you, %(name)s!")),
        Notice.BACK_ON: (
            *news_of(event, Notice.BACK_ON),
            as_it_was
            or _("You still have your booking. If it no longer suits you, please cancel."),
            until,
        ),
    }[notice]


def titled(event: Event) -> str:
    """Return the night's title and day, for a subject."""
    return f"{event.title} ({short_day(event.starts_at, event.venue)})"


def news_of(event: Event, notice: Notice) -> tuple[str, ...]:
    """Return the subject, heading and lines that anyone is told when a night's plan changes."""
    if notice is Notice.CALLED_OFF:
        return _("%(title)s is canceled"), _("Sorry, this night is canceled"), event.cancel_note
    if notice is Notice.BACK_ON:
        return _("%(title)s is back on"), _("This night is back on")
    heading = _("This night has a new time or place")
    return _("%(title)s has moved"), heading, _old_and_new_start(event)


def _old_and_new_start(event: Event) -> str:
    if not event.moved_from:
        return ""
    old, new = (full_moment(each, event.venue) for each in (event.moved_from, event.starts_at))
    return _("It was planned for %(old)s, and is now on %(new)s.") % {"old": old, "new": new}


def _has_only_promised(booking: Booking) -> bool:
    """Return whether it is a supporter's, and no money has ever come in for it."""
    return booking.is_supporter and not (booking.has_card_money or booking.takings.exists())


def _lines_for_a_substitute(booking: Booking) -> list[str]:
    is_paid = booking.total and not booking.owed
    return [
        _("The person who booked this seat has handed it to you."),
        *([_("It is paid for.")] if is_paid else []),
    ]


def _lines_on_card_money(booking: Booking, notice: Notice) -> list[str]:
    """Return what is refunded, why she must pay again, or that her card payment still counts."""
    lines = payment_provider().money_words(booking) if notice in ABOUT_MONEY else []
    if not booking.stands:
        way_back = _(
            "If you change your mind, open your booking to get it back. Then you do not pay twice."
        )
        return lines + [way_back] * bool(seats_to_get_back(booking))
    if booking.owed and notice not in ABOUT_MONEY:
        return payment_provider().why_she_owes(booking)
    is_a_substitutes = notice is Notice.TICKET and booking.own_ticket.former_key
    may_follow_an_undo = notice in (Notice.TICKET, Notice.BACK_ON) and not is_a_substitutes
    if may_follow_an_undo and booking.has_card_money and not booking.owed:
        lines.append(_("It is paid for."))
    return lines


def _could_pay_with_spare_money(booking: Booking) -> bool:
    """Return whether she owes money at a benefit that also holds some of hers for nothing."""
    is_billed = booking.event.has_price_list and booking.is_confirmed
    return bool(is_billed and booking.owed and booking.to_give_back > 0)


def _lines_on_paying(booking: Booking) -> list[str]:
    event, due = booking.event, booking.owed
    if not due or booking.imported or _could_pay_with_spare_money(booking):
        return []
    chances = 0
    if event.has_price_list and (event.is_paid_first or event.entry == Admission.LINK):
        chances = Bill(event, bill_of(booking)).due_for_chances
    for_chances = _("You pay the %(amount)s for raffle tickets at the door.")
    return [
        *([_how_to_pay(event, due - chances)] if due > chances else []),
        *([for_chances % {"amount": format_money(chances, event)}] if chances else []),
    ]


def _how_to_pay(event: Event, due: int) -> str:
    values = {"amount": format_money(due, event), "link": event.pay_url}
    if event.is_paid_first:
        return _("Pay %(amount)s by card from your ticket, or at the door.") % values
    if event.entry == Admission.LINK:
        return _("Pay %(amount)s at %(link)s") % values
    return _("Pay %(amount)s at the door.") % values
