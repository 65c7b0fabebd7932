"""Declare what the log records about door prizes, raffles and their draws."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from core.audit.actions import Action, Params


def _prizes_added(params: Params) -> str:
    text = ngettext(
        "Added %(count)s prize to %(where)s: %(what)s.",
        "Added %(count)s prizes to %(where)s, starting with %(what)s.",
        params["count"],
    )
    return text % params


DOOR_PRIZES = Action("draw.door_prizes", _("the door prizes"))
PRIZES_ADDED = Action("draw.prizes_added", _prizes_added)
PRIZE_CHANGED = Action("draw.prize_changed", _("Changed the prize %(what)s."))
PRIZE_REMOVED = Action("draw.prize_removed", _("Removed the prize %(what)s."))
PRIZES_CLEARED = Action("draw.prizes_cleared", _("Removed the door prizes that were not drawn."))
ONE_WIN_EACH = Action("draw.one_win_each", _("Allowed each person one door prize."))
ANY_WINS = Action("draw.any_wins", _("Allowed a person to win more than one door prize."))
CAME_BACK = Action("draw.came_back", _("Put %(name)s back in the draws for door prizes."))

RAFFLE_ADDED = Action("raffle.added", _("Added the raffle %(what)s."))
RAFFLE_CHANGED = Action("raffle.changed", _("Changed the raffle %(before)s to %(what)s."))
RAFFLE_REMOVED = Action("raffle.removed", _("Removed the raffle %(what)s."))
A_SPLIT = Action("raffle.split", _("%(what)s (%(split)s%% to the winner)"))
PLACED = Action("raffle.placed", _("Chose the baskets for %(name)s’s chances in %(what)s."))
TICKETS_RESTORED = Action(
    "raffle.tickets_restored", _("Put %(count)s of %(what)s back on %(name)s’s bill.")
)

# A name that staff typed is passed as `reason`, since erasing a person searches that parameter.
WINNINGS = Action("draw.winnings", _("%(amount)s in %(what)s"))
DRAWN = Action("draw.drawn", _("Drew %(name)s for %(what)s."))
DRAWN_AGAIN = Action("draw.drawn_again", _("Drew again, and drew %(name)s for %(what)s."))
FROM_A_BOWL = Action("draw.from_a_bowl", _("Recorded %(reason)s, from a bowl, for %(what)s."))
UNDONE = Action("draw.undone", _("Undid the draw of %(reason)s for %(what)s."))
