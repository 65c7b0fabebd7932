"""Export everything that the site holds about one account, as JSON."""

from dataclasses import asdict
from typing import Any

from bookings.clubs.models import Member
from bookings.payments.models import Payment
from bookings.reservations.bills import bill_of
from bookings.reservations.models import Ticket
from core.accounts.models import User
from core.accounts.signin import proved_addresses
from core.venues.models import Unsubscribed
from games.draws.exporting import draws_of
from games.prizes.models import Share
from games.prizes.wording import award_name
from league.history.belongings import her_arrivals, her_payments, her_tickets
from league.history.career import Career
from league.history.models import Profile
from league.history.rounds import rounds_of
from league.people.identity import own_players, players_of
from league.regulars.models import Follower, StandingSeat
from league.seasons.models import Standing


def her_data(user: User) -> dict[str, Any]:
    career, addresses, own = Career(players_of(user)), proved_addresses(user), own_players(user)
    return {
        "account": {"email": user.email, "created_at": user.created_at},
        "roles": [
            {"venue": venue, "role": role}
            for venue, role in user.memberships.values_list("venue__name", "role")
        ],
        "leagues": [each.title for each in user.leagues.all()],
        "shared_as": Profile.objects.filter(user=user).values_list("name", flat=True).first(),
        "players": [{"name": each.name, "venue": each.venue.name} for each in career.players],
        "claims": list(user.claims.values("name", "note", "status", "at", "venue__name")),
        "clubs": list(
            Member.objects.filter(player__in=own).values("venue__name", "kind", "address")
        ),
        "following": list(
            Follower.objects.filter(email__in=addresses).values("venue__name", "confirmed_at")
        ),
        "standing_seats": list(
            StandingSeat.objects.filter(player__in=own).values_list(
                "series__venue__name", flat=True
            )
        ),
        "unsubscribed_from": list(
            Unsubscribed.objects.filter(email__in=addresses).values_list("venue__name", flat=True)
        ),
        "bookings": [
            _describe_booking(each)
            for each in her_tickets(user, own).order_by("booking__created_at")
        ],
        "joined_by_code": list(her_arrivals(user, own).values("name", "status", "created_at")),
        "card_payments": [
            {
                "event": each.event.title,
                **{
                    name: getattr(each, name)
                    for name in ("paid_at", "amount", "currency", "refunded")
                },
            }
            for each in her_payments(user).filter(status=Payment.Status.PAID)
        ],
        "nights": [
            {
                "day": each.day,
                "venue": each.night.venue.name,
                "title": each.night.event.title,
                "name": each.entrant.name,
                "nickname": each.entrant.nickname,
                "place": each.place,
                **asdict(each.card),
                "named": each.named,
                "rounds": [asdict(one) for one in rounds_of(each.entrant)] if each.results else [],
            }
            for each in career.latest_first()
        ],
        "prizes": [prize_of(each) for each in career.prizes()],
        "draws": draws_of(own),
        "standings": [standing_of(each) for each in career.standings()],
    }


def prize_of(share: Share) -> dict[str, object]:
    """Describe one of her prizes for JSON."""
    award = share.award
    return {
        "day": award.night.played_on,
        "category": award.category,
        "of": award.prize.of,
        "place": award.prize.place,
        "title": award.prize.title,
        "name": award_name(award),
        "gift": award.gift,
        "amount": share.amount,
        "currency": award.currency,
    }


def standing_of(row: Standing) -> dict[str, object]:
    """Describe her row in one season for JSON."""
    season = row.season
    return {
        "season": season.pk,
        "name": season.name,
        "league": season.league.title,
        "closed": season.is_closed,
        "rank": row.rank,
        "points": row.points,
    }


def _describe_booking(ticket: Ticket) -> dict[str, object]:
    """Describe one ticket's booking for JSON. A guest's copy has nothing of her booker's."""
    booking = ticket.booking
    as_booker = {
        "email": booking.email,
        "seats": booking.seats,
        "answers": booking.answers,
        "guests_answers": [e.answers for e in booking.tickets.all() if e.position and e.answers],
        "note": booking.note,
        "currency": ticket.event.currency,
        "order": [
            {name: getattr(each, name) for name in ("name", "quantity", "amount", "due")}
            for each in bill_of(booking)
        ],
        "takings": list(booking.takings.values("at", "amount", "method")),
    }
    return {
        "event": ticket.event.title,
        "venue": ticket.venue.name,
        "starts_at": ticket.event.starts_at,
        "name": ticket.player.name,
        "status": booking.status,
        "checked_in_at": ticket.checked_in_at,
        "paid": ticket.paid,
        "own_answers": ticket.answers,
        **({} if ticket.position else as_booker),
    }
