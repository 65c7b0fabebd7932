"""Compare a party's guests on a new list with those on the last one, and with its seats here."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID

from bookings.reservations.models import Ticket
from bookings.rosters.origins import GuestSeat, is_in_use, mark
from core.players.likeness import may_be_one_person
from core.players.names import name_key, search_key


class Step(Enum):
    KEEP = auto()
    RENAME = auto()
    ADD = auto()
    LEAVE_OUT = auto()  # Her seat was given up here, and the list has nothing new about her.


@dataclass(frozen=True, slots=True)
class Guest:
    """This is a listed guest, and what importing does for her."""

    name: str  # It is "" if she has none.
    step: Step
    ticket: Ticket | None = None
    is_imported: bool = True


@dataclass(frozen=True, slots=True)
class GuestChanges:
    """This is what importing does with one party's guests."""

    guests: Sequence[Guest] = ()
    dropped: Sequence[Ticket] = ()
    # The list no longer has these. They stay, because they were used or named here.
    kept: Sequence[Ticket] = ()

    def that(self, step: Step) -> list[Guest]:
        return [each for each in self.guests if each.step is step]


def compare_guests(
    event_id: UUID,
    names: Sequence[str],
    before: Sequence[GuestSeat],
    others: Sequence[GuestSeat],
    spoken_for: Collection[Ticket] = (),
) -> GuestChanges:
    """Return what makes a party follow a list that has these guests.

    `before` are the guests of the last list, and `others` are the party's other seats that a listed
    guest may turn out to have. The tickets in `spoken_for` have rows of their own, and stay.
    """
    marks = [mark(event_id, name_key(each)) for each in names]
    left, found = [*before, *others], dict[int, Guest]()

    def give_seats(fits: Callable[[int, GuestSeat], object], step: Step) -> None:
        for at, name in enumerate(names):
            if at not in found and (seat := next((e for e in left if fits(at, e)), None)):
                left.remove(seat)
                step_for_her = step if seat.ticket else Step.LEAVE_OUT
                found[at] = Guest(name, step_for_her, seat.ticket, seat.is_imported)

    give_seats(lambda at, seat: names[at] and seat.name == marks[at], Step.KEEP)
    give_seats(
        lambda at, seat: names[at] and name_key(_named(seat)) == name_key(names[at]), Step.KEEP
    )
    give_seats(lambda at, seat: names[at] and _is_respelled(names[at], seat), Step.RENAME)
    # A seat that was named here stands for a guest who has no name on the list.
    give_seats(lambda at, seat: not names[at] and not seat.name and _is_wanted(seat), Step.KEEP)
    give_seats(lambda at, seat: names[at] and seat.ticket and seat.ticket.unnamed, Step.RENAME)
    give_seats(lambda at, seat: not names[at] and not seat.name and seat.ticket, Step.KEEP)
    give_seats(lambda at, seat: not names[at] and not seat.name, Step.KEEP)
    give_seats(lambda at, seat: not names[at] and seat.ticket and is_in_use(seat.ticket), Step.KEEP)
    guests = [found.get(at) or Guest(name, Step.ADD) for at, name in enumerate(names)]
    is_replaced = any(each.step is Step.ADD for each in guests)
    dropped, kept = list[Ticket](), list[Ticket]()
    for seat in left:
        if seat.ticket and seat.is_imported and seat in before and seat.ticket not in spoken_for:
            stays = is_in_use(seat.ticket) or (is_replaced and _was_named_here(event_id, seat))
            (kept if stays else dropped).append(seat.ticket)
    return GuestChanges(guests, dropped, kept)


def _named(seat: GuestSeat) -> str:
    """Return the name that a seat has now, or "" if it has none or is gone."""
    return seat.ticket.player.name if seat.ticket and not seat.ticket.unnamed else ""


def _is_respelled(name: str, seat: GuestSeat) -> bool:
    """Return whether a name is that of a listed guest, spelled in another way or more fully."""
    now = _named(seat)
    if not (now and seat.name and seat.is_imported):
        return False
    hers, theirs = search_key(name).split(), search_key(now).split()
    have_other_last_names = min(len(hers), len(theirs)) > 1 and hers[-1][0] != theirs[-1][0]
    return may_be_one_person(name, now) and not have_other_last_names


def _is_wanted(seat: GuestSeat) -> bool:
    return bool(_named(seat) or (seat.ticket and is_in_use(seat.ticket)))


def _was_named_here(event_id: UUID, seat: GuestSeat) -> bool:
    return bool(_named(seat)) and mark(event_id, name_key(_named(seat))) != seat.name
