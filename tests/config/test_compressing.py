from gzip import decompress

import pytest

GZIP = {"Accept-Encoding": "gzip"}


@pytest.mark.parametrize("path", ["/", "/static/ui/tokens.css"])
def test_text_is_compressed_for_whoever_asks(cast, path):
    plain, packed = (cast.nobody.browser.get(path, headers=each) for each in ({}, GZIP))
    assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, "gzip")
    assert decompress(packed.getvalue()) == plain.getvalue()


def test_a_workbook_is_not_packed_twice(cast):
    event = cast.event(booked=3)
    answer = cast.host.browser.get(f"/manage/e/{event.pk}/guests.xlsx", headers=GZIP)
    assert answer.getvalue().startswith(b"PK")
