"""Puts a player's seat and her table's result into the words that her ticket shows.

The ticket's page and its stream both use these, so the page can redraw itself with no request.
"""

from django.utils.html import escape
from django.utils.translation import gettext as _

from games.nights.display.seat_card import SeatCard
from games.nights.display.state import table_path
from games.nights.display.types import Figure, Poster, PosterLine, ResultState, SeatPad, SeatState
from games.nights.house import House
from games.nights.house.counts import own_counts
from games.nights.house.words import count_heading, target_word
from games.nights.storage.room import TableInPlay, Team
from games.rules.cards import Card, Extras, count_of
from games.rules.seating import HEAD_TABLE, team_of


def seat_state(seat: SeatCard, card: Card, extras: Extras | None = None) -> SeatState:
    """Return a ticket's state for the round in play. `card` and `extras` are her totals so far."""
    round_, table = seat.night.round, seat.table
    house = table.room.house if table else seat.house
    rules = house.rules
    return {
        "round": round_.number,
        "round_id": str(round_.pk),
        "table": table.row.number if table else None,
        "seat": seat.seat or None,
        "team": team_of(seat.seat) if table else None,
        "partner": seat.partner_in_the_api,
        "target": rules.target(round_.number),
        "round_name": _("Round %(round)s of %(rounds)s")
        % {"round": round_.number, "rounds": rules.rounds},
        "poster": _at_a_table(seat, table) if table else _with_no_table(seat),
        "card": {
            "wins": card.wins,
            "losses": card.losses,
            "buncos": card.buncos,
            "points": card.points,
        }
        if seat.entrant and round_.number > 1
        else None,
        "buncos_heading": count_heading("buncos", house.customs),
        "named": own_figures(house, card, extras or {}),
        "pad": _pad_of(seat, table) if table else None,
    }


def own_figures(house: House, card: Card, extras: Extras) -> list[Figure]:
    """Return each count on a card that this house keeps beyond the usual four."""
    return [
        {"heading": count_heading(of, house.customs), "count": count_of(of, card, extras)}
        for of in own_counts(house)
    ]


def result_state(table: TableInPlay) -> ResultState:
    """Return what each team's tickets say once the table is done. Until then there is nothing."""
    is_done = table.state.is_done
    return {
        "round_id": str(table.room.round.pk),
        "table": table.row.number,
        "winner": table.state.winner if is_done else None,
        "posters": [_result_for(team, table) for team in table.teams] if is_done else None,
    }


def where_she_sits(seat: SeatCard, table: TableInPlay) -> str:
    """Return the sentence with which her own pad opens a round."""
    where = _("You are at table %(table)s, and %(partner)s is your partner.")
    return where % {"table": table.row.number, "partner": seat.partner}


def _pad_of(seat: SeatCard, table: TableInPlay) -> SeatPad:
    return {
        "key": table.row.key,
        "code": table.row.code,
        "entries_url": table_path("api:entries", table.row.key),
        "where": where_she_sits(seat, table),
    }


def _at_a_table(seat: SeatCard, table: TableInPlay) -> Poster:
    partner = (
        _("Your partner is a ghost, so you roll for it too.")
        if seat.partner_is_a_ghost
        else _("Sit across from your partner, <strong>%(partner)s</strong>")
    )
    is_head = table.row.number == HEAD_TABLE
    return {
        "heading": _("Table %(number)s") % {"number": table.row.number},
        "is_resting": False,
        "lines": [
            *([_line(_("That’s the head table."))] if is_head else []),
            _line(partner, "partner", partner=seat.partner),
            _line(_("You play %(opponents)s"), opponents=seat.opponents),
            _line(_("Find your seat, and wait for the starting bell."), "before-start"),
        ],
        "roll_for": _("Roll for %(target)s") % {"target": target_word(table.room.target)},
    }


def _with_no_table(seat: SeatCard) -> Poster:
    if not seat.entrant:
        heading = _("The game has started")
        detail = _("Just arrived? Tell the host, and this page will show your table.")
    elif not seat.entrant.playing:
        heading = _("You are not playing")
        detail = _("You keep your card. To join in, tell the host.")
    elif not seat.sits_out:
        heading, detail = _("You join in the next round"), _("This page will show your table.")
    else:
        heading = _("You sit this round out")
        detail = _("It is neither a win nor a loss. This page will show your next table.")
    return {"heading": heading, "is_resting": True, "lines": [_line(detail)], "roll_for": None}


def _result_for(team: Team, table: TableInPlay) -> Poster:
    if not table.bound_for:
        next_step = _("That was the last round. The prizes are next!")
    elif not team.to:
        next_step = _("Stay put for now. This page will show your next table.")
    elif team.to == table.row.number:
        next_step = _("Next round: <strong>Stay at table %(table)s</strong>")
    else:
        next_step = _("Next round: <strong>Go to table %(table)s</strong>")
    return {
        "heading": _("You won!") if team.won else _("Not this time"),
        "is_resting": True,
        "lines": [_line(next_step, "partner", table=team.to)],
        "roll_for": None,
    }


def _line(markup: str, style: str = "", **values: object) -> PosterLine:
    """Fill one of our own texts, which may have markup, with values that are escaped."""
    escaped = {name: escape(str(value)) for name, value in values.items()}
    return {"html": markup % escaped if values else markup, "style": style}
