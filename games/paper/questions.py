"""Words what the host is asked before cards are saved: unlikely figures, and wide effects."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.models import Event
from core.ui.confirming import Confirmation
from core.ui.dates import full_date
from core.ui.money import format_money
from games.nights.house import House
from games.paper.log_actions import FIGURES
from games.rules.cards import Card

# What one player is unlikely to average in a round, however lucky her night.
MOST_BUNCOS_A_ROUND = 1
MOST_MINIS_A_ROUND = 3
MOST_POINTS_A_ROUND = 200
FEWEST_ROUNDS_JUDGED = 4  # Luck runs higher over fewer.


def unlikely_counts(name: str, card: Card) -> Iterator[str]:
    """Yield a sentence for each figure that is too high for the rounds on the same card."""
    if not (rounds := card.wins + card.losses):
        return
    judged, words = (
        max(rounds, FEWEST_ROUNDS_JUDGED),
        asdict(card) | {"name": name, "rounds": rounds},
    )
    if card.buncos > MOST_BUNCOS_A_ROUND * judged:
        yield _("%(name)s has %(buncos)s buncos in %(rounds)s rounds.") % words
    if card.minis > MOST_MINIS_A_ROUND * judged:
        yield _("%(name)s has %(minis)s minis in %(rounds)s rounds.") % words
    if card.points > MOST_POINTS_A_ROUND * judged:
        yield _("%(name)s has %(points)s points in %(rounds)s rounds.") % words


def card_in_words(card: Card) -> str:
    return str(FIGURES.words) % asdict(card)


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
    removed: Sequence[tuple[str, Card]],
    counts: tuple[int, int],
    doubts: Sequence[str],
) -> Confirmation | None:
    """Return what to ask before cards are removed. `counts` is how many there are and will be."""
    if not removed:
        return None
    text = _("%(name)s’s card is removed: %(figures)s.")
    effects = [text % {"name": name, "figures": card_in_words(card)} for name, card in removed]
    if (stake := House.of(event).prizes.stake) and counts[0] != counts[1]:
        old, new = (format_money(stake * each, event) for each in counts)
        effects.append(_("The pot goes from %(old)s to %(new)s.") % {"old": old, "new": new})
    question = ngettext("Remove %(count)s card?", "Remove %(count)s cards?", len(removed))
    return Confirmation(question % {"count": len(removed)}, [*effects, *doubts], _("Yes, save"))
