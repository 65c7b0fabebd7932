"""Declares what the log records about cards that are keyed in."""

from dataclasses import asdict

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action, Params, Phrase
from games.nights.house.words import count_word
from games.rules.cards import Card, Extras
from games.rules.named_rolls import HEAD_ROUNDS
from games.rules.presets import Customs

KEYED_IN = Action(
    "cards.keyed_in",
    ngettext_lazy("Keyed in %(count)s card.", "Keyed in %(count)s cards.", "count"),
)
KEYING_UNDONE = Action(
    "cards.keying_undone",
    ngettext_lazy(
        "Undid the end of the night, and removed %(count)s card.",
        "Undid the end of the night, and removed %(count)s cards.",
        "count",
    ),
)
CARD_CHANGED = Action("cards.changed", _("%(name)s’s card was “%(old)s”, now “%(new)s”."))
CARD_ADDED = Action("cards.added", _("Added a card for %(name)s: “%(new)s”."))
CARD_REMOVED = Action("cards.removed", _("Removed %(name)s’s card, which was “%(old)s”."))
HOLDER_NAMED = Action("cards.holder_named", _("Named %(name)s as having the last bunco."))
HOLDER_CLEARED = Action("cards.holder_cleared", _("Named nobody as having the last bunco."))
LAST_CLEARED = Action("cards.last_cleared", _("Named nobody as having the last %(roll)s."))
FIRST_CLEARED = Action("cards.first_cleared", _("Named nobody as having the first %(roll)s."))


def figures_in_words(params: Params) -> str:
    """Word a card. Its house's words, its rounds at the head table and its `named` are optional."""
    customs = Customs(
        **{name: params[name] for name in ("bunco_word", "mini_word") if name in params}
    )
    text, counted = gettext("%(rolls)s: %(count)s"), ["buncos", "minis", "points"]
    counted += [of for of in ("wipeouts", HEAD_ROUNDS) if params.get(of)]
    parts = [
        gettext("won %(wins)s, lost %(losses)s") % params,
        *(text % {"count": params[of], "rolls": count_word(of, customs)} for of in counted),
        params.get("named"),
    ]
    return ", ".join(filter(None, parts))


FIGURES = Action("cards.figures", figures_in_words)
NO_CARD = Action("cards.none", _("none"))


def card_phrase(
    card: Card | None, extras: Extras | None = None, customs: Customs | None = None
) -> Phrase:
    if card is None:
        return NO_CARD.of()
    named, customs = dict(extras or {}), customs or Customs()
    return FIGURES.of(
        **asdict(card),
        head_rounds=named.pop(HEAD_ROUNDS, 0),
        named=", ".join(f"{name}: {count}" for name, count in sorted(named.items())),
        bunco_word=customs.bunco_word,
        mini_word=customs.mini_word,
    )
