"""Gives the game's words as one house says them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from games.rules.dice import Outcome
from games.rules.house import AfterBell, HouseRules
from games.rules.named_rolls import HEAD_ROUNDS, TRIPLES
from games.rules.presets import Customs

TARGETS = [
    gettext_noop("ones"),
    gettext_noop("twos"),
    gettext_noop("threes"),
    gettext_noop("fours"),
    gettext_noop("fives"),
    gettext_noop("sixes"),
]
OUTCOMES = {
    Outcome.MISS: gettext_noop("Miss"),
    Outcome.ONE: gettext_noop("1 point"),
    Outcome.TWO: gettext_noop("2 points"),
    Outcome.WIPEOUT: gettext_noop("Wipeout"),
}


def target_word(target: int) -> str:
    """Return the word for the number being rolled for, such as "threes"."""
    return _(TARGETS[target - 1])


def outcome_word(outcome: Outcome, customs: Customs, rules: HouseRules | None = None) -> str:
    """Return this house's word for a roll's outcome. With `rules`, a pair gives its worth."""
    if outcome is Outcome.TWO and rules and rules.pair_points != 2:
        return _("Pair: %(points)s") % {"points": rules.pair_points}
    own_words = {Outcome.MINI: customs.mini_word, Outcome.BUNCO: customs.bunco_word}
    return own_words[outcome] if outcome in own_words else _(OUTCOMES[outcome])


def with_matching_mini(customs: Customs) -> Customs:
    """Return the customs with "Mini Bunko" for "Mini Bunco", if only the bunco has been renamed."""
    if not _own_word("buncos", customs) or _own_word("minis", customs):
        return customs
    return replace(customs, mini_word=_("Mini %(word)s") % {"word": customs.bunco_word})


def dice_text(dice: Sequence[int]) -> str:
    """Return dice as people write them, such as "1-2-3"."""
    return "-".join(map(str, dice))


def owed_after_bell(rules: HouseRules) -> str:
    """Return the sentences that say who still rolls after the bell."""
    owed = []
    if rules.after_bell is AfterBell.FINISH_TURN:
        owed.append(_("Whoever has the dice finishes her turn."))
    if rules.everyone_rolls:
        owed.append(_("Anyone who has not had a turn gets one."))
    return " ".join(owed) or _("Everyone stops rolling.")


def roll_word(of: str, customs: Customs) -> str:
    """Return this house's word for one roll of a kind, to use within a sentence."""
    usual = {"buncos": _("bunco"), "minis": _("mini"), "wipeouts": _("wipeout")}
    return _own_word(of, customs) or (usual | {TRIPLES: _("triple")}).get(of, of)


def count_word(of: str, customs: Customs) -> str:
    """Return this house's word for a count on a card, to use within a sentence."""
    usual = {
        "wins": _("wins"),
        "losses": _("losses"),
        "buncos": _("buncos"),
        "minis": _("minis"),
        "wipeouts": _("wipeouts"),
        "points": _("points"),
        HEAD_ROUNDS: _("rounds at the head table"),
        TRIPLES: _("triples"),
    }
    if not (word := _own_word(of, customs)) and of in usual:
        return usual[of]
    return _plural(word or of)


def _plural(word: str) -> str:
    """Return the plural of a word that a house chose. A phrase like "Three of a kind" stays."""
    if word.endswith("s") or " of " in word:
        return word
    if re.search("[^aeiou]y$", word):
        # Translators: the plural of a word that a house chose, such as "Baby", without its "y".
        return pgettext("plural", "%(stem)sies") % {"stem": word[:-1]}
    if word.endswith(("x", "ch", "sh")):
        # Translators: the plural of a word that a house chose, such as "Box".
        return pgettext("plural", "%(word)ses") % {"word": word}
    # Translators: the plural of a word that a house chose, such as "Bunko" or "Traveler".
    return pgettext("plural", "%(word)ss") % {"word": word}


def count_heading(of: str, customs: Customs) -> str:
    """Return this house's word for a count, to head a column."""
    return _("Head table") if of == HEAD_ROUNDS else str(capfirst(count_word(of, customs)))


def _own_word(of: str, customs: Customs) -> str:
    """Return what the house calls buncos or minis, or "" if that is the usual word."""
    usual = Customs()
    own, word = {
        "buncos": (customs.bunco_word, usual.bunco_word),
        "minis": (customs.mini_word, usual.mini_word),
    }.get(of, ("", ""))
    return "" if not own or own in (word, _(word)) else own
