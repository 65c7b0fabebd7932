"""Test what those who are invited, and have not booked, hear when the plan changes."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bookings.events.audience import audience_of
from bookings.events.inviting import invite, withdraw_invitation
from bookings.events.plan import Plan
from bookings.events.planning import cancel_event, change_event, restore_event
from bookings.reservations.booking import book, cancel
from bookings.reservations.party import Party
from core.outbox.runner import run_due

NAMES = ("ana", "bo", "cy", "di", "eve")


@pytest.fixture
def event(cast, online, mailoutbox):
    """Only Ana is still to answer. Bo booked, Cy canceled, staff booked Di and Eve unsubscribed."""
    event = cast.event(visibility="invitation")
    _ana, bo, cy, *_rest = invite(event, [*((e, f"{e}@example.com") for e in NAMES), ("Flo", "")])
    book(event, Party("Bo", "bo@work.example.com"), invitation=bo)
    cancel(book(event, Party("Cy", cy.email), invitation=cy))
    book(event, Party("Di", "di@example.com"), by_staff=True)
    event.venue.unsubscribed.create(email="eve@example.com")
    run_due()
    mailoutbox.clear()
    return event


def move(event):
    change_event(event, replace(Plan.of(event), starts_at=event.starts_at + timedelta(days=1)))


def mail_to_ana(mailoutbox):
    run_due()
    sent = {each.to[0]: each for each in mailoutbox}
    assert len(mailoutbox) == 3
    assert sent.keys() == {"ana@example.com", "bo@work.example.com", "di@example.com"}
    mailoutbox.clear()
    return sent["ana@example.com"]


def test_she_hears_of_a_move_and_keeps_her_link(event, mailoutbox):
    assert audience_of([event]).mailed == 3
    move(event)
    mail = mail_to_ana(mailoutbox)
    assert mail.subject.endswith("has moved")
    assert "It was planned for" in mail.body
    assert event.invitations.get(name="ana").key in mail.body


def test_she_hears_when_it_is_off_and_back_on(event, mailoutbox):
    cancel_event(event)
    assert "still invited" not in mail_to_ana(mailoutbox).body
    restore_event(event)
    assert "still invited" in mail_to_ana(mailoutbox).body


def test_a_withdrawn_invitation_hears_nothing(event, mailoutbox):
    move(event)
    withdraw_invitation(event.invitations.get(name="ana"))
    run_due()
    assert ["ana@example.com"] not in [each.to for each in mailoutbox]
