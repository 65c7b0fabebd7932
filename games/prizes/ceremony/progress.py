"""Starts a ceremony, steps through it, and ends it.

It only changes what the big screen and the players' pages show. The awards are decided as ever.
"""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue_once
from games.nights.live.broadcast import save_and_broadcast, save_and_refresh_pages
from games.nights.models import Night
from games.nights.storage.locks import lock_night
from games.prizes import log_actions
from games.prizes.models import Award, Ceremony

SCREEN_IS_GONE_AFTER = timedelta(seconds=75)  # It says that it is open every 20 seconds.
IDLE_FOR_AT_MOST = timedelta(minutes=15)
LOOK_AGAIN = timedelta(seconds=30)
WATCH = "prizes.watch_ceremony"


@dataclass(frozen=True, slots=True)
class Scene:
    """This is what the big screen shows at one step."""

    step: int
    awards: list[Award]

    @property
    def award(self) -> Award | None:
        """Return the prize that is being given, or None at the opening."""
        return self.awards[self.number - 1] if 0 < self.number <= len(self.awards) else None

    @property
    def number(self) -> int:
        return (self.step + 1) // 2

    @property
    def shows_the_winner(self) -> bool:
        return self.step > 0 and self.step % 2 == 0

    @property
    def waits_for_the_host(self) -> bool:
        """Return whether the prize on show needs a decision, which then comes before going on."""
        if (award := self.award) is None:
            return False
        is_open = award.is_tied or award.can_roll_off or award.awaits_choice
        return award.winner_is_in_doubt or (self.shows_the_winner and is_open)

    @property
    def is_last(self) -> bool:
        return self.step >= 2 * len(self.awards)


def note_screen_is_open(night: Night) -> None:
    now = timezone.now()
    if not Ceremony.objects.filter(night=night.pk).update(screen_seen_at=now):
        Ceremony.objects.bulk_create(
            [Ceremony(night=night, screen_seen_at=now)], ignore_conflicts=True
        )


def has_an_open_screen(night: Night) -> bool:
    since = timezone.now() - SCREEN_IS_GONE_AFTER
    return Ceremony.objects.filter(night=night.pk, screen_seen_at__gt=since).exists()


def running_ceremonies() -> QuerySet[Ceremony]:
    """Return the ceremonies that still keep their winners from the players' phones."""
    now = timezone.now()
    return Ceremony.objects.filter(
        is_running=True,
        night__status=Night.Status.FINISHED,
        screen_seen_at__gt=now - SCREEN_IS_GONE_AFTER,
        stepped_at__gt=now - IDLE_FOR_AT_MOST,
    )


def is_holding_back(night: Night) -> bool:
    return running_ceremonies().filter(night=night.pk).exists()


def scene_of(night: Night) -> Scene | None:
    """Return what the night's ceremony shows now, or None if it has none running."""
    ceremony = running_ceremonies().filter(night=night.pk).first()
    return Scene(ceremony.step, _to_give(night)) if ceremony else None


def begin_ceremony(night: Night) -> None:
    """Begin a ceremony for a night's first awards, if its big screen is open. It must be locked."""
    if has_an_open_screen(night) and _to_give(night):
        ceremony = Ceremony.objects.filter(night=night.pk)
        ceremony.update(is_running=True, step=0, stepped_at=timezone.now())
        _look_again(night)


@transaction.atomic
def move_ceremony(night: Night, seen: int, steps: int, *, by: User | None = None) -> None:
    """Go one step on or back from the step that the host saw. Past the last one, it ends.

    From any other step nothing happens, so that a double tap gives nothing away. A winner whom a
    correction has put in doubt is not revealed until the host has decided.
    """
    night = lock_night(night.pk)
    if (scene := scene_of(night)) is None or scene.step != seen:
        return
    if steps > 0 and not scene.shows_the_winner and scene.award and scene.award.winner_is_in_doubt:
        return
    if scene.is_last and steps > 0:
        end_ceremony(night, by=by)
        return
    step = max(scene.step + steps, 0)
    Ceremony.objects.filter(night=night.pk).update(step=step, stepped_at=timezone.now())
    save_and_broadcast(night)


@transaction.atomic
def end_ceremony(night: Night, *, by: User | None = None) -> None:
    """End a night's ceremony, so that the big screen and every phone show all the winners."""
    night = lock_night(night.pk)
    if Ceremony.objects.filter(night=night.pk, is_running=True).update(is_running=False):
        record(by, log_actions.CEREMONY_ENDED, night)
        save_and_refresh_pages(night)


def watch_ceremony(night_id: UUID) -> None:
    """End a ceremony whose screen has gone or whose host has stopped, or else look again soon."""
    if night := Night.objects.filter(pk=night_id).first():
        if is_holding_back(night):
            _look_again(night)
        else:
            end_ceremony(night)


def _to_give(night: Night) -> list[Award]:
    awards = night.awards.prefetch_related("leaders", "shares__entrant")
    return [each for each in awards if not (each.is_left_out or each.is_an_order)]


def _look_again(night: Night) -> None:
    enqueue_once(WATCH, night.event.venue_id, timezone.now() + LOOK_AGAIN, night_id=str(night.pk))
