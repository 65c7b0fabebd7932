"""Test that a large night or league costs no more queries than a small one, and comes in pages."""

import re
import sqlite3

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from bookings.reservations.checkin import check_in, guest_list
from bookings.reservations.finding import PARTIES_ON_A_PAGE
from bookings.rosters.importing import import_guests
from bookings.rosters.roster import Listed
from config.middleware.outages import is_an_outage
from core.outbox.runner import run_due
from core.players.likeness import could_be_alike, letter_bits, likeness_of
from core.players.matching import player_for
from core.players.models import Player
from games.paper.card_entry import key_in
from games.rules.cards import Card
from league.seasons.models import Season


def guests(count):
    return [Listed(at, f"Player {at:04}", f"p{at}@example.com") for at in range(count)]


def queries_of(work):
    with CaptureQueriesContext(connection) as made:
        work()
    return len(made)


def names_in(page):
    return sorted(set(re.findall(r"<strong>Player (\d+)<", page)))


def test_over_a_thousand_tickets_are_listed_searched_exported_and_imported_again(cast):
    import_guests(event := cast.event(), guests(1010))
    assert import_guests(event, guests(1011)).added == 1
    door = f"/manage/e/{event.pk}/"
    for path in (door, f"{door}bookings/"):
        pages = [names_in(cast.host.sees(f"{path}?page={number}")) for number in (1, 2, 9)]
        assert [len(each) for each in pages] == [PARTIES_ON_A_PAGE, PARTIES_ON_A_PAGE, 51]
        assert not set(pages[0]) & set(pages[1])
        assert names_in(cast.host.sees(f"{path}?name=0999+play")) == ["0999"]
    assert "1010" in names_in(cast.host.sees(f"{door}?party={event.bookings.latest('name').pk}"))
    check_in(guest_list(event))
    updates = re.search(r'id="door"\s+method="post"\s+action="(.*?)"', cast.host.sees(door))[1]
    assert names_in(cast.host.sees(f"{updates}?since=1&page=1&name=0999")) == ["0999"]
    for path in ("guests.csv", "money/"):
        assert cast.manager.browser.get(door + path).status_code == 200


@pytest.mark.parametrize("are_booked", [True, False])
def test_keying_in_takes_no_query_for_each_card(cast, are_booked):
    counts = []
    for size in (20, 200):
        event = cast.event(8)
        if are_booked:
            import_guests(event, guests(size))
        players = [player_for(cast.venue, each.name, each.email) for each in guests(size)]
        cards = dict.fromkeys(players, Card(3, 3))
        counts.append(queries_of(lambda e=event, c=cards: key_in(e, c, None, by=cast.host.user)))
        event.refresh_from_db()
        assert (event.seats, guest_list(event).exclude(checked_in_at=None).count()) == (size, size)
    assert counts[1] - counts[0] < 20  # SQLite takes many rows in several statements.


def test_long_standings_come_in_pages_with_her_own_row(cast):
    players = [player_for(cast.venue, f"Player {at}") for at in range(310)]
    cards = {each: Card(310 - at, at) for at, each in enumerate(players)}
    key_in(cast.event(), cards, None, by=cast.host.user)
    run_due()
    season = Season.objects.get()

    def rows(query):
        page = cast.owner.sees(season.get_absolute_url() + query)
        return re.findall(r'scope="row"><a [^>]*>Player (\d+)', page)

    assert rows(f"?me={players[-1].pk}") == [*map(str, range(100)), "309"]
    assert (rows("?page=4")[0], rows("?name=player+205")) == ("300", ["205"])
    merging = f"/manage/league/{season.league_id}/players/"
    assert "<option" not in cast.owner.sees(merging)
    offered = re.findall(r'option value="([\w-]+)', cast.owner.sees(f"{merging}?name=r+205,r+206"))
    assert set(Player.objects.filter(pk__in=offered)) == set(players[205:207])


NAMES = st.lists(
    st.sampled_from(["kathy", "katherine", "kate", "k", "holt", "holtz", "h", "bolt", "7", "zoë"]),
    max_size=3,
)


@given(NAMES, NAMES)
def test_the_quick_look_at_two_names_misses_no_likeness(hers, others):
    could = could_be_alike(hers, others, letter_bits(hers), letter_bits(others))
    assert could or not likeness_of(hers, others)


def test_a_statement_that_can_never_run_is_no_reason_to_try_again(db):
    too_many = ", ".join(["1"] * 3000)
    with pytest.raises(OperationalError) as refused, connection.cursor() as cursor:
        cursor.execute(f"SELECT {too_many}")
    locked = OperationalError()
    locked.__cause__ = sqlite3.OperationalError("database is locked")
    locked.__cause__.sqlite_errorcode = sqlite3.SQLITE_BUSY
    assert (is_an_outage(refused.value), is_an_outage(locked)) == (False, True)
