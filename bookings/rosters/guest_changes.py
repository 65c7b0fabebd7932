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
    is_left_alone: bool = False  # The last list had a column for guests, and this one has none.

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
    left, found = [*before, *others], dict[int, Guest]()
    marks = [mark(event_id, name_key(each)) for each in names]
    for is_named, fits, step in WAYS_TO_A_SEAT:
        for at, name in enumerate(names):
            free = left if at not in found and bool(name) == is_named else []
            if seat := next((each for each in free if fits(name, marks[at], each)), None):
                left.remove(seat)
                found[at] = Guest(name, step if seat.ticket else Step.LEAVE_OUT, *seat[1:])
    guests = [found.get(at) or Guest(name, Step.ADD) for at, name in enumerate(names)]
    spare = [each for each in left if each in before and each.ticket not in spoken_for]
    return GuestChanges(guests, *_dropped_and_kept(event_id, spare, len(found) < len(names)))


def _dropped_and_kept(
    event_id: UUID, spare: Sequence[GuestSeat], is_replaced: bool
) -> tuple[list[Ticket], list[Ticket]]:
    """Return which of the seats that a list no longer has are taken away, and which stay."""
    dropped, kept = list[Ticket](), list[Ticket]()
    for seat in spare:
        if seat.ticket and seat.is_imported:
            stays = is_in_use(seat.ticket) or (is_replaced and _was_named_here(event_id, seat))
            (kept if stays else dropped).append(seat.ticket)
    return dropped, kept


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


# The ways in which a listed guest finds her seat, in the order they are tried. Each says whether
# it is for a guest with a name, which seats fit her name and its mark, and what then happens.
WAYS_TO_A_SEAT: list[tuple[bool, Callable[[str, str, GuestSeat], object], Step]] = [
    (True, lambda name, mark, seat: seat.name == mark, Step.KEEP),
    (True, lambda name, mark, seat: name_key(_named(seat)) == name_key(name), Step.KEEP),
    (True, lambda name, mark, seat: _is_respelled(name, seat), Step.RENAME),
    # A seat that was named here stands for a guest who has no name on the list.
    (False, lambda name, mark, seat: not seat.name and _is_wanted(seat), Step.KEEP),
    (True, lambda name, mark, seat: seat.ticket and seat.ticket.unnamed, Step.RENAME),
    (False, lambda name, mark, seat: not seat.name and seat.ticket, Step.KEEP),
    (False, lambda name, mark, seat: not seat.name, Step.KEEP),
    (False, lambda name, mark, seat: seat.ticket and is_in_use(seat.ticket), Step.KEEP),
]
