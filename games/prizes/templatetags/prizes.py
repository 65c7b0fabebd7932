from django import template

from bookings.events.models import Event
from core.ui.money import minor_units
from games.nights.house import House
from games.nights.models import Entrant, Night
from games.prizes.awarding import candidates_for
from games.prizes.wording import category_name, reward

register = template.Library()
register.filter(category_name)
register.filter(candidates_for)


@register.inclusion_tag("prizes/prize_list.html")
def prize_list(event: Event) -> dict[str, object]:
    preset, currency = House.of(event).preset, event.venue.currency
    return {
        "prizes": [
            (category_name(each.category), reward(each, currency)) for each in preset.prizes
        ],
        "stake": minor_units(preset.stake, currency),
        "currency": currency,
    }


@register.inclusion_tag("prizes/awards.html")
def awards(night: Night, as_host: bool = False, hers: Entrant | None = None) -> dict[str, object]:
    found = night.awards.prefetch_related("leaders", "winners")
    return {"awards": found, "as_host": as_host, "hers": hers}
