"""Word the picture of a night's winners."""

from django.utils.translation import ngettext

from core.ui.picture_cards import can_be_drawn
from games.nights.models import Night
from games.prizes.awarding import awards_of
from games.prizes.wording import award_name

MOST_LINES, NAMES_IN_A_LINE = 12, 3


def winners_lines(night: Night) -> list[str]:
    """Return a line for each prize, and a last one that counts the winners who are not named.

    They are left out when there is no room, or when the typeface lacks their letters.
    """
    lines, left_out = list[str](), 0
    for award in awards_of(night):
        if not award.is_given or award.is_an_order:
            continue
        names = [each.shown_name for each in award.players]
        has_room = len(lines) < MOST_LINES and can_be_drawn(award_name(award))
        drawn = list(filter(can_be_drawn, names))[:NAMES_IN_A_LINE] if has_room else []
        if drawn:
            lines.append(f"{award_name(award)}: {', '.join(drawn)}")
        left_out += len(names) - len(drawn)
    more = ngettext("And %(count)s more winner", "And %(count)s more winners", left_out)
    return [*lines, more % {"count": left_out}] if left_out else lines
