"""Turn a sheet's nights into nights at a venue, and take that back."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, time, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event, Status, Visibility
from bookings.rosters.matching import Match
from bookings.rosters.models import KEPT_FOR
from bookings.rosters.roster import Listed
from core.accounts.models import User
from core.audit.models import LogEntry
from core.audit.recording import record
from core.outbox.jobs import enqueue, enqueue_listeners
from core.outbox.models import Job
from core.players.matching import player_for
from core.players.models import Player
from core.refusal import Invalid, Refused
from core.venues.models import Venue
from core.write_turns import atomic_unless_it_blocks, with_pauses
from games.nights.hosting.starting import enroll
from games.nights.house import House
from games.nights.models import Card, Night
from games.nights.storage.locks import lock_night
from games.rules.cards import Card as CardFigures
from games.rules.presets import BAR
from games.rules.prizes import PrizeList
from league.imports import log_actions
from league.imports.added_since import later_changes, now_the_venues
from league.imports.matching import match_people
from league.imports.models import Batch, ImportedNight, ReplacedCard, Upload
from league.imports.nights import Results
from league.leagues.access import venues_correctable_by
from league.leagues.administration import announce_change, lock_league
from league.leagues.models import League
from league.people.merging import merge
from league.seasons.planning import open_a_season

IMPORTED = "nights.imported"
FINISH = "imports.finish"
TIME_TO_FINISH = timedelta(minutes=10)
EVENING = time(19)
TIME_FOR_THE_STANDINGS = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class ImportPreview:
    """A preview says what importing would do."""

    matches: list[Match]
    replaced: dict[date, Night]  # This league imported these before.
    played_here: set[date]  # Days that were played here or imported by another league stay.
    changes_lost: int = 0  # How many changes have been made to the replaced nights since.

    @property
    def erased(self) -> list[str]:
        """Return the sheet's names for those who have erased themselves since it was imported."""
        return [each.entry.name for each in self.matches if each.player and each.player.is_erased]


@dataclass(frozen=True, slots=True)
class UndoPreview:
    """This says what taking an import back would do with each of its nights."""

    removed: list[Night]
    restored: list[Night]  # These go back to the results that the import replaced.
    kept: list[Night]  # These have money or play on record.
    changes_lost: int


@transaction.atomic
def keep_upload(league: League, venue: Venue, content: bytes) -> Upload:
    """Store an uploaded sheet for its preview, and schedule its deletion."""
    if earlier := league.uploads.filter(venue=venue, content=content).first():
        return earlier
    upload = league.uploads.create(venue=venue, content=content)
    enqueue(
        "imports.forget_upload",
        venue_id=venue.pk,
        at=timezone.now() + KEPT_FOR,
        upload_id=str(upload.pk),
    )
    return upload


def preview_import(league: League, venue: Venue, results: Results) -> ImportPreview:
    """Match the sheet's people to the league's players, and find the days that it has already."""
    replaced, played_here = _nights_on(league, venue, list(results.nights))
    changes = later_changes(Night.objects.filter(pk__in=[each.pk for each in replaced.values()]))
    matches = match_people(league, venue, results)
    return ImportPreview(matches, replaced, played_here, changes.count())


def _nights_on(
    league: League, venue: Venue, days: list[date]
) -> tuple[dict[date, Night], set[date]]:
    """Return the nights on these days that an import would replace, and the days that it leaves."""
    nights = Night.objects.filter(event__venue=venue, played_on__in=days)
    if not (nights := nights.exclude(status=Night.Status.PLANNED)).exists():
        return {}, set()
    ours = nights.filter(imported__batch__league=league)
    ours = ours.exclude(pk__in=now_the_venues(ours))
    replaced = {each.played_on: each for each in ours if each.played_on}
    return replaced, {each.played_on for each in nights.exclude(pk__in=ours) if each.played_on}


def import_results(
    league: League,
    venue: Venue,
    results: Results,
    *,
    strangers: Collection[int] = (),
    left_out: Collection[int] = (),
    by: User,
) -> Batch:
    """Import the sheet's nights at the venue, as one batch.

    A date that was imported before is replaced, so that importing again counts nothing twice.
    `strangers` and `left_out` are indexes in `results.people`: those who are not the player that
    they were matched to, and those to skip.

    On SQLite each night is saved by itself, so that other nights can be played meanwhile. If that
    is cut short, the nights so far are a batch, which can be taken back or imported over.
    """
    with atomic_unless_it_blocks():
        _lock_for_importing(league, venue, by)
        preview = preview_import(league, venue, results)
        nights = _nights_to_import(results, preview.played_here, left_out)
        if not nights:
            reason = _("This sheet has no night that could be imported.")
            raise Refused("nothing_to_import", reason)
        needed = {who for cards in nights.values() for who in cards}
        known = {
            each.entry: None if at in strangers else each.player
            for at, each in enumerate(preview.matches)
            if each.entry in needed
        }
        players = {who: _player(venue, who, player) for who, player in with_pauses(known.items())}
        batch, former = _begin_batch(league, venue, len(nights), by), set[Player]()
        for day, cards in with_pauses(nights.items()):
            former |= _import_night(batch, day, {players[who]: e for who, e in cards.items()})
        for who, player in with_pauses(known.items()):
            if player and player != players[who]:
                with suppress(Refused):  # Her address, or an earlier merge, has made them one.
                    merge(league, player, players[who], by=by)
        _queue_player_cleanup(venue, former - set(players.values()))
        announce_import(batch)
    return batch


@transaction.atomic
def _lock_for_importing(league: League, venue: Venue, by: User) -> None:
    venues = venues_correctable_by(by, lock_league(league))
    if not venues.select_for_update(of=["self"], no_key=True).filter(pk=venue.pk).first():
        raise Invalid("venue", _("Choose one of the league’s venues."))


@transaction.atomic
def _begin_batch(league: League, venue: Venue, nights: int, by: User) -> Batch:
    """Create a batch, and the job that counts its nights if the import never gets to its end."""
    batch = league.batches.create(venue=venue)
    record(by, log_actions.IMPORTED, league, venue, venue=venue.name, count=nights)
    enqueue(FINISH, venue_id=venue.pk, at=timezone.now() + TIME_TO_FINISH, batch_id=str(batch.pk))
    return batch


@transaction.atomic
def _import_night(batch: Batch, day: date, cards: Mapping[Player, CardFigures]) -> set[Player]:
    """Save one day's cards, and return the players of any import that they replace."""
    league, venue = batch.league, batch.venue
    if not league.batches.filter(pk=batch.pk).exists():
        raise Refused("taken_back", _("This import was taken back before it had finished."))
    replaced, played_here = _nights_on(league, venue, [day])
    if played_here:
        return set()
    night = lock_night(replaced[day].pk) if replaced else _new_night(venue, day, len(cards))
    former = {each.player for each in night.entrants.select_related("player")}
    _keep_cards(night, batch)
    _replace_cards(night, cards)
    ImportedNight.objects.update_or_create(night=night, defaults={"batch": batch})
    if not league.seasons.filter(by_events=False, starts_on__lte=day, ends_on__gte=day).exists():
        open_a_season(league, day, league.seasons.all())
    return former


@transaction.atomic
def announce_import(batch: Batch) -> None:
    """Have the standings and the players' histories take in a batch's nights."""
    Job.objects.filter(name=FINISH, arguments__batch_id=str(batch.pk), attempts=0).delete()
    announce_change(batch.league)
    enqueue_listeners(IMPORTED, venue_id=batch.venue_id, batch_id=str(batch.pk))


def preview_undo(batch: Batch) -> UndoPreview:
    nights = Night.objects.filter(imported__batch=batch).order_by("played_on")
    kept, earlier = now_the_venues(nights), batch.replaced_cards.values("night")
    others = nights.exclude(pk__in=kept)
    return UndoPreview(
        list(others.exclude(pk__in=earlier)),
        list(others.filter(pk__in=earlier)),
        list(kept),
        later_changes(others).count(),
    )


@transaction.atomic
def undo_import(batch: Batch, *, by: User) -> None:
    """Delete a batch's nights, or give them back the results that it replaced.

    A night with money or play on record stays as it is, and the log keeps every entry. Players who
    are left unused are deleted later.
    """
    league, venue = lock_league(batch.league), batch.venue
    if not venues_correctable_by(by, league).filter(pk=venue.pk).exists():
        raise Refused(
            "venue_left", _("That venue’s nights are its own now, and you cannot change them.")
        )
    if not league.batches.filter(pk=batch.pk).exists():
        return
    for pk in batch.nights.order_by("pk").values_list("pk", flat=True):
        lock_event(pk)
        lock_night(pk)
    undo = preview_undo(batch)
    players = list(Player.objects.filter(entrances__night__imported__batch=batch).distinct())
    _record_undo(batch, undo, by)
    # A correction that is dropped stays in the league's record, but no longer belongs to its night.
    dropped = later_changes(Night.objects.filter(pk__in=[each.pk for each in undo.restored]))
    dropped.filter(night__in=undo.restored).update(night=None, event=None, league=league)
    for earlier in {_restore_cards(night, batch) for night in undo.restored}:
        enqueue_listeners(IMPORTED, venue_id=venue.pk, batch_id=str(earlier))
    LogEntry.objects.filter(night__in=undo.removed).update(night=None, league=league)
    Event.objects.filter(night__in=undo.removed).delete()
    # Where a later import has replaced this one, taking that back must now go further back.
    for night, later in set(
        ReplacedCard.objects.filter(batch=batch).values_list("night", "replaced_by")
    ):
        batch.replaced_cards.filter(night=night).update(replaced_by=later)
    _queue_player_cleanup(venue, players)
    league.batches.filter(pk=batch.pk).delete()
    announce_change(league)


def _record_undo(batch: Batch, undo: UndoPreview, by: User) -> None:
    about, count = (batch.league, batch.venue), len(undo.removed) + len(undo.restored)
    record(by, log_actions.TAKEN_BACK, *about, venue=batch.venue.name, count=count)
    if undo.changes_lost:
        record(by, log_actions.CORRECTIONS_DROPPED, *about, count=undo.changes_lost)
    if undo.kept:
        days = [each.event.local_start.date() for each in undo.kept]
        record(by, log_actions.NIGHTS_KEPT, *about, days=days)


def _keep_cards(night: Night, replaced_by: Batch) -> None:
    """Keep the cards that an import is about to replace."""
    cards = Card.objects.filter(entrant__night=night).select_related("entrant__player")
    ReplacedCard.objects.bulk_create(
        ReplacedCard(
            night=night,
            batch=night.imported.batch,
            replaced_by=replaced_by,
            player=each.entrant.player,
            name=each.entrant.player.name,
            email=each.entrant.player.email,
            **asdict(each.card),
        )
        for each in cards.order_by("pk")
    )


def _restore_cards(night: Night, batch: Batch) -> UUID:
    """Give the night back the cards that the batch replaced, and return the id of their batch."""
    cards = {}
    for each in batch.replaced_cards.filter(night=night).select_related("player").order_by("pk"):
        if each.player is None:
            each.player = player_for(batch.venue, each.name, each.email)
            hers = ReplacedCard.objects.filter(player=None, name=each.name, email=each.email)
            hers.filter(batch=each.batch_id).exclude(night=night).update(player=each.player)
        cards[each.player], earlier = each.card, each.batch_id
    _replace_cards(night, cards)
    ImportedNight.objects.filter(night=night).update(batch=earlier)
    return earlier


def _nights_to_import(
    results: Results, played_here: Collection[date], left_out: Collection[int]
) -> dict[date, dict[Listed, CardFigures]]:
    """Return the cards by day, without the days that the venue has or the people left out."""
    unwanted = {each for at, each in enumerate(results.people) if at in left_out}
    nights = {}
    for day, cards in results.nights.items():
        kept = {who: card for who, card in cards.items() if who not in unwanted}
        if kept and day not in played_here:
            nights[day] = kept
    return nights


def _replace_cards(night: Night, cards: Mapping[Player, CardFigures]) -> None:
    """Replace the night's entrants and their cards."""
    night.entrants.all().delete()
    entrants = enroll(night, list(cards))
    Card.objects.bulk_create(
        Card(entrant=entrant, **asdict(card))
        for entrant, card in zip(entrants, cards.values(), strict=True)
    )


def _queue_player_cleanup(venue: Venue, players: Collection[Player]) -> None:
    if ids := " ".join(str(each.pk) for each in players):
        at = timezone.now() + TIME_FOR_THE_STANDINGS
        enqueue("imports.forget_players", venue_id=venue.pk, at=at, player_ids=ids)


def _player(venue: Venue, entry: Listed, known: Player | None) -> Player:
    is_here = known and known.venue_id == venue.pk
    return known if known and is_here else player_for(venue, entry.name, entry.email)


def _new_night(venue: Venue, day: date, players: int) -> Night:
    event = venue.events.create(
        title=_("Bunco night (imported)"),
        starts_at=venue.instant(datetime.combine(day, EVENING)),
        seats=players,
        status=Status.PUBLISHED,
        visibility=Visibility.INVITATION,
        booking_closed=True,
    )
    rules = replace(House.from_preset(BAR, venue.currency), prizes=PrizeList(())).store(event)
    return Night.objects.create(
        event=event,
        rules=rules,
        status=Night.Status.FINISHED,
        played_on=day,
        finished_at=timezone.now(),
    )
