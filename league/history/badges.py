"""Work out the badges that a player has earned, for her firsts and her milestones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.history.career import Career

NIGHTS, BUNCOS, WINS = (5, 10, 25, 50, 100, 250), (10, 25, 50, 100, 250), (50, 100, 250, 500, 1000)
BUNCOS_IN_A_HAT_TRICK, WINS_IN_A_STREAK = 3, 5


class Badge(NamedTuple):
    icon: str
    title: str


def badges_of(career: Career, prizes: int) -> list[Badge]:
    """Return her highest milestone of each kind, and then her firsts, the rarest first."""
    nights, totals = career.nights, career.totals
    firsts = [
        (any(each.is_champion for each in career.standings()), "crown", _("Season champion")),
        (any(each.place == 1 for each in nights), "medal", _("Top of the room")),
        (
            any(each.buncos >= BUNCOS_IN_A_HAT_TRICK for each in nights),
            "sparkles",
            _("Three buncos in a night"),
        ),
        (career.streaks.wins >= WINS_IN_A_STREAK, "flame", _("Five wins in a row")),
        (prizes > 0, "trophy", _("First prize")),
        (totals.buncos > 0, "dices", _("First bunco")),
        (bool(nights), "party-popper", _("First night")),
    ]
    earned = [Badge(icon, title) for is_earned, icon, title in firsts if is_earned]
    milestones = [
        *_milestone(len(nights), NIGHTS, "calendar-heart", _("%(count)s nights")),
        *_milestone(totals.buncos, BUNCOS, "dices", _("%(count)s buncos")),
        *_milestone(totals.wins, WINS, "star", _("%(count)s wins")),
    ]
    return [*milestones, *earned]


def _milestone(count: int, steps: Sequence[int], icon: str, words: str) -> Iterator[Badge]:
    if reached := [each for each in steps if count >= each]:
        yield Badge(icon, words % {"count": reached[-1]})
