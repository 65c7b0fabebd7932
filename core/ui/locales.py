"""List the locales that a venue can write its dates, times and money in."""

import re
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.localedata import locale_identifiers
from django.utils.translation import get_language

USUAL_LOCALE = "en-US"
LOCALE_LENGTH = 12
WITH_A_COUNTRY = re.compile(r"[a-z]{2,3}(_[A-Z][a-z]{3})?_[A-Z]{2}")


@cache
def locales() -> frozenset[str]:
    """Return the code of every locale that has a country, as browsers write it: en-GB."""
    return frozenset(
        each.replace("_", "-") for each in locale_identifiers() if WITH_A_COUNTRY.fullmatch(each)
    )


@cache
def conventions(locale: str) -> Locale:
    """Return Babel's formats and names for a locale code."""
    return Locale.parse(locale, sep="-")


def site_language() -> Locale:
    """Return the locale in which to name currencies, languages and countries."""
    try:
        return conventions(get_language() or "en")
    except (UnknownLocaleError, ValueError):
        return conventions(USUAL_LOCALE)


def locale_name(locale: str) -> str | None:
    """Return a locale's name in the site's language, or None if it has none there.

    Only the site's language is read, since each locale that is loaded stays in memory.
    """
    names = site_language()
    language, *script, country = locale.split("-")
    if language not in names.languages or any(each not in names.scripts for each in script):
        return None
    details = [names.territories.get(country, country), *(names.scripts[each] for each in script)]
    return f"{names.languages[language]} ({', '.join(details)})"
