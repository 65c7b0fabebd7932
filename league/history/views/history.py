"""These pages show a player's history, both to her and as she may share it."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from bookings.reservations.models import Ticket
from bookings.reservations.views.ticket import with_ticket
from core.accounts.models import user_of
from core.accounts.signin import proved_addresses
from games.nights.display.seat_state import own_figures
from games.nights.house import House
from games.nights.house.words import count_heading
from games.nights.models import Card, Entrant, Night
from games.prizes.ceremony.progress import running_ceremonies
from league.history.badges import badges_of
from league.history.career import Career
from league.history.models import Profile
from league.history.rounds import rounds_of
from league.history.upcoming import coming_tickets
from league.people.identity import players_of
from league.people.models import Claim

NIGHTS_TO_A_PAGE = 12
PRIZES_SHOWN = 12


@never_cache
@login_required
def history(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    career = Career(players_of(user))
    context = {
        "proved": bool(proved_addresses(user)),
        "several_names": len({each.name_key for each in career.players}) > 1,
        "names": sorted({each.name_key: each.name for each in career.players}.values()),
        "tickets": coming_tickets(user),
        "page": Paginator(career.latest_first(), NIGHTS_TO_A_PAGE).get_page(
            request.GET.get("page")
        ),
        "standings": career.standings(),
        "shared": Profile.objects.filter(user=user).first(),
        "claims": user.claims.filter(status=Claim.Status.WAITING).select_related("venue"),
        **_career_context(career),
    }
    return render(request, "history/history.html", context)


@never_cache
def profile(request: HttpRequest, key: str) -> HttpResponse:
    """Show a shared history. It says nothing of where she will be, and names no private club."""
    shared = get_object_or_404(Profile.objects.select_related("user"), key=key)
    career = Career(players_of(shared.user))
    standings = [each for each in career.standings() if each.season.league.is_open_to_all]
    return render(
        request,
        "history/profile.html",
        {"profile": shared, "standings": standings, **_career_context(career)},
    )


@never_cache
@login_required
def her_night(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show one of the user's nights, round by round."""
    hers = Entrant.objects.filter(night=event_id, player__in=players_of(user_of(request)))
    asked = request.GET.get("as", "")
    return _night_page(
        request, hers.filter(pk=int(asked)) if asked.isdecimal() and len(asked) < 18 else hers, None
    )


@with_ticket
def ticket_rounds(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Show the night of a ticket's holder, round by round."""
    return _night_page(
        request, Entrant.objects.filter(night=ticket.event.pk, player=ticket.player), ticket
    )


def _night_page(
    request: HttpRequest, hers: QuerySet[Entrant], ticket: Ticket | None
) -> HttpResponse:
    cards = Card.objects.filter(entrant__in=hers, entrant__night__status=Night.Status.FINISHED)
    card = cards.select_related("entrant__night__event__venue").first()
    if card is None:
        raise Http404
    night = card.entrant.night
    house = House.stored(night.rules)
    context = {
        "card": card,
        "entrant": card.entrant,
        "night": night,
        "event": night.event,
        "venue": night.venue,
        "house": house,
        "buncos_heading": count_heading("buncos", house.customs),
        "named": own_figures(house, card.card, card.extras),
        "rounds": rounds_of(card.entrant),
        "ticket": ticket,
    }
    return render(request, "history/night.html", context)


def _career_context(career: Career) -> dict[str, object]:
    prizes = career.prizes().exclude(award__night__in=running_ceremonies().values("night"))
    count = prizes.count()
    return {
        "career": career,
        "prizes": prizes[:PRIZES_SHOWN],
        "prize_count": count,
        "badges": badges_of(career, count),
    }
