"""Count what a night's confirmed parties have ordered and answered, as a caterer needs it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bookings.events.models import Event
from bookings.events.questions import Question
from bookings.reservations.answers import answers_of
from bookings.reservations.bills import bill_of
from bookings.reservations.models import STANDING, Booking


@dataclass(frozen=True, slots=True)
class Count:
    name: str
    count: int
    who: Sequence[str] = ()  # Those who gave an answer that is not one of the choices.


@dataclass(frozen=True, slots=True)
class AnswerTotals:
    question: str
    answers: Sequence[Count]
    unanswered: int  # Seats if it is asked of each guest, or else parties.
    each_guest: bool
    is_asked: bool  # Or it has been reworded or removed since.


@dataclass(frozen=True, slots=True)
class Totals:
    seats: int
    tickets: Sequence[Count]
    extras: Sequence[Count]
    questions: Sequence[AnswerTotals]


def totals_of(event: Event) -> Totals:
    """Return the totals. A party that waits, or that has yet to say yes, is not in them."""
    standing = event.bookings.filter(status__in=STANDING).order_by("name")
    bookings = list(standing.prefetch_related("tickets__player", "tickets__kind", "purchases"))
    tickets = Counter(dict.fromkeys((each.name for each in event.ticket_kinds.listed()), 0))
    extras = Counter(dict.fromkeys((each.name for each in event.extras.listed()), 0))
    names = dict(event.extras.values_list("pk", "name"))  # As they are now, if renamed.
    for line in (each for booking in bookings for each in bill_of(booking)):
        if (purchase := line.purchase) is None:
            tickets[line.name] += line.quantity
        elif purchase.extra_id:
            extras[names[purchase.extra_id]] += line.quantity
    return Totals(
        sum(each.seats for each in bookings),
        [Count(*each) for each in tickets.items() if event.has_price_list],
        [Count(*each) for each in extras.items()],
        _answer_totals(event, [each for each in bookings if each.is_confirmed]),
    )


def _answer_totals(event: Event, parties: list[Booking]) -> list[AnswerTotals]:
    given: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for party in parties:
        for each in answers_of(party):
            given[each.question].append((each.answer, each.who or party.name))
    earlier = [Question(text) for text in given if text not in event.questions]
    totals = []
    for question in (*event.asked, *earlier):
        answers, is_asked = given[question.text], question not in earlier
        expected = sum(each.seats for each in parties) if question.each_guest else len(parties)
        unanswered = max(expected - len(answers), 0) if is_asked else 0
        counts = _counts(question, answers)
        totals.append(
            AnswerTotals(question.text, counts, unanswered, question.each_guest, is_asked)
        )
    return totals


def _counts(question: Question, answers: list[tuple[str, str]]) -> list[Count]:
    """Count each choice in its order, and then other answers, whatever their capitals."""
    chosen = Counter(answer for answer, _who in answers)
    typed: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for answer, who in answers:
        if answer not in question.choices:
            typed[answer.casefold()].append((answer, who))
    others = [Count(same[0][0], len(same), [who for _a, who in same]) for same in typed.values()]
    others.sort(key=lambda each: -each.count)
    return [*(Count(each, chosen[each]) for each in question.choices), *others]
