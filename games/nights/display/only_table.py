"""Words what the pad of a night's only table says between rounds."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.nights.display.moves import places_before
from games.nights.display.types import Onward
from games.nights.storage.room import TableInPlay
from games.rules.seating import HEAD_TABLE


def onward(table: TableInPlay) -> Onward:
    """Return the words of the buttons that close this round, and that take it back."""
    number = table.room.round.number
    back = _("Back to round %(round)s") % {"round": number - 1} if number > 1 else None
    if table.room.is_last_round:
        soon = _("The prizes come up in {seconds}…")
        return {"button": _("End the night and give prizes"), "soon": soon, "back": back}
    following = {"round": number + 1}
    return {
        "button": _("Start round %(round)s") % following,
        "soon": _("Round %(round)s starts in {seconds}…") % following,
        "back": back,
    }


def seat_changes(table: TableInPlay) -> str:
    """Return who takes another seat in this round, and who sits it out."""
    before = places_before(table.room.round)
    movers = [
        chair.shown_name
        for seat, chair in enumerate(table.chairs, 1)
        if before and chair and before.get(chair.name) != (HEAD_TABLE, seat)
    ]
    moving = ngettext("%(names)s takes a new seat.", "%(names)s take new seats.", len(movers))
    resting = table.room.sitting_out
    out = ngettext("%(names)s sits out.", "%(names)s sit out.", len(resting))
    sentences = [
        text % {"names": get_text_list(list(names), _("and"))}
        for text, names in ((moving, movers), (out, resting))
        if names
    ]
    return " ".join(sentences) or _("Partners sit across from each other.")
