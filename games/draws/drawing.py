"""Draw a winner, draw again, record one from a real bowl, and undo any of these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.products.models import Raffle
from bookings.reservations.models import STANDING, Ticket, TicketQuerySet
from core.accounts.models import User
from core.audit.actions import Money, Phrase
from core.audit.recording import record
from core.crypto import digest
from core.players.models import Player
from core.players.names import name_key
from core.refusal import Refused
from games.draws import log_actions
from games.draws.chances import Bowl
from games.draws.closing import close_or_reopen
from games.draws.editing import lock_raffle
from games.draws.live import announce
from games.draws.lookups import pot_of, prizes_of, still_to_draw, winnings
from games.draws.models import Draw, Entry, Prize, RafflePayout, Undo
from games.draws.odds import Stake, pick
from games.draws.presence import door_stakes
from games.draws.spending import spend_chances, unspend_chances


@dataclass(frozen=True, slots=True)
class Slip:
    """A slip is what staff took from a real bowl: someone on the list, or else only a name."""

    ticket: Ticket | None = None
    name: str = ""


def possible_winners(event: Event) -> TicketQuerySet:
    """Return the tickets of everyone on the list, supporters too, from A to Z."""
    tickets = Ticket.objects.filter(booking__event=event, booking__status__in=STANDING)
    tickets = tickets.filter(player__is_erased=False)
    tickets = tickets.select_related("player", "booking")
    return tickets.order_by("player__name_key", "booking_id", "position")


def slip_for(event: Event, name: str) -> Slip:
    """Return the slip with this name. It has a ticket if exactly one on the list has the name."""
    named = list(possible_winners(event).filter(player__name_key=name_key(name))[:2])
    return Slip(named[0]) if len(named) == 1 else Slip(name=name)


@transaction.atomic
def draw(
    event: Event,
    raffle: Raffle | None = None,
    prize_id: UUID | None = None,
    *,
    id: UUID,
    slip: Slip | None = None,
    by: User | None = None,
) -> Draw:
    """Draw for a raffle, or with none for a door prize. With a `slip`, record that winner instead.

    Without a `prize_id`, it is for the next prize. A repeated `id` gets the same draw.
    """
    event, raffle = lock_raffle(raffle) if raffle else (lock_event(event.pk), None)
    if again := _repeat(id, event, raffle=raffle, replaces=None):
        return again
    _check_is_on(event)
    new = Draw(uid=id, event=event, raffle=raffle, by=by)
    bowl = Bowl(raffle) if raffle else None
    if raffle and raffle.split:
        _check_not_won(event.draws.standing().filter(raffle=raffle).first())
        new.pot = pot_of(raffle)
        new.amount = winnings(new.pot, raffle.split)
    else:
        new.prize = _chosen(event, raffle, prize_id) if prize_id else _next(event, bowl)
    return _settle(new, bowl, slip)


@transaction.atomic
def draw_again(old: Draw, *, id: UUID, by: User | None = None) -> Draw:
    """Draw another winner for the same prize or sum, without those who were drawn for it before.

    A door prize's winner is taken to have left. A repeated `id` gets the same draw.
    """
    event = lock_event(old.event_id)
    if again := _repeat(id, event, replaces=old):
        return again
    _check_is_on(event)
    old = event.draws.get(pk=old.pk)
    _check_stands(old)
    same = {name: getattr(old, name) for name in ("raffle", "prize", "pot", "amount")}
    if old.raffle is None and old.winner:
        event.absences.get_or_create(player=old.winner)
    _take_back_payout(old, by)
    new = Draw(uid=id, event=event, replaces=old, by=by, **same)
    return _settle(new, Bowl(old.raffle, without=old) if old.raffle else None, None)


@transaction.atomic
def undo_draw(made: Draw, *, by: User | None = None) -> None:
    """Take back a draw. If it replaced another, that one stands again. A repeat changes nothing."""
    event = lock_event(made.event_id)
    made = event.draws.get(pk=made.pk)
    if Undo.objects.filter(draw=made).exists():
        return
    _check_stands(made)
    Undo.objects.create(draw=made, by=by)
    _take_back_payout(made, by)
    if earlier := made.replaces:
        _pay_out(earlier, by)
        if earlier.raffle is None:
            event.absences.filter(player__in=[earlier.player, earlier.winner]).delete()
    record(by, log_actions.UNDONE, event, reason=made.winner or made.typed_name, what=_won(made))
    unspend_chances(made.raffle)
    close_or_reopen(made.raffle, by=by)
    announce(event)


def _repeat(id: UUID, event: Event, **same: object) -> Draw | None:
    if not Draw.objects.filter(uid=id).exists():
        return None
    if not (again := event.draws.filter(uid=id, **same).first()):
        raise Refused("id_reused", _("That id was used for another draw."), field="id")
    return again


def _check_is_on(event: Event) -> None:
    if event.is_cancelled:
        raise Refused("event_cancelled", _("This night is canceled, so nothing can be drawn."))


def _check_not_won(standing: Draw | None) -> None:
    if standing:
        reason = _("“%(what)s” has been drawn already, and %(name)s won.")
        names = {"what": standing.what, "name": standing.winner_name}
        raise Refused("already_drawn", reason % names)


def _check_stands(made: Draw) -> None:
    if not made.is_standing():
        reason = _("Nothing was changed, because that draw has been undone or drawn again since.")
        raise Refused("draw_replaced", reason)


def _chosen(event: Event, raffle: Raffle | None, prize_id: UUID) -> Prize:
    if not (prize := prizes_of(event, raffle).filter(pk=prize_id).first()):
        raise Refused("no_such_prize", _("That prize is not on the list now."), field="prize")
    _check_not_won(event.draws.standing().filter(prize=prize).first())
    return prize


def _next(event: Event, bowl: Bowl | None) -> Prize:
    if not (prize := bowl.next_basket() if bowl else still_to_draw(event, None).first()):
        raise Refused("already_drawn", _("No prize is left to draw."))
    return prize


def _settle(new: Draw, bowl: Bowl | None, slip: Slip | None) -> Draw:
    """Give a draw its winner, and save it with its chances and all that follows from it."""
    stakes = bowl.stakes(new.prize) if bowl else door_stakes(new.event)
    passed_over = set(_earlier_winners(new))
    stakes = [each for each in stakes if each.player not in passed_over]
    if slip:
        new.from_a_bowl, new.ticket = True, slip.ticket
        new.player, new.typed_name = (slip.ticket.player, "") if slip.ticket else (None, slip.name)
        was_loose = any(each.ticket == slip.ticket and not each.placed for each in stakes)
    else:
        _check_has_stakes(new, stakes)
        stake, was_loose = pick(stakes)
        new.player, new.ticket = stake.player, stake.ticket
    if new.ticket:
        new.ticket_mark = digest(new.ticket.key)
        if bowl and new.prize and was_loose:
            new.uses_chance_of_id = new.ticket.booking_id
    new.save()
    Entry.objects.bulk_create(
        Entry(draw=new, player=e.player, chances=e.chances, placed=e.placed, weight=e.weight)
        for e in ([] if slip else stakes)
    )
    if bowl and new.prize:
        bowl.free_unpaid_placements(new.prize)
    spend_chances(new, stakes)
    _pay_out(new, new.by)
    _record(new)
    close_or_reopen(new.raffle, by=new.by)
    announce(new.event)
    return new


def _earlier_winners(new: Draw) -> Iterator[Player | None]:
    earlier = new.replaces
    while earlier:
        yield earlier.winner
        earlier = earlier.replaces


def _check_has_stakes(new: Draw, stakes: Sequence[Stake]) -> None:
    if stakes:
        return
    if new.replaces:
        reason = _("Nobody else is in the draw for “%(what)s”.")
    elif new.raffle:
        reason = _("Nobody has a paid chance for “%(what)s”.")
    else:
        reason = _("Nobody who is here can win “%(what)s”. Check people in at the door first.")
    raise Refused("no_chances", reason % {"what": new.what})


def _pay_out(made: Draw, by: User | None) -> None:
    if made.amount and made.raffle:
        sum_ = {"amount": -made.amount, "currency": made.event.currency}
        made.payouts.create(event=made.event, raffle=made.raffle, by=by, **sum_)


def _take_back_payout(made: Draw, by: User | None) -> None:
    for payout in RafflePayout.objects.filter(draw=made, undoes=None, undone_by=None):
        payout.reversal(by).save()


def _record(new: Draw) -> None:
    if new.from_a_bowl:
        name = new.player or new.typed_name
        record(new.by, log_actions.FROM_A_BOWL, new.event, reason=name, what=_won(new))
    else:
        action = log_actions.DRAWN_AGAIN if new.replaces else log_actions.DRAWN
        record(new.by, action, new.event, name=new.player, what=_won(new))


def _won(made: Draw) -> Phrase | str:
    if made.amount is None:
        return made.what
    return log_actions.WINNINGS.of(amount=Money(made.amount, made.event.currency), what=made.what)
