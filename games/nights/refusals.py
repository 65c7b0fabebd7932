"""Turning the rules library's errors into the site's refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from core.refusal import Invalid, Refused
from games.rules.errors import Malformed, RuleError


@contextmanager
def by_the_rules() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        reason = gettext(error.template) % error.values
        if isinstance(error, Malformed):
            raise Invalid(error.field, reason) from error
        raise Refused(error.code, reason) from error
