"""These tags show seasons and leagues on other apps' pages."""

from django import template

from bookings.clubs.models import Member
from bookings.reservations.models import Ticket
from core.accounts.models import User
from core.venues.models import Venue
from games.nights.models import Night
from league.leagues.access import leagues_run_by, venues_managed_by
from league.leagues.models import League
from league.people.models import Claim
from league.seasons.counted_nights import seasons_at, seasons_counting
from league.seasons.models import Season
from league.seasons.readers import OWN_ROW, Holder, link_to

register = template.Library()
LEADERS_SHOWN = 5
SEASONS_SHOWN = 6


@register.filter
def standings_link(season: Season, holder: Holder | None = None) -> str:
    """Return the path of the standings, which opens for this member or ticket."""
    return link_to(season, holder)


@register.inclusion_tag("seasons/leaders.html")
def season_leaders(venue: Venue, member: Member | None = None) -> dict[str, object]:
    """Show the leaders of the latest season that has results, and links to the other seasons.

    Except to a member, it shows only the leagues that have been published.
    """
    seasons = seasons_at(venue.pk)
    if not member:
        published = League.objects.filter(joinings__venue=venue, is_public=True)
        listed = [each for each in published.select_related("venue") if each.is_open_to_all]
        seasons = seasons.filter(league__in=listed)
    season = seasons.filter(standings__isnull=False).first() or seasons.first()
    leaders = season.standings.defer("detail")[:LEADERS_SHOWN] if season else []
    others = [each for each in seasons[:SEASONS_SHOWN] if each != season]
    return {"season": season, "leaders": leaders, "others": others, "holder": member}


@register.inclusion_tag("seasons/staff_list.html")
def staff_seasons(venue: Venue, user: User, manager: bool) -> dict[str, object]:
    """Show the seasons on a venue's dashboard, with waiting invitations and claims."""
    answered = venue.own_leagues.filter(is_house=True).exclude(is_public=None)
    return {
        "venue": venue,
        "seasons": seasons_at(venue.pk)[:SEASONS_SHOWN],
        "hers": set(leagues_run_by(user)),
        "manager": manager,
        "must_ask": manager and not (venue.is_private or answered.exists()),
        "invitations": venue.joinings.filter(agreed=False).select_related("league__venue"),
        "claims": venue.claims.filter(status=Claim.Status.WAITING).count(),
    }


@register.inclusion_tag("seasons/links.html")
def season_links(night: Night, ticket: Ticket | None = None) -> dict[str, object]:
    """Show a link to each season that counts the night. A quick game's shows once it is kept."""
    return {"seasons": [] if night.venue.is_quick else seasons_counting(night), "holder": ticket}


@register.inclusion_tag("seasons/links.html")
def latest_season_link(ticket: Ticket) -> dict[str, object]:
    """Show a club's ticket holder the way to its latest standings, before her night."""
    seasons = seasons_at(ticket.venue.pk).filter(standings__isnull=False)
    is_coming = ticket.is_valid and ticket.event.is_ahead and not ticket.venue.is_quick
    return {"seasons": seasons[:1] if is_coming else [], "holder": ticket}


@register.inclusion_tag("seasons/her_leagues.html")
def her_leagues(user: User) -> dict[str, object]:
    """List the leagues that the user runs, except her venues' own."""
    leagues = leagues_run_by(user).exclude(is_house=True, venue__in=venues_managed_by(user))
    return {"leagues": leagues.order_by("name")}


@register.inclusion_tag("seasons/top_three.html")
def top_three(night: Night) -> dict[str, object]:
    """Show the room who leads the season that its night counts for.

    Someone who has a longer name or a nickname tonight goes by that here too.
    """
    season = None if night.venue.is_quick else seasons_counting(night).first()
    rows = list(season.standings.exclude(rank=None).defer("detail")[:3]) if season else []
    here = night.entrants.filter(player__in=[row.player_id for row in rows])
    tonight = dict(here.values_list("player", "distinct_name"))
    leaders = [(row, tonight.get(row.player_id) or row.public_name) for row in rows]
    return {"season": season, "leaders": leaders}


@register.filter
def own_standings_link(season: Season, ticket: Ticket | None) -> str:
    """Return the path of the standings, with the row of the ticket's holder marked."""
    path = link_to(season, ticket)
    return f"{path}{'&' if '?' in path else '?'}{OWN_ROW}={ticket.player_id}" if ticket else path
