"""Convert and format money, which is stored as whole minor units with a currency."""

import re
from decimal import Decimal
from typing import Protocol

from babel.numbers import format_currency, get_currency_precision

from core.ui.locales import conventions


class Priced(Protocol):
    """This is a venue, or something of a venue's that keeps the currency it was made in."""

    @property
    def currency(self) -> str: ...

    @property
    def locale(self) -> str: ...


def minor_units(major: int | Decimal, currency: str) -> int:
    return int(major * 10 ** get_currency_precision(currency))


def major_units(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-get_currency_precision(currency))


def format_money(amount: int, of: Priced) -> str:
    """Format minor units as money. Whole amounts drop their decimals: $30, but $10.50."""
    major, locale = major_units(amount, of.currency), conventions(of.locale)
    if major != int(major):
        return format_currency(major, of.currency, locale=locale)
    whole = re.sub(r"\.0+", "", locale.currency_formats["standard"].pattern)
    return format_currency(major, of.currency, whole, locale=locale, currency_digits=False)
