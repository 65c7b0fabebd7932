"""Test lists that are easy to misread: each is read rightly, or asked about, and never guessed."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from bookings.rosters.layout import Choices
from bookings.rosters.other_rows import titles_over_the_headings
from bookings.rosters.reading import guess_layout, read_pasted, read_roster, roster_of
from core.refusal import Invalid, Refused
from core.sheets.reading import read_sheets
from tests.bookings.rosters.test_reading import read
from tests.bookings.rosters.workbooks import ods, xlsx

TWO = ["Mae Holt", "Pia Lund"]
ADDRESSED = ["Mae Holt mae@example.com", "Pia Lund pia@example.com"]


def table(*rows):
    return "\n".join(rows)


def skipped(text, **choices):
    return {each.row: each.why for each in read_roster(text.encode(), Choices(**choices)).skipped}


@pytest.mark.parametrize(
    "text",
    [
        # An answer reads as a heading.
        "Name,Role,Diet,Paid\nMae Holt,Player,,no\nPia Lund,Helper,vegan,no",
        "Name,I am a,Reach me by\nMae Holt,Volunteer,Email\nPia Lund,Student,Phone",
        "Name,Kind,Best time\nMae Holt,Guest,Time\nPia Lund,Member,Date",
        "Full name,Player\nMae Holt,Sub\nPia Lund,Regular",
        "Member,Name\nGold,Mae Holt\nSilver,Pia Lund",
        # There are no headings.
        "Mae,Holt,555-010-0100,no\nPia,Lund,555-010-0101,yes",
        "Mae Holt,Volunteer\nPia Lund,Student",
        "Mae Holt,Player,no\nPia Lund,Helper,yes",
        "1,Mae,Holt,no\n2,Pia,Lund,no",
        "2027-01-04,Spring Social,Mae Holt,10.00\n2027-01-05,Spring Social,Pia Lund,10.00",
        "Mae Holt,paid\nPia Lund,\nNan Ives,declined",
        "Spring Social\nExported,2027-01-04\nMae,Holt,555-0100,no\nPia,Lund,555-0101,yes",
        # The headings are under a title, or in unknown words.
        "Contact,Sue Park\nAttendees,2\nName,Phone\nMae Holt,\nPia Lund,555",
        "Attendee,,Buyer\nFirst name,Last name,Phone\nMae,Holt,1\nPia,Lund,2",
        "Kdo,Stůl\nMae Holt,1\nPia Lund,2",
        "Ladies,Snack\nMae Holt,Dip\nPia Lund,Chips",
        # Other things and people have names too.
        "Recipe name,Your name\nBean Dip,Mae Holt\nCorn Bread,Pia Lund",
        "Preferred name,First name,Last name\nMaisie,Mae,Holt\nP,Pia,Lund",
        "Preferred first name,Last name\nMae,Holt\nPia,Lund",
        "Sheet name,Sign-up name\nSpring Social,Mae Holt\nSpring Social,Pia Lund",
        "Fundraiser name,Donor name\nSpring Social,Mae Holt\nSpring Social,Pia Lund",
        "Parent name,Player name\nSue Holt,Mae Holt\nJo Lund,Pia Lund",
        "Ticket first name,Ticket last name\nMae,Holt\nPia,Lund",
        "Who is coming?,Dish\nMae Holt,Dip\nPia Lund,Chips",
        "RSVP name,RSVP\nMae Holt,Yes\nPia Lund,Yes\nJo Park,No",
        # A question is about something else.
        "Name,New to the game? Pick a lesson to attend\nMae Holt,\nPia Lund,6:30 lesson",
        "Name,Will you attend the beginners' class?\nMae Holt,No\nPia Lund,Yes",
        "Name,Would you like to join our mailing list?\nMae Holt,No\nPia Lund,",
        "Name,Is this your first time playing?\nMae Holt,No\nPia Lund,Yes",
        "Name,How did you come to hear of us?\nMae Holt,\nPia Lund,A friend",
        "Name,Tell us the session you plan on attending\nMae Holt,\nPia Lund,6:30",
        "Name,Coming?,Coming to dinner?\nMae Holt,Yes,No\nPia Lund,Yes,\nJo Park,No,Yes",
        "Name,Allergies of your guests\nMae Holt,Peanuts\nPia Lund,",
        "Name,Ticket type\nMae Holt,Early Bird (includes 2 drinks)\nPia Lund,VIP with wine\n"
        "Jo Park,Raffle",
        "Name,Church you attend\nMae Holt,St Mark\nPia Lund,",
        "Name,Is your husband coming?\nMae Holt,No\nPia Lund,Yes",
        "Name,Will you attend the book sale?\nMae Holt,\nPia Lund,Yes",
        "Name,Will you attend the Spring Fling?\nMae Holt,Yes\nPia Lund,Yes\nJo Park,No",
        "Name,Status\nMae Holt,Paid\nPia Lund,Printed",
        "Name,Payment status\nMae Holt,Succeeded\nPia Lund,Pending\nJo Park,Failed",
        "Name,Type\nMae Holt,Payment\nPia Lund,Payment\nJo Park,Payment Refund",
        "Sheet Title,Sign-up First,Sign-up Last\nSocial,Mae,Holt\nSocial,Pia,Lund",
        "Name,,Phone\nMae,Holt,1\nPia,Lund,2",
        "Team name,Captain,Player 2\nDice Divas,Mae Holt,Pia Lund",
        "Coming,Not coming\nMae Holt,Jo Park\nPia Lund,",
        "Yes,No,Maybe\nMae Holt,Thuy Pham,Zofia Wrona\nPia Lund,,",
        "Name,Lineitem name,Billing Name\n#1001,Bunco ticket,Mae Holt\n#1002,Bunco ticket,Pia Lund",
        # It has sections.
        "Name,Phone\nMae Holt,1\nPia Lund,2\nWaitlist,\nJo Park,3",
        "Name,Phone\nMae Holt,1\nPia Lund,2\nJo Park (canceled),3",
        "Name,Phone\nMae Holt,1\nPia Lund,2\nItem,Name\nDip,Jo Park",
    ],
)
def test_the_right_people_are_read_with_no_question(text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    "headings",
    [
        "Sheet Title,Sign-up First Name,Sign-up Last Name,Sign-up Email",
        "Form,Form first name,Form last name,Form email",
        "Event name,User first name,User last name,User email",
        "Etkinlik,Ad,Soyad,E-posta",
        "a,b,c,d",
    ],
)
def test_a_prefix_does_not_hide_whose_name_it_is(headings):
    rows = ["Spring Social,Mae,Holt,mae@example.com", "Spring Social,Pia,Lund,pia@example.com"]
    assert read(table(headings, *rows)) == read(table(*rows)) == ADDRESSED


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("Parent name,Child name\nSue Holt,Mae Holt\nJo Lund,Pia Lund", {1: "name"}, TWO),
        ("Name,Staying for dinner and coming?\nMae Holt,No\nPia Lund,Yes", {1: ""}, TWO),
        ("Regulars,Subs\nMae Holt,Sue Park\nPia Lund,Jo Berg", {1: ""}, TWO),
        ("Mae Holt,Sue Park\nPia Lund,Jo Berg", {1: ""}, TWO),
        (
            "Ana,Bea\nDi,Ed\nJo,Sue",
            {0: "name", 1: "another"},
            ["Ana", "Bea", "Di", "Ed", "Jo", "Sue"],
        ),
    ],
)
def test_two_readings_are_refused_until_one_is_chosen(text, answer, expected):
    with pytest.raises(Invalid, match=r"Say which, with the column parameter.* B=\w+"):
        read(text)
    with pytest.raises(Refused, match="Paste only one name"):
        read_pasted(text)
    roster = read_roster(text.encode(), Choices(columns=answer))
    assert [each.name for each in roster.entries] == expected


def test_two_readings_that_give_the_same_people_are_no_question():
    assert read("Name,Coming to dinner?\nMae Holt,Yes\nPia Lund,Yes") == TWO
    assert read("Parent name,Child name\nMae Holt,Mae Holt\nPia Lund,Pia Lund") == TWO


@pytest.mark.parametrize(
    ("heading", "good", "bad"),
    [
        (
            "Qty",
            ["2", "two", "2 people", "General x2"],
            ["a few", "1-2", "2.5", "-1", "?", "2 or 3"],
        ),
        ("Guests", ["1", "my sister", "Yes - Ivy Lee", "ivy lee"], ["maybe", "2-3"]),
    ],
)
def test_a_count_that_cannot_be_read_skips_its_row(heading, good, bad):
    rows = [f"P {at}x\t{each}" for at, each in enumerate(good + bad)]
    roster = read_roster(table(f"Name\t{heading}", *rows).encode())
    assert [each.seats for each in roster.entries] == [2] * len(good)
    assert [each.why.partition("”")[0] for each in roster.skipped] == [f"“{each}" for each in bad]


@pytest.mark.parametrize("heading", ["Coming?", "Status"])
def test_an_answer_that_cannot_be_read_is_not_a_yes(heading):
    text = f"Name,{heading}\nMae Holt,Count me in\nJo Park,Ask my husband\nPia Lund,Yes"
    assert (read(text), list(skipped(text))) == (TWO, [3])
    assert read_roster(text.encode(), Choices(taken=frozenset({3}))).seats == 3


@pytest.mark.parametrize("saved_as", [xlsx, ods])
def test_a_formula_that_failed_skips_its_row(saved_as):
    rows = [["Name", "Email", "Qty"], ["Mae", "", 2], ["Jo", "", "#REF!"], ["#N/A", "p@b.co", 1]]
    roster = read_roster(saved_as(rows))
    assert [each.name for each in roster.entries] == ["Mae"]
    assert [each.why for each in roster.skipped] == [
        "“#REF!” is not a number of seats",
        "Not a name",
    ]


def test_a_second_order_by_one_buyer_is_pointed_out():
    text = "Order #,Name,Email\n11,Mae,mae@example.com\n12,Mae,mae@example.com"
    assert skipped(text)[3].startswith("A second order by the person in row 2.")
    assert read_roster(text.encode(), Choices(taken=frozenset({3}))).seats == 2


def test_everyone_having_paid_does_not_hold_for_a_row_that_says_no():
    text = b"Name,Paid\nMae,yes\nPia,\nJo,no"
    roster = read_roster(text, Choices(everyone_has_paid=True))
    assert [each.has_paid for each in roster.entries] == [True, True, False]


def test_a_cell_that_may_hold_two_people_is_pointed_out():
    (entry,) = read_roster(b'Name,Phone\n"Oyelaran Adeyemi, Xochitl Paz",1').entries
    assert entry.note == "“Oyelaran Adeyemi, Xochitl Paz” is read as one person."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Phone\nAna +1,1\nSue & Bob Miller,2", ["Ana +1", "Sue +1"]),
        ("Player 1\nPlayer 2\nPlayer 3", ["Player 1", "Player 2", "Player 3"]),
        ("Guest 1,2\nGuest 2,1", ["Guest 1", "Guest 2"]),
        ("Name,Qty\nSue and Bob Miller,2", ["Sue +1"]),
        ("Player 1 name,Player 2 name\nAna,Bea", ["Ana", "Bea"]),
        ("First,Last,Guest first name,Guest last name\nAna,Ruiz,Ivy,Lee", ["Ana Ruiz +1"]),
        ("First,Last,First,Last\nAna,Ruiz,Ivy,Lee", ["Ana Ruiz", "Ivy Lee"]),
        ("Mae, Holt, 1\nSue, Park, 2", ["Mae Holt", "Sue Park"]),
        ("Ho,Mae,1\nOh,Sue,2\nWu,Jo,3\nNg,Di,4", ["Mae Ho", "Sue Oh", "Jo Wu", "Di Ng"]),
        ("Ngozi,James,Austin\nThuy,Lee,Dallas", ["Ngozi James", "Thuy Lee"]),
        (
            "Mary Ann,Ho,1\nSue,Van Dyke,2\nJo Ellen,Wu,3",
            ["Mary Ann Ho", "Sue Van Dyke", "Jo Ellen Wu"],
        ),
        (
            "Ngozi Oh,Member,Paid\nThuy Ho,Guest,Paid\nZofia Wu,Member",
            ["Ngozi Oh", "Thuy Ho", "Zofia Wu"],
        ),
        ("Name,Ticket type\nAna and guest,General\nBo,2x General", ["Ana +1", "Bo +1"]),
        ('What are the names of people attending?,Dish\n"Mae Holt, Sue Park",Dip', ["Mae Holt +1"]),
    ],
)
def test_everyone_in_a_row_is_read(text, expected):
    assert read(text) == expected


def test_payments_tables_and_orders_are_read():
    text = table(
        "Order #;Name;Amount paid;Table",
        "#901;Ana;$1,250.50;Table 2",
        "902;Bo;5,00 €;Pink Ladies",
        "903;Cy;cash;",
        "904;Di;0.00;",
    )
    assert [
        (each.order, each.has_paid, str(each.amount), each.table)
        for each in read_roster(text.encode()).entries
    ] == [
        ("901", True, "1250.50", "2"),
        ("902", True, "5.00", "Pink Ladies"),
        ("903", True, "None", ""),
        ("904", False, "None", ""),
    ]
    text += "\n905;Ed;half;"
    assert skipped(text) == {6: "“half” does not say what she paid"}
    *_others, unclear = read_roster(text.encode(), Choices(taken=frozenset({6}))).entries
    assert (unclear.details, unclear.note[:33]) == ({}, "“half” does not say what she paid")


def test_any_skipped_row_can_be_taken_or_typed_again():
    text = table(
        "Zed Vale,1,Seat,",
        "Name,Qty,Item,Status",
        "Ana,1,Seat,Paid",
        "Bo,1,Wine,Paid",
        "Cy,1,Seat,Refunded",
        "Di,lots,Seat,Paid",
        ",1,Seat,Paid",
        "Ana,1,Seat,Paid",
        "Ed,0,Seat,Paid",
        "Flo,99,Seat,Paid",
    )
    faults = {each.row: each.column for each in read_roster(text.encode()).skipped}
    assert faults == {1: None, 4: None, 5: None, 6: 1, 7: 0, 8: None, 9: None, 10: 1}
    choices = Choices(
        taken=frozenset({1, 4, 5, 8, 9}), cells={(6, 1): "2", (7, 0): "Jo", (10, 1): "1"}
    )
    roster = read_roster(text.encode(), choices)
    assert (roster.seats, roster.skipped) == (10, [])


CARD = "BEGIN:VCARD\r\nVERSION:{}\r\n{}\r\nEND:VCARD\r\n".format


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_contact_cards(encoding):
    cards = [
        CARD(
            "3.0",
            "N:Holt;Mae;;;\r\nFN:Mae Holt\r\nEMAIL:work@example.com\r\n"
            "item1.EMAIL;type=INTERNET;type=pref:mae@example.com\r\n"
            "PHOTO;ENCODING=b;TYPE=JPEG:QUJD\r\n Not base sixty four\r\nNOTE:Ask Jo Park",
        ),
        CARD(
            "2.1",
            "N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Lund;S=C3=\r\n=B8ren;;;\r\n"
            "PHOTO;ENCODING=BASE64;JPEG:QUJD\r\nQUJDQUJD\r\n",
        ),
        CARD("4.0", "TEL:555"),
        CARD("4.0", "FN:Ruiz\\, Inés").lower().replace("ruiz", "Ruiz"),
    ]
    roster = read_roster("".join(cards).encode(encoding))
    assert [(each.name, each.email) for each in roster.entries] == [
        ("Mae Holt", "mae@example.com"),
        ("Søren Lund", ""),
        ("Ruiz, inés", ""),
    ]
    assert [(each.row, each.why) for each in roster.skipped] == [(4, "No name")]


@pytest.mark.parametrize(
    ("heading", "names", "encoding"),
    [
        ("Ad Soyad", ["Ayşe Yılmaz", "Gülşen Öztürk", "Çağla Doğan"], "cp1254"),
        ("Jméno", ["Jiřina Dvořáková", "Šárka Němcová", "Růžena Černá"], "cp1250"),
        ("Vardas", ["Rūta Žukauskienė", "Gražina Šimkutė", "Eglė Petrauskaitė"], "cp1257"),
        ("Όνομα", ["Μαρία Παπαδοπούλου", "Ελένη Γεωργίου"], "cp1253"),
    ],
)
def test_names_keep_their_letters(heading, names, encoding):
    rows = [f"{each},p{at}@example.com" for at, each in enumerate(names)]
    content = "\r\n".join([f"{heading},E-mail", *rows]).encode(encoding)
    assert [each.name for each in read_roster(content).entries] == names


WORDS = ["Name", "Email", "Qty", "Player", "no", "Mae Holt", "Pia", "a@b.co", "2", "", "Waitlist"]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=2, max_size=4), max_size=7))
def test_every_row_is_read_or_skipped(rows):
    text = table("Name\tEmail\tQty", *("\t".join(each) for each in rows))
    (sheet,) = read_sheets(text.encode())
    layout = guess_layout(sheet)
    roster = roster_of(sheet, layout)
    titles = titles_over_the_headings(sheet, layout)
    accounted = {layout.header, *(each.row for each in (*roster.entries, *roster.skipped, *titles))}
    assert accounted == {row.number for row in sheet.rows}


def test_the_command_takes_the_answer_as_a_parameter(tmp_path, capsys):
    file, out = tmp_path / "list.xlsx", StringIO()
    rows = [
        ["Parent name", "Child name", "Qty", "Email"],
        ["Sue", "Mae", "x", "mae@"],
        ["Jo", "Pia", 1],
    ]
    file.write_bytes(xlsx([["Name"], ["Zed"]], rows))
    with pytest.raises(SystemExit):
        call_command("roster", file, "--sheet=2")
    assert "“Child name” (column B), with Mae: A=none B=name" in capsys.readouterr().err
    call_command("roster", file, "--sheet=2", "--column=B=name", "--cell=C2=1", stdout=out)
    printed = json.loads(out.getvalue())
    assert [each["name"] for each in printed["players"]] == ["Mae", "Pia"]
    assert printed["notes"] == [{"row": 2, "note": "“mae@” is not an email, so she has none."}]
