"""Turns the rules library's errors into the site's refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from core.refusal import Invalid, Refused
from games.rules.errors import Malformed, RuleError


@contextmanager
def refusing_rule_errors(*, naming_the_table: bool = False) -> Iterator[None]:
    """Raise any `RuleError` from the block as a translated `Refused` or `Invalid`."""
    try:
        yield
    except RuleError as error:
        reason = gettext(error.template) % error.values
        if naming_the_table and error.table:
            reason = gettext("Table %(table)s: %(reason)s") % {
                "table": error.table,
                "reason": reason,
            }
        if isinstance(error, Malformed):
            raise Invalid(error.field, reason) from error
        raise Refused(error.code, reason) from error
