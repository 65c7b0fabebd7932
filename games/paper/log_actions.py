"""Declares what the log records about cards that are keyed in."""

from dataclasses import asdict

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.audit.actions import Action, Phrase
from games.rules.cards import Card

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
HOLDER_NAMED = Action("cards.holder_named", _("Named %(name)s as having the last bunco."))
HOLDER_CLEARED = Action("cards.holder_cleared", _("Named nobody as having the last bunco."))

FIGURES = Action(
    "cards.figures",
    _("won %(wins)s, lost %(losses)s, %(buncos)s buncos, %(minis)s minis, %(points)s points"),
)
NO_CARD = Action("cards.none", _("none"))


def card_phrase(card: Card | None) -> Phrase:
    return FIGURES.of(**asdict(card)) if card else NO_CARD.of()
