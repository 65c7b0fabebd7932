"""Tests how the editor reads what a winner gets."""

from random import Random

import pytest
from django.core.exceptions import ValidationError

from core.ui.locales import locales
from core.venues.models import Venue
from games.houses.worth import Worth, read_worth, write_worth

US = Venue(currency="USD", locale="en-US")


@pytest.mark.parametrize(
    ("text", "worth"),
    [
        *((each, Worth(1000)) for each in ("$10", "10", "10$", "$ 10.00", "10 dollars", "USD 10")),
        *((each, Worth(1000)) for each in ("10 bucks", "$10 cash", "$10.", "US$10")),
        *((each, Worth(1000)) for each in ("$10 each", "$10 back")),
        *((each, Worth(1250)) for each in ("12.5", "12,50", "$12.50")),
        ("$1,000", Worth(100_000)),
        (".50", Worth(50)),
        *((each, Worth(share=25)) for each in ("25%", "25 percent", "25% of the pot")),
        ("Half the pot", Worth(share=50)),
        *(
            (each, Worth(1000, gift="a hat"))
            for each in ("$10 and a hat", "a hat + 10", "10, a hat")
        ),
        ("gin and tonic and 25%", Worth(share=25, gift="gin and tonic")),
        *((each, Worth(gift=each)) for each in ("", "a hat", "2 tickets", "$10 gift card", "7-Up")),
        *((each, Worth(gift=each)) for each in ("10% off", "M&Ms", "Wine and 2 glasses", "1 pen")),
        ('"$10"', Worth(gift="$10")),
    ],
)
def test_it_is_read_as_she_means_it(text, worth):
    assert read_worth(text, US) == worth


@pytest.mark.parametrize(
    ("currency", "locale", "text", "amount"),
    [
        ("EUR", "de-DE", "1.000,50 €", 100_050),
        ("EUR", "de-DE", "1.000", 100_000),
        ("EUR", "de-DE", "12.50", 1250),
        ("EUR", "fr-FR", "1 000 euros", 100_000),
        ("CAD", "en-US", "$10", 1000),
        ("JPY", "ja-JP", "¥1,000", 1000),
        ("KWD", "en-US", "1.250", 1250),
        ("SEK", "sv-SE", "50 kr", 5000),
    ],
)
def test_money_follows_the_currency_and_the_locale(currency, locale, text, amount):
    assert read_worth(text, Venue(currency=currency, locale=locale)) == Worth(amount)


@pytest.mark.parametrize(
    "text",
    [
        "€10",
        "10 EUR",
        "0",
        "-5",
        "1.005",
        "1.2.3",
        "9" * 99,
        "12.5%",
        "101%",
        "$5 and 5%",
        "x" * 61,
    ],
)
def test_what_cannot_be_meant_is_refused(text):
    with pytest.raises(ValidationError):
        read_worth(text, US)


def test_whatever_is_stored_is_written_so_that_it_reads_the_same():
    rng = Random(1)
    gifts = ["", "", "Hat", "10", "$10", "?", "5% and tea", "“Oscar”", "tea and 5", "€5", "the pot"]
    for locale in rng.sample(sorted(locales()), 40):
        for currency in ("USD", "EUR", "JPY", "KWD", "INR", "CHF"):
            priced = Venue(currency=currency, locale=locale)
            money = rng.choice(
                [{}, {"share": 7}, *({"amount": each} for each in (5, 1000, 999_999))]
            )
            worth = Worth(**money, gift=rng.choice(gifts))
            assert read_worth(write_worth(worth, priced), priced) == worth, (locale, currency)


@pytest.mark.parametrize("text", ["ten dollars", "1/4", "a third of the pot"])
def test_money_that_cannot_be_read_is_not_taken_for_a_gift(text):
    with pytest.raises(ValidationError, match="Write a"):
        read_worth(text, US)
    assert read_worth(write_worth(Worth(gift=text), US), US) == Worth(gift=text)
