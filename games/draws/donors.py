"""List who gave a night's door prizes and baskets."""

from bookings.events.models import Event
from core.players.names import name_key


def donors_of(event: Event) -> list[tuple[str, list[str]]]:
    """Return each donor, from A to Z, with the names of the prizes that she gave.

    Names that differ only in case or spacing are one donor.
    """
    donors: dict[str, tuple[str, list[str]]] = {}
    given = event.draw_prizes.filter(is_removed=False).exclude(donor="")
    for donor, prize in given.values_list("donor", "name"):
        donors.setdefault(name_key(donor), (donor, []))[1].append(prize)
    return [donors[key] for key in sorted(donors)]
