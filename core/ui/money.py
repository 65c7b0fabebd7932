"""Money is whole minor units with a currency."""

from decimal import Decimal

from babel.numbers import format_currency, get_currency_precision
from django.utils.translation import get_language, to_locale


def minor_units(major: int | Decimal, currency: str) -> int:
    return int(major * 10 ** get_currency_precision(currency))


def major_units(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-get_currency_precision(currency))


def format_money(amount: int, currency: str) -> str:
    """Whole amounts drop their decimals: $30, but $10.50."""
    major = major_units(amount, currency)
    locale = to_locale(get_language() or "en")
    if major == int(major):
        return format_currency(major, currency, "¤#,##0", locale=locale, currency_digits=False)
    return format_currency(major, currency, locale=locale)
