"""Describe what a guest list says, whatever file it came from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from bookings.events.models import MAX_PARTY
from bookings.reservations.booking import guest_of
from core.players.models import NAME_LENGTH
from core.players.names import name_key


@dataclass(frozen=True, slots=True)
class Listed:
    """This is one party as a list gives it."""

    row: int
    name: str
    email: str = ""
    guests: tuple[str, ...] = ()  # One with no name is "".
    bad_email: str = ""  # What stood in the place of an address.

    @property
    def seats(self) -> int:
        return 1 + len(self.guests)

    @property
    def identity(self) -> tuple[str, str]:
        """Return the folded name and the address, which together tell people apart."""
        return name_key(self.name), self.email

    def guest_names(self) -> list[str]:
        return [guest or guest_of(self.name) for guest in self.guests]


@dataclass(frozen=True, slots=True)
class Skipped:
    """This is a row that adds nobody, with the reason."""

    row: int
    why: str
    who: str = ""
    harmless: bool = False  # A heading, or a repeat with an address: nobody is left out by it.
    withdraws: tuple[str, str] | None = None  # The identity of someone who has changed her answer.


@dataclass(frozen=True, slots=True)
class Roster:
    """A roster holds the parties of a list, and the rows that were skipped."""

    entries: list[Listed]
    skipped: list[Skipped]
    repeats: int = 0

    @classmethod
    def of(
        cls,
        found: Iterable[Listed | Skipped],
        *,
        names_needed: bool = True,
        repeats_are_seats: bool = False,
    ) -> "Roster":
        """Gather the rows that were read into a roster.

        Someone who is listed twice is one player, by default with the larger of her parties.
        """
        entries: dict[tuple[str, str], Listed] = {}
        skipped, repeats = [], 0
        for each in found:
            last = next(reversed(entries.values()), None)
            if isinstance(each, Skipped):
                skipped.append(each)
                if each.withdraws and (earlier := entries.pop(each.withdraws, None)):
                    why = _("She changed her answer in row %(row)s") % {"row": each.row}
                    skipped.append(Skipped(earlier.row, why, earlier.name))
            elif (
                last
                and each.identity == (name_key(guest_of(last.name)), "")
                and last.seats < MAX_PARTY
            ):
                # Our own export lists an unnamed guest in the row after her booker.
                entries[last.identity] = replace(last, guests=(*last.guests, ""))
            elif why := _why_unusable(each, names_needed):
                skipped.append(Skipped(each.row, why, each.name[:NAME_LENGTH] or each.email))
            elif first := entries.get(each.identity):
                repeats += 1
                if repeats_are_seats and first.seats + each.seats <= MAX_PARTY:
                    entries[each.identity] = replace(
                        first, guests=(*first.guests, "", *each.guests)
                    )
                else:
                    skipped.append(
                        Skipped(each.row, _why_a_repeat(first), each.name, bool(each.email))
                    )
                    entries[each.identity] = replace(
                        first, guests=max(first.guests, each.guests, key=len)
                    )
            else:
                entries[each.identity] = each
        return cls(list(entries.values()), sorted(skipped, key=lambda each: each.row), repeats)

    @property
    def seats(self) -> int:
        return sum(entry.seats for entry in self.entries)

    def players(self) -> Iterator[dict[str, str | None]]:
        """Yield the name and email of every person, guests included."""
        for entry in self.entries:
            yield {"name": entry.name, "email": entry.email or None}
            yield from ({"name": name, "email": None} for name in entry.guest_names())


def unnamed_guests(count: int) -> tuple[str, ...]:
    """Return this many unnamed guests.

    Whatever number a cell holds, it returns at most enough to make the party too large.
    """
    return ("",) * min(count, MAX_PARTY)


def _why_unusable(entry: Listed, names_needed: bool) -> str:
    if not entry.name and (names_needed or not entry.email):
        return _("No name")
    if any(len(name) > NAME_LENGTH for name in (entry.name, *entry.guests)):
        return _("A name can have at most %(most)s characters") % {"most": NAME_LENGTH}
    if entry.seats > MAX_PARTY:
        return _("One booking can have at most %(most)s seats") % {"most": MAX_PARTY}
    return ""


def _why_a_repeat(first: Listed) -> str:
    why = _("The same as row %(row)s")
    if not first.email:
        why = _("The same as row %(row)s. If she is someone else, add an initial")
    return why % {"row": first.row}
