"""Reads what a winner gets from the few words that a hostess types, and writes it back.

Money stands alone, or is joined to a gift by "and". So "$10 and a hat" is both, while "$10 gift
card" and "2 tickets" are gifts. Anything in quotation marks is a gift.
"""

import re
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple
from unicodedata import category

from babel.numbers import (
    get_currency_name,
    get_currency_precision,
    get_currency_symbol,
    get_decimal_symbol,
    is_currency,
)
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.ui.locales import conventions
from core.ui.money import Priced, format_money, major_units, minor_units
from core.ui.text import one_line
from games.houses.limits import MAX_MONEY
from games.prizes.models import GIFT_LENGTH
from games.rules.prizes import WHOLE_POT

UNKNOWN = "?"  # Stands for an amount that she has yet to enter.
FIGURE = re.compile(
    r"(?P<before>\D*?)(?P<number>[.,]?\d(?:[\d.,'’]|\s(?=\d{3}))*)(?P<after>\D*)",
)
QUOTED = re.compile(r"[\"“„«](.+)[\"”“»]")
DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, 0x061C])


class Worth(NamedTuple):
    amount: int = 0  # In minor units.
    share: int = 0
    gift: str = ""


def read_worth(text: str, priced: Priced) -> Worth:
    """Return what the text means in this currency and locale, or raise `ValidationError`."""
    worth = _read(one_line(text), priced)
    if len(worth.gift) > GIFT_LENGTH:
        reason = _("A gift’s name can have at most %(most)s characters.")
        raise ValidationError(reason % {"most": GIFT_LENGTH})
    return worth


def write_worth(worth: Worth, priced: Priced) -> str:
    """Return the plainest text that `read_worth` reads as this very worth."""
    if worth.amount:
        figures = [format_money(worth.amount, priced), _bare_amount(worth.amount, priced)]
    else:
        figures = [f"{worth.share}%" if worth.share else ""]
    gifts = [worth.gift, f"“{worth.gift}”"] if worth.gift else [""]
    texts = [one_line(joined(money, gift)) for money in figures for gift in gifts]
    for text in texts:
        with suppress(ValidationError):
            if read_worth(text, priced) == worth:
                return text
    return texts[-1]


def joined(money: str, gift: str) -> str:
    """Return money and a gift as she would type them. Either may be empty."""
    return f" {_joining_words()[0]} ".join(filter(None, [money, gift]))


def _joining_words() -> list[str]:
    # Translators: words that join money to a gift, as in "$10 and a hat". The usual one is first.
    return pgettext("typed prize", "and, plus, with").split(", ")


def _bare_amount(amount: int, priced: Priced) -> str:
    point = "," if get_decimal_symbol(conventions(priced.locale)) == "," else "."
    return str(major_units(amount, priced.currency)).replace(".", point)


def _read(text: str, priced: Priced) -> Worth:
    if QUOTED.fullmatch(text):
        return Worth(gift=_unquoted(text))
    if money := _money(text, priced):
        return money
    words = "|".join(map(re.escape, _joining_words()))
    for joint in re.finditer(rf",?\s(?:{words})\s|\s?[+&]\s?|,\s", text, re.IGNORECASE):
        left, right = text[: joint.start()], text[joint.end() :]
        for figure, gift in ((left, right), (right, left)):
            if money := _money(figure, priced):
                if not QUOTED.fullmatch(gift) and _read(gift, priced)[:2] != (0, 0):
                    raise ValidationError(_("Give one amount or one share of the pot, not two."))
                return money._replace(gift=_unquoted(gift))
    _refuse_money_in_words(text, priced)
    return Worth(gift=text)


def _refuse_money_in_words(text: str, priced: Priced) -> None:
    """Refuse a text that reads as money but cannot be paid, such as "ten dollars" or "1/3"."""
    if text.lower().endswith(_("of the pot")) or re.fullmatch(r"\d+/\d+", text):
        raise ValidationError(_("Write a share of the pot as a percentage, such as 25%."))
    plural = get_currency_name(priced.currency, 2, conventions(priced.locale)).split()[-1]
    if len(words := text.lower().split()) == 2 and words[1] == plural.lower():
        reason = _("Write an amount in figures. Put it in quotation marks if it is a gift.")
        raise ValidationError(reason)


def _unquoted(text: str) -> str:
    return quoted[1] if (quoted := QUOTED.fullmatch(text)) else text


def _money(text: str, priced: Priced) -> Worth | None:
    """Return the amount or the share that the whole text is, or None if it is neither."""
    if text == UNKNOWN:
        raise ValidationError(
            _("Enter the amount in %(currency)s.") % {"currency": priced.currency}
        )
    whole = {_("the pot"): WHOLE_POT, _("the whole pot"): WHOLE_POT, _("half the pot"): 50}
    if share := whole.get(text.lower()):
        return Worth(share=share)
    if not (found := FIGURE.fullmatch(text.translate(DIRECTION_MARKS))):
        return None
    around = f"{found['before']} {found['after']}"
    # Translators: words that may stand beside money or a share, and add nothing to it.
    fillers = pgettext(
        "typed prize", "of the pot, of the rest, of pot, in cash, cash, each, back"
    ).split(", ")
    unit = re.sub("|".join(map(re.escape, fillers)), "", around, flags=re.IGNORECASE)
    unit, sign = unit.strip(" .-−"), "-" if re.search("[-−]", found["before"]) else ""
    if unit.lower() in ("%", _("percent")):
        return Worth(share=_share(sign + found["number"]))
    if _own_units(priced).issuperset(unit.lower().split()):
        return Worth(amount=_amount(sign + found["number"], priced))
    if is_currency(unit) or (len(unit) < 4 and any(category(each) == "Sc" for each in unit)):
        reason = _("Amounts here are in %(currency)s. Put it in quotation marks if it is a gift.")
        raise ValidationError(reason % {"currency": priced.currency})
    return None


def _own_units(priced: Priced) -> set[str]:
    """Return each sign and word for the currency, in lower case: "$", "usd", "dollars"."""
    code, units = priced.currency, [priced.currency]
    for locale in map(conventions, (priced.locale, "en-US", "en-001")):  # The last has "US$".
        symbol = get_currency_symbol(code, locale)
        units += [symbol, *(each for each in symbol if category(each) == "Sc")]
        units += [get_currency_name(code, count, locale) for count in (1, 2)]
    if "$" in units:
        units += pgettext("typed prize", "buck, bucks").split(", ")
    return {word.strip(".") for unit in units for word in unit.lower().split()}


def _share(number: str) -> int:
    if not (number.isdecimal() and 1 <= int(number) <= WHOLE_POT):
        raise ValidationError(_("A share of the pot is a whole percentage, from 1 to 100."))
    return int(number)


def _amount(number: str, priced: Priced) -> int:
    """Return a number in minor units. Only before three digits does the locale settle a mark."""
    number = re.sub(r"[\s'’]", "", number).rstrip(".,")
    point, fraction = get_decimal_symbol(conventions(priced.locale)), ""
    ending = re.fullmatch(r"(.*)([.,])(\d+)", number)
    if ending and (len(ending[3]) != 3 or ending[2] == point):
        number, fraction = ending[1] or "0", ending[3]
    is_a_number = re.fullmatch(r"\d+|\d{1,3}([.,]\d{2,3})*[.,]\d{3}", number)
    if is_a_number and len(fraction) <= get_currency_precision(priced.currency):
        major = Decimal(f"{re.sub('[.,]', '', number)}.{fraction}")
        if 0 < major <= MAX_MONEY:
            return minor_units(major, priced.currency)
    most = minor_units(MAX_MONEY, priced.currency)
    ends = {"least": format_money(1, priced), "most": format_money(most, priced)}
    raise ValidationError(_("Enter an amount from %(least)s to %(most)s.") % ends)
