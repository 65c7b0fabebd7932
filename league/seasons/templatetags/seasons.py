from django import template

from core.venues.models import Venue
from games.nights.models import Night
from league.seasons.planning import seasons_counting

register = template.Library()
LEADERS_SHOWN = 5


@register.inclusion_tag("seasons/leaders.html")
def season_leaders(venue: Venue) -> dict[str, object]:
    """The latest season that has results, and links to the others."""
    seasons = venue.seasons.all()
    season = seasons.filter(standings__isnull=False).first() or seasons.first()
    leaders = season.standings.all()[:LEADERS_SHOWN] if season else []
    return {
        "season": season,
        "leaders": leaders,
        "others": [each for each in seasons if each != season],
    }


@register.inclusion_tag("seasons/staff_list.html")
def staff_seasons(venue: Venue, may_edit: bool) -> dict[str, object]:
    return {"venue": venue, "seasons": venue.seasons.all(), "may_edit": may_edit}


@register.inclusion_tag("seasons/links.html")
def season_links(night: Night) -> dict[str, object]:
    return {"seasons": seasons_counting(night)}
