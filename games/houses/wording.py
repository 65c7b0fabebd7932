"""Says in figures what a change of house rules will do, and what it did."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.models import Event
from bookings.events.series_editing import later_dates
from core.ui.dates import short_date
from core.ui.money import format_money
from core.venues.models import Venue
from games.houses.planned_nights import PlannedNights
from games.houses.preview import priced_in
from games.nights.hosting.rule_changes import for_later_date
from games.nights.house import House
from games.prizes.wording import reward

DATES_NAMED = 5
PRIZES_NAMED = 12


def summary(house: House, venue: Venue) -> str:
    """Return a line by which to tell one version of some rules from another."""
    rules, priced = house.rules, priced_in(house.currency, venue)
    length = ngettext("%(count)s round to %(goal)s", "%(count)s rounds to %(goal)s", rules.rounds)
    parts = [length % {"count": rules.rounds, "goal": rules.goal}]
    if house.prizes.stake:
        parts.append(_("%(stake)s stake") % {"stake": format_money(house.prizes.stake, priced)})
    if house.prizes.prizes:
        rewards = [reward(each, priced) for each in house.prizes.prizes]
        parts.append(", ".join(rewards[:PRIZES_NAMED]) + ("…" if rewards[PRIZES_NAMED:] else ""))
    return " · ".join(parts)


def effects_on_later_dates(event: Event, house: House) -> list[str]:
    """Return what giving this house to a series' later dates would change, if anything."""
    now = House.of(event)
    dates = [(each, House.of(each)) for each in later_dates(event)]
    changing = [(each, own) for each, own in dates if for_later_date(house, each) != own]
    if not changing:
        return []
    lines = [
        (
            len(changing),
            ngettext(
                "%(count)s later date gets these rules.",
                "%(count)s later dates get these rules.",
                len(changing),
            ),
        ),
        (
            own_rules := sum(own != for_later_date(now, each) for each, own in changing),
            ngettext(
                "%(count)s of them has rules of its own, which are replaced.",
                "%(count)s of them have rules of their own, which are replaced.",
                own_rules,
            ),
        ),
        (
            foreign := sum(not house.fits(each.currency) for each, _own in changing),
            ngettext(
                "%(count)s of them is in another currency, and keeps its own prizes.",
                "%(count)s of them are in another currency, and keep their own prizes.",
                foreign,
            ),
        ),
    ]
    return [text % {"count": count} for count, text in lines if count]


def still_outdated(nights: PlannedNights) -> str:
    """Return how many planned nights have an earlier version of some rules."""
    count = len(nights.outdated)
    return ngettext(
        "%(count)s planned night still has the earlier rules.",
        "%(count)s planned nights still have the earlier rules.",
        count,
    ) % {"count": count}


def effects_of_updating(nights: PlannedNights) -> list[str]:
    """Return which planned nights would get the saved rules, and how many would not."""
    days = [short_date(each.local_start.date(), each.venue) for each in nights.outdated]
    text = ngettext(
        "%(count)s night gets these rules and prizes: %(days)s",
        "%(count)s nights get these rules and prizes: %(days)s",
        len(days),
    )
    named = "; ".join(days[:DATES_NAMED]) + ("…" if days[DATES_NAMED:] else ".")
    return [text % {"count": len(days), "days": named}, *_left_alone(nights)]


def after_updating(nights: PlannedNights) -> str:
    count = len(nights.outdated)
    done = ngettext("Updated %(count)s planned night.", "Updated %(count)s planned nights.", count)
    return " ".join([done % {"count": count}, *_left_alone(nights)])


def _left_alone(nights: PlannedNights) -> list[str]:
    lines = []
    if count := len(nights.changed):
        text = ngettext(
            "%(count)s night keeps its rules, because they were changed for that night.",
            "%(count)s nights keep their rules, because they were changed for those nights.",
            count,
        )
        lines.append(text % {"count": count})
    if count := len(nights.other_currency):
        text = ngettext(
            "%(count)s night keeps its rules, because it is in another currency.",
            "%(count)s nights keep their rules, because they are in another currency.",
            count,
        )
        lines.append(text % {"count": count})
    return lines
