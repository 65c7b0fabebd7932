"""These tags show seasons and leagues on other apps' pages."""

from django import template

from core.accounts.models import User
from core.venues.models import Venue
from games.nights.models import Night
from league.leagues.access import leagues_run_by
from league.people.models import Claim
from league.seasons.counted_nights import seasons_at, seasons_counting

register = template.Library()
LEADERS_SHOWN = 5
SEASONS_SHOWN = 6


@register.inclusion_tag("seasons/leaders.html")
def season_leaders(venue: Venue) -> dict[str, object]:
    """Show the leaders of the latest season that has results, and links to the other seasons."""
    seasons = seasons_at(venue.pk)
    season = seasons.filter(standings__isnull=False).first() or seasons.first()
    leaders = season.standings.defer("detail")[:LEADERS_SHOWN] if season else []
    others = [each for each in seasons[:SEASONS_SHOWN] if each != season]
    return {"season": season, "leaders": leaders, "others": others}


@register.inclusion_tag("seasons/staff_list.html")
def staff_seasons(venue: Venue, user: User, manager: bool) -> dict[str, object]:
    """Show the seasons on a venue's dashboard, with waiting invitations and claims."""
    return {
        "venue": venue,
        "seasons": seasons_at(venue.pk)[:SEASONS_SHOWN],
        "hers": set(leagues_run_by(user)),
        "manager": manager,
        "invitations": venue.joinings.filter(agreed=False).select_related("league__venue"),
        "claims": venue.claims.filter(status=Claim.Status.WAITING).count(),
    }


@register.inclusion_tag("seasons/links.html")
def season_links(night: Night) -> dict[str, object]:
    """Show a link to each season that counts the night."""
    return {"seasons": seasons_counting(night)}


@register.inclusion_tag("seasons/her_leagues.html")
def her_leagues(user: User) -> dict[str, object]:
    """List the leagues that the user is an admin of."""
    return {"leagues": user.leagues.select_related("venue").order_by("name")}
