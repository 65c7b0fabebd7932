"""Test that the encoding and the delimiter of a text file are found from its content."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.sheets.limits import Unreadable
from core.sheets.reading import read_sheets


def cells(content):
    return [list(row.cells) for row in read_sheets(content)[0].rows]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Ayşe Yılmaz", "İbrahim Doğan"], "iso8859-9"),
        (["Ayşe Yılmaz", "Inés O’Hara", "İbrahim Doğan"], "cp1254"),
        (["Björk Guðmundsdóttir", "Søren Åberg"], "cp1252"),
        (["Jiří Dvořák", "Šárka Nováková"], "cp1250"),
        (["Μαρία Παπαδοπούλου", "Ελένη Νικολάου"], "cp1253"),
        (["שרה כהן", "רחל לוי"], "cp1255"),
        (["김민지", "이서연"], "cp949"),
        (["Renée Müller", "Ann Lee"], "utf-16-be"),
        (["Renée Müller", "Ann Lee"], "utf-32"),
        (["Zoë"], "utf-8"),
    ],
)
def test_a_short_list_keeps_its_letters(names, encoding):
    content = "\r\n".join(["Name", *names]).encode(encoding)
    assert cells(content) == [["Name"], *([name] for name in names)]


def test_an_accent_at_the_end_of_a_long_file_is_seen():
    content = ("Ann Lee, ann@example.com, 2 seats, paid\n" * 9000 + "Renée Müller").encode()
    assert cells(content)[-1] == ["Renée Müller"]


def test_an_old_programs_end_of_file_mark_is_dropped():
    assert cells(b"Name\nAnn Lee\n\x1a") == [["Name"], ["Ann Lee"]]


@pytest.mark.parametrize(
    ("text", "last_row"),
    [
        ("Name\nAnn Lee\nBo O'Neil-Ek", ["Bo O'Neil-Ek"]),
        ('Name\n"Lee, Ann"\n"Ek; Bo"', ["Ek; Bo"]),
        ("Name;Paid\nLee, Ann;5,00\nEk, Bo;7,50", ["Ek, Bo", "7,50"]),
        ("Lee, Ann;a@example.com\nEk, Bo;b@example.com", ["Ek, Bo", "b@example.com"]),
        ("Bunco, spring; 2027\n\nName|Seats\nAnn|1\nBo|2", ["Bo", "2"]),
        ("Name\tNote\nAnn\t'tis late, sorry\nBo\tit's fine, thanks", ["Bo", "it's fine, thanks"]),
        ("sep=:\nName:Note\nAnn:one, two, three", ["Ann", "one, two, three"]),
    ],
)
def test_the_delimiter_is_found(text, last_row):
    assert cells(text.encode())[-1] == last_row


def test_a_nul_that_a_fixed_width_export_left_does_not_stop_the_reading():
    assert cells(b"Name,Seats\nAnn Lee\0,1\n" + b"Bo Ek,2\n" * 30)[-1] == ["Bo Ek", "2"]


@given(st.text("ab ,;|\t\"'\\\r\n\x0b\u2028é", max_size=30))
def test_any_text_is_read_or_refused_with_a_reason(text):
    with suppress(Unreadable):
        assert read_sheets(text.encode())
