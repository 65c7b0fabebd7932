"""Finds the night, round or table that a request names, and checks who may use it."""

from collections.abc import Callable
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from bookings.events.access import staff_event
from core.accounts.models import User, user_of
from core.api.problems import NotYet
from core.refusal import Refused
from core.venues.access import get_for_staff_or_404, is_staff
from core.venues.models import Role
from games.nights.models import Night, Round, Table
from games.nights.storage.queries import nights, started_nights, table_with_its_night
from games.nights.storage.room import Room, TableInPlay

CorrectionCheck = Callable[[User, Night], bool]
_correction_checks: list[CorrectionCheck] = []


def staff_night(request: HttpRequest, event_id: UUID) -> Night:
    """Return a night to its venue's staff. Raise `NotYet` if it has not started."""
    try:
        return get_for_staff_or_404(request, started_nights(), Role.HOST, pk=event_id)
    except Http404 as error:
        staff_event(request, event_id)
        raise NotYet(_("This night has not started.")) from error


def staff_round(request: HttpRequest, round_id: UUID) -> Round:
    """Return a round to its venue's staff, or raise 404."""
    return get_for_staff_or_404(request, _rounds(), Role.HOST, pk=round_id)


def register_correction_check(letting: CorrectionCheck) -> None:
    """Register a check that lets someone who is not staff correct a night that has ended.

    It is for higher packages.
    """
    _correction_checks.append(letting)


def is_outside_corrector(request: HttpRequest, night: Night | None) -> bool:
    """Return whether the user is not staff, but may correct this finished night."""
    user = request.user
    if night is None or not night.is_finished or not isinstance(user, User):
        return False
    return not is_staff(request, night) and any(check(user, night) for check in _correction_checks)


def night_to_correct(request: HttpRequest, event_id: UUID) -> Night:
    """Return a started night to its staff, or to anyone else who may correct it."""
    night = started_nights().filter(pk=event_id).first()
    return (
        night if night and is_outside_corrector(request, night) else staff_night(request, event_id)
    )


def round_to_correct(request: HttpRequest, round_id: UUID) -> Round:
    """Return a round to its venue's staff, or to anyone else who may correct its night."""
    round_ = _rounds().filter(pk=round_id).first()
    return (
        round_
        if round_ and is_outside_corrector(request, round_.night)
        else staff_round(request, round_id)
    )


def table_to_correct(request: HttpRequest, event_id: UUID, round: int, number: int) -> TableInPlay:
    """Load one table of a round that counts, for someone who may correct the night."""
    night = night_to_correct(request, event_id)
    rounds = night.rounds.exclude(status=Round.Status.DROPPED)
    round_ = get_object_or_404(rounds, number=round, table_count__gte=max(number, 1))
    row = get_object_or_404(night.tables, number=number)
    return Room.load(night, row, round_=round_, full_names=True).tables[0]


def _rounds() -> QuerySet[Round]:
    return Round.objects.select_related("night__current", "night__rules", "night__event__venue")


def table_by_key_or_404(key: str, *, with_its_night: bool = True) -> Table:
    """Return the table that has this key. Holding the key is all it takes to score there."""
    if (
        table := table_with_its_night.first(key)
        if with_its_night
        else Table.objects.filter(key=key).first()
    ):
        return table
    raise Http404


def staff_user_at(request: HttpRequest, table: Table) -> User | None:
    """Return the signed-in user if she is on the staff of this table's venue.

    Most phones are not signed in, and for those the night is not read at all.
    """
    is_host = request.user.is_authenticated and is_staff(request, nights().get(pk=table.night_id))
    return user_of(request) if is_host else None


def load_table_in_play(table: Table) -> TableInPlay:
    """Load the table as it stands in the night's current round. Refuse if there is none."""
    if table.night.current is None:
        raise Refused("no_such_round", _("No round is in play."))
    return Room.load(table.night, table).tables[0]
