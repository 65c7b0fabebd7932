"""Work out what each cash box should hold, and record what it started with and each count.

A taking is in the box of whoever took it. So is its undo, whoever made that, because an undo says
that the money never came.
"""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import Case, F, QuerySet, Sum, When
from django.utils.translation import gettext as _

from bookings.door import log_actions
from bookings.door.models import CashBox, CashCount
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.movements import Method
from bookings.reservations.models import Taking
from core.accounts.models import User
from core.audit.actions import Money, Phrase
from core.audit.recording import record
from core.refusal import Refused


@dataclass(frozen=True, slots=True)
class Contents:
    """This is a box with the takings that went into it, the latest first."""

    box: CashBox
    takings: list[Taking]

    @property
    def name(self) -> str:
        return name_of(self.box)

    @property
    def cash(self) -> int:
        return total_of(self.takings, Method.CASH)

    @property
    def checks(self) -> int:
        return total_of(self.takings, Method.CHECK)

    @property
    def other(self) -> int:
        return total_of(self.takings, Method.OTHER)

    @property
    def expected_cash(self) -> int:
        return self.box.starting_cash + self.cash

    @property
    def counts(self) -> list[CashCount]:
        """Return the box's counts, the latest first."""
        return list(self.box.counts.all())

    @property
    def needs_a_recount(self) -> bool:
        """Return whether what it should hold has changed since its latest count."""
        return any(
            (each.expected_cash, each.expected_checks) != (self.expected_cash, self.checks)
            for each in self.counts[:1]
        )


def total_of(takings: list[Taking], method: Method) -> int:
    return sum(each.amount for each in takings if each.method == method)


def name_of(box: CashBox) -> str:
    """Return a box's name, which lists those who use it."""
    names = [_("Staff")] * box.is_for_staff + [each.name for each in box.volunteers.all()]
    return ", ".join(names) or _("Not in use")


def holders_of(box: CashBox) -> list[User | Phrase]:
    """Return those who use a box, as the log stores them."""
    holders: list[User | Phrase] = [log_actions.STAFF.of()] if box.is_for_staff else []
    holders += [each.user for each in box.volunteers.all()]
    return holders or [log_actions.NOBODY.of()]


def boxes_of(event: Event) -> list[CashBox]:
    """Return the volunteers' boxes and then the staff's, which is not saved until it is needed.

    A box that everyone has left is listed only if it holds starting cash or has been counted.
    """
    stored = list(event.cash_boxes.prefetch_related("volunteers__user", "counts__by"))
    staffs = next((each for each in stored if each.is_for_staff), _box_for_staff(event))
    in_use = (e for e in stored if e.volunteers.all() or e.starting_cash or e.counts.all())
    return [*(each for each in in_use if each != staffs), staffs]


def stored_box(event: Event, pk: UUID) -> CashBox | None:
    """Return one of an event's boxes, saving the staff's if need be. Lock the event first."""
    box = event.cash_boxes.filter(pk=pk).first()
    if box is None and (staffs := _box_for_staff(event)).pk == pk:
        staffs.save()
        return staffs
    return box


def _box_for_staff(event: Event) -> CashBox:
    return CashBox(id=uuid5(event.pk, "cash box"), event=event, is_for_staff=True)


def contents_of_boxes(event: Event) -> list[Contents]:
    """Return every box with its takings. Each of the night's takings is in exactly one."""
    boxes = boxes_of(event)
    box_of = {each.user_id: box for box in boxes for each in box.volunteers.all()}
    takings = defaultdict(list)
    for taking in _with_takers(event):
        takings[box_of.get(taking.taker, boxes[-1])].append(taking)  # type: ignore[attr-defined]
    return [Contents(box, takings[box]) for box in boxes]


def contents_of(event: Event, pk: UUID) -> Contents | None:
    return next((each for each in contents_of_boxes(event) if each.box.pk == pk), None)


def sum_taken_by(event: Event, user: User) -> int:
    hers = _with_takers(event).filter(taker=user.pk)  # type: ignore[misc]
    return int(hers.aggregate(total=Sum("amount", default=0))["total"])


def takings_of(event: Event, user: User) -> list[Taking]:
    """Return what one person has taken, with each undo of it, the latest first."""
    return list(_with_takers(event).filter(taker=user.pk))  # type: ignore[misc]


def _with_takers(event: Event) -> QuerySet[Taking]:
    taker = Case(
        When(undoes__isnull=False, then=F("undoes__by")),
        When(undoes_part_of__isnull=False, then=F("undoes_part_of__by")),
        default=F("by"),
    )
    takings = event.takings.exclude(amount=0).select_related("booking", "by")
    takings = takings.prefetch_related("booking__former_bookers__player")
    return takings.annotate(taker=taker).order_by("-pk")


@transaction.atomic
def set_starting_cash(box: CashBox, amount: int, *, by: User | None = None) -> None:
    """Say how much change a box held before anything was taken."""
    if amount != _locked_contents(box).box.starting_cash:
        box = _saved(box)
        box.starting_cash = amount
        box.save(update_fields=["starting_cash"])
        money = Money(amount, box.event.currency)
        record(by, log_actions.STARTING_CASH_SET, box.event, box=holders_of(box), amount=money)


@transaction.atomic
def count_box(
    box: CashBox,
    cash: int,
    *,
    id: UUID,
    checks: int | None = None,
    taken_out: int = 0,
    by: User | None = None,
) -> CashCount:
    """Record a count beside what the box should hold now. A repeated `id` gets the same count."""
    held = _locked_contents(box)
    counted = {"box_id": box.pk, "cash": cash, "checks": checks, "taken_out": taken_out}
    if again := CashCount.objects.filter(uid=id).first():
        if any(getattr(again, name) != value for name, value in counted.items()):
            raise Refused("id_reused", _("This page has recorded another count. Reload it."))
        return again
    box, currency = _saved(box), box.event.currency
    count = CashCount.objects.create(
        uid=id, expected_cash=held.expected_cash, expected_checks=held.checks, by=by, **counted
    )
    result = log_actions.RIGHT.of()
    if over := count.cash_over:
        how = log_actions.OVER if over > 0 else log_actions.SHORT
        result = how.of(amount=Money(abs(over), currency))
    amount = Money(cash, currency)
    record(by, log_actions.COUNTED, box.event, box=holders_of(box), amount=amount, result=result)
    return count


def _locked_contents(box: CashBox) -> Contents:
    if not (held := contents_of(lock_event(box.event_id), box.pk)):
        raise Refused("stale", _("Nothing was recorded, because nobody uses that box now."))
    return held


def _saved(box: CashBox) -> CashBox:
    saved = stored_box(box.event, box.pk)
    assert saved
    return saved
