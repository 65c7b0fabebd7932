"""Word what the pages ask before a venue joins or leaves a league, or an admin steps down."""

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.ui.confirming import Confirmation
from core.venues.models import Venue
from games.nights.models import Card, Night
from league.leagues.models import League


def before_leaving(league: League, venue: Venue) -> Confirmation:
    """Say how many of the venue's nights and players the league's seasons would lose."""
    seasons = league.seasons.all()
    counted = Q(event__in=seasons.filter(by_events=True).values("events"))
    for dates in seasons.filter(by_events=False).values_list("starts_on", "ends_on"):
        counted |= Q(played_on__range=dates)
    nights = Night.objects.filter(counted, event__venue=venue, status=Night.Status.FINISHED)
    players = Card.objects.filter(entrant__night__in=nights).values("entrant__player").distinct()
    effects = []
    if count := nights.count():
        lost = ngettext(
            "%(count)s night stops counting in the league.",
            "%(count)s nights stop counting in the league.",
            count,
        )
        losers = ngettext(
            "%(count)s player loses those results there.",
            "%(count)s players lose those results there.",
            people := players.count(),
        )
        effects += [f"{lost % {'count': count}} {losers % {'count': people}}"]
        if seasons.exclude(closed_at=None).exists():
            effects += [_("A closed season keeps its table, and is flagged for its admins.")]
    else:
        effects += [_("None of its nights has counted in the league yet.")]
    effects += [_("It can come back only if the league invites it again and it agrees.")]
    question = _("Take %(venue)s out of %(league)s?")
    return Confirmation(
        question % {"venue": venue.name, "league": league.title}, effects, _("Yes, take it out")
    )


def before_a_club_joins(league: League) -> Confirmation:
    effect = _(
        "Anyone can read this league’s standings. They will show your members’ results by first "
        "name and last initial. Your club’s own seasons stay private."
    )
    question = _("Join %(league)s, which is public?") % {"league": league.title}
    return Confirmation(question, [effect], _("Yes, join it"))


def before_stepping_down(league: League) -> Confirmation:
    question = _("Stop being an admin of %(league)s?") % {"league": league.title}
    return Confirmation(question, [_("Only another admin can add you again.")], _("Yes, remove me"))
