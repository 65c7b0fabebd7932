"""Add, change and remove a night's raffles, baskets and door prizes."""

from collections.abc import Sequence
from dataclasses import asdict
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.products.models import MAX_RAFFLES, Raffle
from core.accounts.models import User
from core.audit.actions import Phrase
from core.audit.recording import record
from core.refusal import Invalid, Refused
from games.draws import log_actions
from games.draws.closing import close_or_reopen
from games.draws.live import announce
from games.draws.lookups import one_win_each, prizes_of, still_to_draw
from games.draws.models import MAX_PRIZES, DrawSettings, Placement, Prize
from games.draws.pasting import Gift


@transaction.atomic
def add_raffle(
    event: Event,
    name: str,
    split: int | None = None,
    baskets: Sequence[Gift] = (),
    *,
    id: UUID | None = None,
    by: User | None = None,
) -> Raffle:
    """Add a raffle that splits its pot, or one for baskets. A repeated `id` adds nothing."""
    event = lock_event(event.pk)
    pk = uuid5(event.pk, f"raffle {id or uuid4()}")
    if again := event.raffles.filter(pk=pk).first():
        return again
    if bool(split) == bool(baskets):
        raise Invalid("prizes", _("A raffle needs either a split or some prizes, and not both."))
    if event.raffles.count() >= MAX_RAFFLES:
        reason = _("A night can have at most %(most)s raffles.")
        raise Refused("too_many_raffles", reason % {"most": MAX_RAFFLES})
    position = event.raffles.aggregate(last=Max("position", default=0))["last"] + 1
    raffle = event.raffles.create(id=pk, name=name, split=split, position=position)
    record(by, log_actions.RAFFLE_ADDED, event, what=_in_words(raffle))
    if baskets:
        add_prizes(event, baskets, raffle, id=pk, by=by)
    announce(event)
    return raffle


@transaction.atomic
def change_raffle(raffle: Raffle, name: str, split: int | None, *, by: User | None = None) -> None:
    """Rename a raffle, or change a split that has not been drawn. It keeps its kind."""
    event, raffle = lock_raffle(raffle)
    if (name, split) == (raffle.name, raffle.split):
        return
    if bool(split) != bool(raffle.split):
        raise Invalid("split", _("A raffle cannot change between a split and baskets."))
    if split != raffle.split and raffle.is_closed:
        reason = _("This has been drawn. Undo the draw before you change the split.")
        raise Refused("already_drawn", reason, field="split")
    before = _in_words(raffle)
    raffle.name, raffle.split = name, split
    raffle.save(update_fields=["name", "split"])
    record(by, log_actions.RAFFLE_CHANGED, event, before=before, what=_in_words(raffle))
    announce(event)


@transaction.atomic
def remove_raffle(raffle: Raffle, *, by: User | None = None) -> None:
    """Delete a raffle and its baskets, unless it is on sale, or has had chances or a draw."""
    event, raffle = lock_raffle(raffle)
    check_is_unused(raffle)
    raffle.delete()
    record(by, log_actions.RAFFLE_REMOVED, event, what=raffle.name)
    announce(event)


def check_is_unused(raffle: Raffle) -> None:
    """Raise `Refused` if the raffle cannot be removed."""
    if raffle.purchases.exists() or raffle.draws.exists():
        reason = _("“%(name)s” has had chances or a draw, so it stays in the night’s records.")
        raise Refused("raffle_in_use", reason % {"name": raffle.name})
    if raffle.extras.exists():
        reason = _("Take the tickets for “%(name)s” off the price list first.")
        raise Refused("raffle_in_use", reason % {"name": raffle.name})


@transaction.atomic
def add_prizes(
    event: Event,
    gifts: Sequence[Gift],
    raffle: Raffle | None = None,
    *,
    id: UUID | None = None,
    by: User | None = None,
) -> list[Prize]:
    """Add baskets to a raffle, or with none, door prizes. A repeated `id` adds nothing."""
    event = lock_event(event.pk)
    raffle = raffle and lock_raffle(raffle)[1]
    batch = uuid5(event.pk, f"prizes {id or uuid4()}")
    pks = [uuid5(batch, str(at)) for at in range(len(gifts))]
    if again := list(event.draw_prizes.filter(pk__in=pks)):
        return again
    if not gifts:
        raise Invalid("prizes", _("List at least one prize."))
    if raffle and raffle.split:
        raise Invalid("prizes", _("This raffle splits its pot, so it has no baskets."))
    if (count := prizes_of(event, raffle).count() + len(gifts)) > MAX_PRIZES:
        reason = _("That would make %(count)s prizes, and the limit is %(most)s.")
        raise Invalid("prizes", reason % {"count": count, "most": MAX_PRIZES})
    first = event.draw_prizes.aggregate(last=Max("position", default=0))["last"] + 1
    prizes = Prize.objects.bulk_create(
        Prize(id=pk, event=event, raffle=raffle, position=position, **asdict(gift))
        for position, (pk, gift) in enumerate(zip(pks, gifts, strict=True), first)
    )
    where = raffle.name if raffle else log_actions.DOOR_PRIZES.of()
    record(by, log_actions.PRIZES_ADDED, event, count=len(gifts), where=where, what=gifts[0].name)
    close_or_reopen(raffle, by=by)
    announce(event)
    return prizes


@transaction.atomic
def change_prize(prize: Prize, gift: Gift, *, by: User | None = None) -> None:
    event = lock_event(prize.event_id)
    if event.draw_prizes.filter(pk=prize.pk).exclude(**asdict(gift)).update(**asdict(gift)):
        record(by, log_actions.PRIZE_CHANGED, event, what=gift.name)
        announce(event)


@transaction.atomic
def remove_prize(prize: Prize, *, by: User | None = None) -> None:
    """Take away a prize that nobody has won. Chances that were put toward it are free again."""
    event = lock_event(prize.event_id)
    prize = event.draw_prizes.get(pk=prize.pk)
    if prize.is_removed:
        return
    if event.draws.standing().filter(prize=prize).exists():
        reason = _("“%(name)s” has been won. Undo its draw before you remove it.")
        raise Refused("already_drawn", reason % {"name": prize.name})
    prize.is_removed = True
    prize.save(update_fields=["is_removed"])
    Placement.objects.filter(prize=prize).delete()
    record(by, log_actions.PRIZE_REMOVED, event, what=prize.name)
    close_or_reopen(prize.raffle, by=by)
    announce(event)


@transaction.atomic
def clear_door_prizes(event: Event, *, by: User | None = None) -> None:
    """Take away every door prize that nobody has won, as after pasting the wrong list."""
    event = lock_event(event.pk)
    if still_to_draw(event, None).update(is_removed=True):
        record(by, log_actions.PRIZES_CLEARED, event)
        announce(event)


@transaction.atomic
def allow_one_win_each(event: Event, is_on: bool, *, by: User | None = None) -> None:
    """Choose whether a door prize's winner is left out of the draws for the rest."""
    event = lock_event(event.pk)
    if one_win_each(event) != is_on:
        DrawSettings.objects.update_or_create(event=event, defaults={"one_win_each": is_on})
        record(by, log_actions.ONE_WIN_EACH if is_on else log_actions.ANY_WINS, event)


def lock_raffle(raffle: Raffle) -> tuple[Event, Raffle]:
    """Lock a raffle's event, and return both as they now are."""
    event = lock_event(raffle.event_id)
    if not (found := event.raffles.filter(pk=raffle.pk).first()):
        raise Refused("removed", _("That raffle has been removed."), status=404)
    return event, found


def _in_words(raffle: Raffle) -> Phrase | str:
    if not raffle.split:
        return raffle.name
    return log_actions.A_SPLIT.of(what=raffle.name, split=raffle.split)
