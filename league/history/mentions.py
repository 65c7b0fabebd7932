"""Take a person's name out of the free text in logs, reasons and notes.

A first name by itself is taken to be hers in a text that is about her, or where nobody else has it.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from bookings.causes.models import LedgerEntry
from bookings.events.models import Event, Invitation
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.party import guest_of
from bookings.rosters.models import ImportChoices
from core.audit.models import LogEntry
from core.players.models import Player
from core.players.names import short_name
from core.venues.models import Venue
from games.draws.models import Draw, Prize
from games.nights.models import Entrant
from games.prizes.models import REASON_LENGTH, Award, KittyEntry
from league.history.name_matching import NameEraser, first_name
from league.leagues import models as leagues
from league.seasons.models import Adjustment, Season, Standing


def erase_mentions(
    players: Sequence[Player], addresses: Collection[str], theirs: QuerySet[leagues.League]
) -> None:
    """Replace her names and addresses in the records of her venues and of `theirs`, her leagues."""
    if not (players or addresses):
        return
    venues = {each.venue_id for each in players}
    mentions = Mentions(players, addresses, theirs)
    _erase_from_the_log(mentions, venues, addresses, theirs)
    awards = Award.objects.filter(night__event__venue__in=venues).exclude(reason="")
    for award in awards:
        _save(award, "reason", mentions.erase(award.reason, event=award.night_id))
    for entry in KittyEntry.objects.filter(venue__in=venues):
        # An entry refuses to be saved again, and only its words change here.
        if (reason := mentions.erase(entry.reason)) != entry.reason:
            KittyEntry.objects.filter(pk=entry.pk).update(reason=reason[:REASON_LENGTH])
    for booking in Booking.objects.filter(event__venue__in=venues).exclude(note=""):
        _save(booking, "note", mentions.erase(booking.note, event=booking.event_id))
    for choices in ImportChoices.objects.filter(event__venue__in=venues).exclude(cells=[]):
        kept = [
            each
            for each in choices.cells
            if mentions.erase(each[2], event=choices.event_id) == each[2]
        ]
        ImportChoices.objects.filter(pk=choices.pk).update(cells=kept)
    for other in LedgerEntry.objects.filter(event__venue__in=venues):
        _save(other, "what", mentions.erase(other.what, event=other.event_id))
    for draw in Draw.objects.filter(event__venue__in=venues).exclude(typed_name=""):
        _save(draw, "typed_name", mentions.erase(draw.typed_name, event=draw.event_id))
    for prize in Prize.objects.filter(event__venue__in=venues).exclude(donor=""):
        _save(prize, "donor", mentions.erase(prize.donor, event=prize.event_id))
    for each in Adjustment.objects.filter(season__league__in=theirs):
        _save(each, "reason", mentions.erase(each.reason, about=[each.player_id]))
    for row in Standing.objects.filter(season__league__in=theirs).exclude(detail__adjustments=[]):
        about = [row.player_id, *row.others.values_list("player", flat=True)]
        row.detail["adjustments"] = [
            [points, mentions.erase(why, about=about)] for points, why in row.detail["adjustments"]
        ]
        row.save(update_fields=["detail"])
    Invitation.objects.filter(event__venue__in=venues, email="", name__in=mentions.names).delete()


class Mentions:
    """Knows who else could be meant by her names, and where each of them has been."""

    def __init__(
        self,
        players: Sequence[Player],
        addresses: Collection[str],
        theirs: QuerySet[leagues.League],
    ) -> None:
        self.players = {each.pk for each in players}
        full = {each.name for each in players}
        self.names = full | _names(Entrant.objects.filter(player__in=players))
        venues = Venue.objects.filter(
            Q(joinings__league__in=theirs) | Q(pk__in=[each.venue_id for each in players])
        )
        everyone = Player.objects.filter(venue__in=venues).exclude(pk__in=self.players)
        others = dict(everyone.values_list("pk", "name"))
        guests = {form for each in full for form in (guest_of(each), short_name(guest_of(each)))}
        self.eraser = NameEraser(
            dict.fromkeys([*self.names, *addresses], _("Former player"))
            | dict.fromkeys(map(guest_of, full), _("A guest")),
            map(first_name, full),
            _("Former player"),
            {
                *others.values(),
                *_names(Entrant.objects.filter(player__in=everyone)),
                *venues.values_list("name", flat=True),
                *theirs.values_list("name", flat=True),
                *Season.objects.filter(league__in=theirs).values_list("name", flat=True),
                *Event.objects.filter(venue__in=venues).values_list("title", flat=True),
            }
            - guests,
        )
        self.alike = {pk for pk, name in others.items() if self.eraser.could_be_her(name)}
        self.namesakes = {pk for pk, name in others.items() if self.eraser.is_her_name(name)}
        self.namesakes &= self.alike
        self.at_event = _whereabouts(self.players | self.alike)

    def erase(self, text: str, *, about: Collection[UUID] = (), event: UUID | None = None) -> str:
        """Return the text without her names. It may be `about` some players, or an event."""
        about, present = set(about), self.at_event.get(event, set()) if event else set()
        meant = (about & (self.players | self.alike)) or present
        if meant & self.namesakes and not meant & self.players:
            return text
        is_about_her = bool(about & self.players)
        first_name_is_hers = (
            is_about_her
            or self.eraser.names_her_in_full(text)
            or not (meant or self.alike) - self.players
        )
        return self.eraser.erase(
            text, is_about_her=is_about_her, first_name_is_hers=first_name_is_hers
        )


def _erase_from_the_log(
    mentions: Mentions,
    venues: Collection[UUID],
    addresses: Collection[str],
    theirs: QuerySet[leagues.League],
) -> None:
    """Clear the entries' own text. People in their other parameters are stored by id."""
    near = Q(venue__in=venues) | Q(night__event__venue__in=venues) | Q(league__in=theirs)
    for address in addresses:
        near |= Q(old_text__icontains=address)
    entries = LogEntry.objects.filter(near).filter(~Q(old_text="") | Q(params__has_key="reason"))
    for entry in entries:
        stored, event = str(entry.params), entry.night_id or entry.event_id
        about = [each for each in mentions.players | mentions.alike if str(each) in stored]
        _save(entry, "old_text", mentions.erase(entry.old_text, event=event))
        if isinstance(reason := entry.params.get("reason"), str):
            erased = mentions.erase(reason, about=about, event=event)
            _save(entry, "params", entry.params | {"reason": erased})


def _save(row: Model, field: str, value: Any) -> None:
    if value != getattr(row, field):
        most = getattr(row._meta.get_field(field), "max_length", None)
        type(row)._default_manager.filter(pk=row.pk).update(
            **{field: value[:most] if most else value}
        )


def _names(entrants: QuerySet[Entrant]) -> set[str]:
    names = entrants.values_list("name", "public_name", "distinct_name").distinct()
    return {name for each in names for name in each if name}


def _whereabouts(players: Collection[UUID]) -> dict[UUID, set[UUID]]:
    """Return which of these players booked or played at each event."""
    found = defaultdict(set)
    for event, player in [
        *Entrant.objects.filter(player__in=players).values_list("night", "player"),
        *Ticket.objects.filter(player__in=players).values_list("booking__event", "player"),
    ]:
        found[event].add(player)
    return found
