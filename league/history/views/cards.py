"""These views draw the pictures that a player can share: one of a night, and one of a season."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from bookings.events.pictures import card_for
from bookings.reservations.models import Ticket
from bookings.reservations.views.ticket import with_ticket
from core.accounts.models import user_of
from core.ui.dates import long_date
from core.ui.picture_cards import PictureCard
from games.prizes.ceremony.progress import is_holding_back
from games.prizes.wording import award_name
from league.history.career import Career
from league.history.models import Summary
from league.people.identity import players_of


@login_required
def night_card(request: HttpRequest, event_id: UUID) -> HttpResponse:
    return _night_card(
        Summary.objects.filter(night=event_id, player__in=players_of(user_of(request)))
    )


@with_ticket
def ticket_card(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    return _night_card(Summary.objects.filter(night=ticket.event.pk, player=ticket.player))


@login_required
def season_card(request: HttpRequest, season_id: UUID) -> HttpResponse:
    """Draw her place in a season. A private club is not named."""
    row = Career(players_of(user_of(request))).standings().filter(season=season_id).first()
    if row is None:
        raise Http404
    season, league = row.season, row.season.league
    figures = {"rank": row.rank, "wins": row.wins, "buncos": row.buncos, "nights": row.nights}
    place = _("Season champion") if row.is_champion else _("Place %(rank)s") % figures
    lines = (
        f"{place} · {season.name}" if row.rank else season.name,
        league.title if league.is_open_to_all else "",
        _("Nights: %(nights)s · Wins: %(wins)s · Buncos: %(buncos)s") % figures,
    )
    return PictureCard(row.public_name, lines, "", league.venue.accent, _("My season")).response()


def _night_card(hers: QuerySet[Summary]) -> HttpResponse:
    """Draw how her night went. A private club is not named."""
    summary = hers.select_related("night__event__venue", "night__rules", "entrant__card").first()
    if summary is None:
        raise Http404
    event, venue = summary.night.event, summary.night.venue
    where = [*[venue.name] * (not venue.is_private), long_date(summary.day, venue)]
    shares = summary.entrant.shares.select_related("award")
    won = [] if is_holding_back(summary.night) else [award_name(each.award) for each in shares]
    lines = (" · ".join(won), summary.in_words, " · ".join(where))
    return card_for(event, summary.entrant.public_name, *lines).response()
