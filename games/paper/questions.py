"""Words what the host is asked before cards are saved: unlikely figures, and wide effects."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.models import Event
from core.ui.confirming import Confirmation
from core.ui.dates import full_date
from core.ui.money import format_money
from games.nights.house import House
from games.nights.house.words import count_word
from games.paper.boxes import Figures
from games.paper.log_actions import card_phrase, figures_in_words
from games.rules.named_rolls import HEAD_ROUNDS
from games.rules.presets import Customs

# What one player is unlikely to average in a round, however lucky her night.
MOST_A_ROUND = {"buncos": 1, "minis": 3, "wipeouts": 1, "points": 200}
MOST_OF_A_NAMED_ROLL = 3
FEWEST_ROUNDS_JUDGED = 4  # Luck runs higher over fewer.


def unlikely_counts(name: str, figures: Figures, customs: Customs) -> Iterator[str]:
    """Yield a sentence for each figure that is too high for the rounds on the same card."""
    if not (rounds := figures.card.wins + figures.card.losses):
        return
    judged = max(rounds, FEWEST_ROUNDS_JUDGED)
    a_round = MOST_A_ROUND | dict.fromkeys(figures.extras, MOST_OF_A_NAMED_ROLL)
    limits = {of: most * judged for of, most in a_round.items()} | {HEAD_ROUNDS: rounds}
    for of, limit in limits.items():
        if (count := figures.count(of)) > limit:
            words = {
                "name": name,
                "count": count,
                "rolls": count_word(of, customs),
                "rounds": rounds,
            }
            yield _("%(name)s has %(count)s %(rolls)s in %(rounds)s rounds.") % words


def card_in_words(figures: Figures, customs: Customs) -> str:
    return figures_in_words(card_phrase(figures.card, figures.extras, customs).params)


def question_about_the_date(event: Event, doubts: Sequence[str]) -> Confirmation | None:
    """Return what to ask before cards end a night whose day has yet to come."""
    if not (warning := date_warning(event)):
        return None
    return Confirmation(_("Is this the right night?"), [warning, *doubts], _("Yes, end this night"))


def date_warning(event: Event) -> str:
    """Return what saving cards would do to a night whose day has yet to come, or else ""."""
    day = event.local_start.date()
    if (days := (day - event.venue.today()).days) < 1:
        return ""
    return ngettext(
        "This night is on %(date)s, %(count)s day from now. Saving the cards ends it, closes "
        "booking and gives its prizes.",
        "This night is on %(date)s, %(count)s days from now. Saving the cards ends it, closes "
        "booking and gives its prizes.",
        days,
    ) % {"date": full_date(day, event.venue), "count": days}


def question_about_removing(
    event: Event,
    removed: Sequence[tuple[str, Figures]],
    counts: tuple[int, int],
    doubts: Sequence[str],
) -> Confirmation | None:
    """Return what to ask before cards are removed. `counts` is how many there are and will be."""
    if not removed:
        return None
    text = _("%(name)s’s card is removed: %(figures)s.")
    house = House.of(event)
    effects = [
        text % {"name": name, "figures": card_in_words(card, house.customs)}
        for name, card in removed
    ]
    if (stake := house.prizes.stake) and counts[0] != counts[1]:
        old, new = (format_money(stake * each, event) for each in counts)
        effects.append(_("The pot goes from %(old)s to %(new)s.") % {"old": old, "new": new})
    question = ngettext("Remove %(count)s card?", "Remove %(count)s cards?", len(removed))
    return Confirmation(question % {"count": len(removed)}, [*effects, *doubts], _("Yes, save"))
