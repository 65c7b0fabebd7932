"""Turns the rules library's errors into the site's refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from core.refusal import Invalid, Refused
from games.nights.house.words import count_word
from games.rules.errors import Malformed, RuleError
from games.rules.presets import Customs


@contextmanager
def refusing_rule_errors(
    *, naming_the_table: bool = False, customs: Customs | None = None
) -> Iterator[None]:
    """Raise any `RuleError` from the block as a translated `Refused` or `Invalid`.

    With `customs`, a reason that a pad shows is in the house's own words.
    """
    try:
        yield
    except RuleError as error:
        reason = gettext(error.template) % error.values
        if customs and error.code == "totals_too_low":
            words = {of: count_word(of, customs) for of in ("buncos", "minis")}
            reason = gettext(
                "Team %(team)s has %(score)s, but its %(buncos)s and %(minis)s are worth %(least)s."
            ) % (error.values | words)
        if naming_the_table and error.table:
            reason = gettext("Table %(table)s: %(reason)s") % {
                "table": error.table,
                "reason": reason,
            }
        if isinstance(error, Malformed):
            raise Invalid(error.field, reason) from error
        raise Refused(error.code, reason) from error
