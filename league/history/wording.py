"""Words what a player rolled on one night, as that night's house says it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.nights.house.words import count_word, roll_word
from games.rules.cards import Extras
from games.rules.named_rolls import HEAD_ROUNDS
from games.rules.presets import Customs


def named_rolls_in(extras: Extras) -> dict[str, int]:
    """Return the count of each named roll that she got, by its name."""
    return {name: count for name, count in sorted(extras.items()) if count and name != HEAD_ROUNDS}


def count_in_words(count: int, of: str, customs: Customs) -> str:
    """Return a number of buncos or of a named roll, such as "2 Bunkos"."""
    if of == "buncos" and roll_word(of, customs) == roll_word(of, Customs()):
        return ngettext("%(buncos)s bunco", "%(buncos)s buncos", count) % {"buncos": count}
    rolls = roll_word(of, customs) if count == 1 else count_word(of, customs)
    return _("%(count)s %(rolls)s") % {"count": count, "rolls": rolls}
