"""Send the mail that tells each player how her night went."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.clubs.models import Member
from bookings.events.next_dates import next_date_after
from bookings.reservations.models import Ticket
from core.crypto import digest
from core.mail.composing import compose
from core.outbox.jobs import enqueue_each, enqueue_once
from core.ui.links import has_public_address
from core.venues.unsubscribing import has_unsubscribed, unsubscribe_path
from games.draws.lookups import draws_won_by
from games.nights.house import House
from games.nights.models import Entrant, Night
from games.nights.storage.locks import lock_night
from games.prizes.ceremony.progress import is_holding_back
from games.prizes.models import Award
from games.quick.models import QuickNight
from league.history.career import Career
from league.history.models import Recap, Summary
from league.imports.models import ImportedNight
from league.seasons.counted_nights import seasons_counting
from league.seasons.ranking import Figures

STILL_NEWS = timedelta(days=7)
TIME_TO_SETTLE_TIES = timedelta(minutes=30)
LOOK_AGAIN = timedelta(seconds=20)


@transaction.atomic
def queue_recaps(night: Night, site: str) -> None:
    """Queue a night's recaps, once.

    They wait until the prizes are decided, or the host has had half an hour to decide them.
    They also wait for the ceremony on the big screen.
    """
    night, now = lock_night(night.pk), timezone.now()
    gets_no_mail = (
        night.event.starts_at < now - STILL_NEWS
        or ImportedNight.objects.filter(night=night).exists()
        or QuickNight.objects.filter(pk=night.pk).exists()
    )
    sent = Recap.objects.filter(night=night)
    if not (night.is_finished and night.finished_at):
        sent.update(is_withdrawn=True)
        return
    sent.filter(results=(results := _digest_of_cards(night))).update(is_withdrawn=False)
    if gets_no_mail or sent.filter(is_withdrawn=False).exists():
        return
    decided = night.awards.exclude(status__in=[Award.Status.TIED, Award.Status.WAITING])
    settled = sum(not each.awaits_choice for each in decided)
    if is_holding_back(night) or (
        settled < len(House.stored(night.rules).prizes.prizes)
        and now < night.finished_at + TIME_TO_SETTLE_TIES
    ):
        enqueue_once(
            "history.queue_recaps",
            night.event.venue_id,
            now + LOOK_AGAIN,
            night_id=str(night.pk),
            site=site,
        )
        return
    Recap.objects.update_or_create(
        night=night, defaults={"results": results, "is_withdrawn": False}
    )
    reachable = _reachable(night)
    each = ({"entrant_id": str(pk), "site": site} for pk in reachable.values_list("pk", flat=True))
    enqueue_each("history.mail_recap", night.event.venue_id, each)


def _digest_of_cards(night: Night) -> str:
    cards = night.summaries.order_by("player").values_list("player", *Figures._fields)
    return digest(repr(list(cards)))


def _reachable(night: Night) -> QuerySet[Summary]:
    return night.summaries.filter(~Q(player__email="") | Q(player__claim__isnull=False))


def recaps_are_outdated(night: Night) -> bool:
    """Return whether the cards have been corrected since players were mailed their recaps."""
    sent = Recap.objects.filter(night=night, is_withdrawn=False).exclude(results="").first()
    return bool(sent and sent.results != _digest_of_cards(night) and _reachable(night).exists())


def send_recap(entrant_id: int, site: str) -> None:
    """Mail one player her recap, unless she has no address, has unsubscribed or gets no mail."""
    summary = (
        Summary.objects.filter(pk=entrant_id, night__status=Night.Status.FINISHED)
        .select_related("player", "night__event__venue")
        .first()
    )
    if summary is None:
        return
    player, night, venue = summary.player, summary.night, summary.night.venue
    claimed_as = venue.claims.filter(player=player).values_list("user__email", flat=True).first()
    to = claimed_as or player.email
    ticket = Ticket.objects.live().filter(player=player, booking__event=night.event).first()
    is_a_stranger = ticket and ticket.booking.gets_no_mail and not claimed_as
    if not to or is_a_stranger or has_unsubscribed(venue, to):
        return
    career = Career([player])
    context = {
        "summary": summary,
        "event": night.event,
        "shares": career.prizes().filter(entrant=summary.entrant_id),
        "draws": draws_won_by(player, night.event),
        "standings": career.standings().filter(season__in=seasons_counting(night).values("pk")),
        "holder": ticket or Member.objects.current().filter(player=player).first(),
        "site": site,
        "her_night": site
        + (reverse("ticket_rounds", args=[ticket.key]) if ticket else reverse("history")),
        "wifi_only": not has_public_address(),
        **_next_night(summary.entrant, site),
    }
    subject = _("How your night went at %(venue)s") % {"venue": venue.name}
    compose(
        to,
        subject,
        "history/mail/recap",
        context,
        venue.name,
        unsubscribe=site + unsubscribe_path(venue, to),
    ).send()


def _next_night(entrant: Entrant, site: str) -> dict[str, object]:
    """Return the venue's next night that is open to her, and the best link for booking."""
    played = entrant.night.event
    members = Member.objects.current().filter(player=entrant.player_id, venue__is_private=True)
    member = members.first()
    event = next_date_after(played, for_a_member=member is not None)
    page = member or event or (None if played.venue.is_private else played.venue)
    return {"next": event, "link": page and site + page.get_absolute_url()}
