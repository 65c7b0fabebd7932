"""Convert amounts to and from Stripe's units, which are not always ours.

See https://docs.stripe.com/currencies.
"""

from decimal import Decimal

from babel.numbers import get_currency_precision

from core.ui.money import major_units, minor_units

# Every other currency has two decimals there, even ISK and UGX, which have no coins to match.
NO_DECIMALS = {
    *("BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA"),
    *("PYG", "RWF", "VND", "VUV", "XAF", "XOF", "XPF"),
}
THREE_DECIMALS = {"BHD", "JOD", "KWD", "OMR", "TND"}  # Of which the last must be 0.
# In major units. An account that is paid out in another currency has that one's, converted.
USUAL_LEAST = "0.50"
LEAST = {
    **{"AED": "2", "CZK": "15", "DKK": "2.50", "GBP": "0.30", "HKD": "4", "HUF": "175"},
    **{"JPY": "50", "KRW": "50", "MXN": "10", "MYR": "2", "NOK": "3", "PLN": "2", "RON": "2"},
    **{"SEK": "3", "THB": "10"},
}


def least_charge(currency: str) -> int:
    """Return the smallest amount that Stripe charges, in minor units."""
    return max(minor_units(Decimal(LEAST.get(currency, USUAL_LEAST)), currency), 1)


def chargeable(amount: int, currency: str) -> int:
    """Round an amount down to what Stripe can move."""
    finer = get_currency_precision(currency) - min(_decimals(currency), 2)
    return amount - amount % int(10 ** max(finer, 0))


def to_stripe(amount: int, currency: str) -> int:
    return int(major_units(amount, currency).scaleb(_decimals(currency)))


def from_stripe(amount: int, currency: str) -> int:
    return minor_units(Decimal(amount).scaleb(-_decimals(currency)), currency)


def _decimals(currency: str) -> int:
    return 0 if currency in NO_DECIMALS else 3 if currency in THREE_DECIMALS else 2
