"""Test other tools' headings, and lists as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookings.rosters.reading import read_pasted, read_roster
from core.refusal import Refused

ANA = "Ana Ruiz ana@example.com"


def read(text):
    """Return each party as "name address +guests"."""
    return [
        " ".join(filter(None, [each.name, each.email, each.guests and f"+{len(each.guests)}"]))
        for each in read_roster(text.encode()).entries
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Event Name,Ticket Name,Attendee Name,Attendee Email\n"
        "Gala,Early Bird,Ana Ruiz,ana@example.com",
        "Buyer first name,Buyer last name,Buyer email,"
        "Attendee first name,Attendee last name,Attendee email\n"
        "Bo,Lund,bo@example.com,Ana,Ruiz,ana@example.com",
        "Buyer name,Buyer email,Guest name,Guest email\nAna Ruiz,ana@example.com,,",
        "Surname,Forename,E-mail address\nRuiz,Ana,ana@example.com",
        "firstName,lastName,emailAddress,userName\nAna,Ruiz,ana@example.com,ana77",
        "First,Last,Mail\nAna,Ruiz,mailto:ana@example.com",
        "Name,Vorname,E-Mail-Adresse\nRuiz,Ana,ana@example.com",
        "Prénom;Nom;Courriel\nAna;Ruiz;ana@example.com",
        "Nombre,Apellidos,Correo electrónico\nAna,Ruiz,ana@example.com",
        "Name (First),Name (Last),Email\nAna,Ruiz,ana@example.com",
        "Your first and last name,Best email,Team name\nAna Ruiz,ana@example.com,Dice Girls",
        "Emergency contact name,Full Name,Email opt-in,Email\nBo Lund,Ana Ruiz,yes,ana@example.com",
        "Player,Contact\nAna Ruiz,ana@example.com",
        "Guests,Email\nAna Ruiz,ana@example.com",
        "Kdo,Email\nAna Ruiz,ana@example.com",
        "Name,Email,Checked in,Paid,Payment status\nAna Ruiz,ana@example.com,No,No,Pending",
        "Name,Email,Ticket #,Ticket number,Table\nAna Ruiz,ana@example.com,7,8,9",
        "Name,Email,Check-in status\nAna Ruiz,ana@example.com,No",
        "Name,Email\nAna Ruiz,ana@example.com\nName,Email\nTotal,",
        "Guest list,\nExported 2027-01-04,\nName,Email\nAna Ruiz,ana@example.com",
        "Name\nAna Ruiz <ana@example.com>",
        "Ana,Ruiz,ana@example.com,555-010-0100",
        "ana@example.com\tAna Ruiz\t10.00",
    ],
)
def test_the_player_is_found_under_any_headings(text):
    assert read(text) == [ANA]


@pytest.mark.parametrize(
    ("heading", "coming", "not_coming"),
    [
        (
            "Status",
            ["Going", "Checked In", "Not checked in", "Partially refunded", "Awaiting payment", ""],
            [
                "Not Going",
                "CANCELED",
                "Waitlisted",
                "pending_approval",
                "Invited",
                "Refunded",
                "expired",
            ],
        ),
        (
            "RSVP",
            ["Yes", "y", "Attending"],
            ["No", "Maybe", "Waiting List", "Regrets", "No response", ""],
        ),
        (
            "Will you be coming on Friday?",
            ["Yes, can’t wait!"],
            ["No, sorry", "Sorry, can't make it"],
        ),
        ("Cancelled", ["", "FALSE", "no"], ["TRUE", "2027-01-04"]),
        ("Qty", ["1", "1.0"], ["0"]),
    ],
)
def test_who_is_left_out(heading, coming, not_coming):
    rows = [f"P {at}x\t{each}" for at, each in enumerate(coming + not_coming)]
    roster = read_roster("\n".join([f"Name\t{heading}", *rows]).encode())
    assert [each.row for each in roster.entries] == list(range(2, 2 + len(coming)))
    assert len(roster.skipped) == len(not_coming)


@pytest.mark.parametrize(
    ("heading", "cell", "guests"),
    [
        ("Quantity", "3", ["Guest of Ana"] * 2),
        ("How many people (including you)?", "2", ["Guest of Ana"]),
        ("Party size", "2 people", ["Guest of Ana"]),
        ("# of tickets", "2", ["Guest of Ana"]),
        ("Additional guests", "2", ["Guest of Ana"] * 2),
        ("Plus one?", "Yes", ["Guest of Ana"]),
        ("+1", "No", []),
        ("Guest name", "Bo Lund & Cy", ["Bo Lund", "Cy"]),
    ],
)
def test_extra_seats(heading, cell, guests):
    (entry,) = read_roster(f"Name\t{heading}\nAna\t{cell}".encode()).entries
    assert entry.guest_names() == guests


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Coming?\nDi,Yes\nBo,No\nDi,Next time\nBo,Yes", ["Bo"]),
        ("Name,Status\nDi,Paid\nDi,Refunded", ["Di"]),
        ("Name,Tickets purchased,Order cancelled\nDi,1,0\nCy,1,1", ["Di"]),
        ("Name,Response,Adults\nDi,Yes,2\nBo,Viewed,\nCy,,", ["Di +1"]),
        ("Nombre y apellidos,¿Asistirás?\nDi Gil,Sí\nBo Gil,No", ["Di Gil"]),
        ("氏名,出欠\n花子,出席\n太郎,欠席", ["花子"]),
        ("Name,Guest,Ticket quantity\nDi,No,1\nBo,Yes,1", ["Di", "Bo"]),
        ("Qty,Item,Name\n1,Player,Jo\n3,Bottles of wine,Jo\n1,Raffle ticket,Cy", ["Jo"]),
        ("Item,Name\nWine,Jo\nDessert,Cy", ["Jo", "Cy"]),
        ("Name,Paid,Name,Paid\nAna,yes,Di,no\n,,Ed,yes", ["Ana", "Di", "Ed"]),
        ("Table 1,Table 2\nAna,Bea\nDi,Ed", ["Ana", "Bea", "Di", "Ed"]),
        ("E-mail,Attendee name,Attendee email\nbo@example.com,Ana Ruiz,ana@example.com", [ANA]),
    ],
)
def test_other_shapes_of_list(text, expected):
    assert read(text) == expected


def test_one_name_and_address_is_one_player_with_her_larger_party():
    text = "Name,Email,Qty\nAna Ruiz,ana@example.com,1\nBo,ana@example.com,1\n"
    text += "ANA RUIZ,Ana@example.com,2"
    assert read(text) == [f"{ANA} +1", "Bo ana@example.com"]


def test_what_cannot_be_booked_is_skipped_with_its_reason():
    text = f"Name,Email,Qty\n{'A' * 81},,1\nBo,,999999\n,cy@example.com,1\nDi,di at home,1"
    roster = read_roster(text.encode())
    assert [each.why for each in roster.skipped] == [
        "A name can have at most 80 characters",
        "One booking can have at most 20 seats",
        "No name",
    ]
    assert [(each.name, each.bad_email) for each in roster.entries] == [("Di", "di at home")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "- Ana Ruiz\n• Bo\n3) Cy +2\n✅ Di (+1)\n5 Eve x2",
            ["Ana Ruiz", "Bo", "Cy +2", "Di +1", "Eve +1"],
        ),
        (
            "Ana Ruiz - ana@example.com\nBo (bo@example.com)\nCy +1 555 010 0100",
            [ANA, "Bo bo@example.com", "Cy"],
        ),
        (
            '"Ruiz, Ana" <ana@example.com>; Bo <bo@example.com>',
            ["Ruiz, Ana ana@example.com", "Bo bo@example.com"],
        ),
        ("Ruiz, Ana\nSam Ortiz, Jr.\nBo Lund", ["Ruiz, Ana", "Sam Ortiz, Jr.", "Bo Lund"]),
        ("Ana Ruiz, Bo Lund, and Cy", ["Ana Ruiz", "Bo Lund", "Cy"]),
        (
            "Bunco on Friday:\nAna (paid)\nMaria (tall)\nBo - can't come\nWaitlist\nCy",
            ["Ana", "Maria (tall)"],
        ),
        ("Name\n=SUM(A1)\nTotal\nLi Na\nप्रिया", ["=SUM(A1)", "Li Na", "प्रिया"]),
        ("ana ruiz\njo park", ["ana ruiz", "jo park"]),
        (
            "Names\n1. Mary-Jo St. Clair\n2. Player 12\n3. 王芳",
            ["Mary-Jo St. Clair", "Player 12", "王芳"],
        ),
        (
            "Ana Ruiz\nGuest of Ana Ruiz\nNo Mi-ran\nJo Guest",
            ["Ana Ruiz +1", "No Mi-ran", "Jo Guest"],
        ),
        (
            "Ana, Bea, Cy\nDi, Ed and Flo\nSue & Bob Miller",
            ["Ana", "Bea", "Cy", "Di", "Ed", "Flo", "Sue", "Bob Miller"],
        ),
        (
            'Ana Ruiz <ana@example.com>, "Moss, Cy" <cy@example.com>; di@example.com',
            [ANA, "Moss, Cy cy@example.com"],
        ),
        ("Bea (bringing dip)\nKim Lee kim@example", ["Bea", "Kim Lee"]),
    ],
)
def test_pasted_names(text, expected):
    assert read(text) == expected


@given(
    st.lists(st.sampled_from([*',;\t\n"<>@.+-():1 ', "Name", "Ana", "a@b.co", "Qty", "No", "é"]))
)
def test_any_text_gives_names_that_can_be_booked_or_a_refusal(pieces):
    with suppress(Refused):
        roster = read_pasted("".join(pieces))
        assert all(0 < len(each.name.strip()) == len(each.name) <= 80 for each in roster.entries)
