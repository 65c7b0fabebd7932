"""Find a raffle, a prize or a draw for a member of staff."""

from uuid import UUID

from django.http import HttpRequest

from bookings.products.models import Raffle
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role
from games.draws.models import Draw, Prize


def staff_raffle(request: HttpRequest, raffle_id: UUID, role: Role = Role.HOST) -> Raffle:
    raffles = Raffle.objects.select_related("event__venue")
    return get_for_staff_or_404(request, raffles, role, pk=raffle_id)


def staff_prize(request: HttpRequest, prize_id: UUID) -> Prize:
    """Return a door prize to a host, or a basket to a manager, since people have paid for those."""
    prizes = Prize.objects.select_related("event__venue")
    prize = get_for_staff_or_404(request, prizes, Role.HOST, pk=prize_id)
    if prize.raffle_id:
        staff_raffle(request, prize.raffle_id, Role.MANAGER)
    return prize


def staff_draw(request: HttpRequest, draw_id: UUID) -> Draw:
    draws = Draw.objects.with_related().select_related("event__venue")
    return get_for_staff_or_404(request, draws, Role.HOST, uid=draw_id)
