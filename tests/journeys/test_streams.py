"""What each kind of stream is sent, read as any program would read it."""

import json
from contextlib import contextmanager

import pytest

from tests.journeys.room import Room
from tests.running_site import PATIENCE

MOST_PINGS = PATIENCE // 20


class Events:
    def __init__(self, lines):
        self.lines, self.seen, self.tags = lines, [], {}

    def next(self):
        """The next event's name and data, or None once the stream has ended."""
        fields = {}
        for line in self.lines:
            if line:
                fields.update([line.split(": ", 1)])
                continue
            self.seen.append((fields["event"], json.loads(fields["data"])))
            self.tags |= {fields["event"]: fields["id"]} if "id" in fields else {}
            assert self.names().count("ping") <= MOST_PINGS, self.seen
            return self.seen[-1]
        return None

    def until(self, name, **wanted):
        while event := self.next():
            if event[0] == name and wanted.items() <= event[1].items():
                return event[1]
        pytest.fail(f"The stream ended with no {name}: {self.seen}")

    def names(self):
        return [name for name, _data in self.seen]


@contextmanager
def stream(room, url, **query):
    with room.site.http.stream("GET", url, params=query) as response:
        assert response.status_code == 200
        events = Events(response.iter_lines())
        events.until("hello")
        yield events


def bookings(room):
    return {each["name"]: each for each in room.staff("GET", f"{room.path}bookings/")["results"]}


def stream_of(room, name):
    return bookings(room)[name]["tickets"][0]["stream_url"]


def place_of(room, name):
    tables = room.night["tables"]
    return next(
        (table, at)
        for table in tables
        for at, seat in enumerate(table["seats"], 1)
        if seat and seat["name"] == name
    )


def test_one_stream_carries_her_seat_her_result_and_her_card_all_night(shared_site):
    room = Room(shared_site, 12)
    name = next(iter(room.tickets))
    with stream(room, stream_of(room, name)) as ticket:
        room.start()
        wins = 0
        for number in (1, 2, 3):
            seat, (table, at) = ticket.until("seat", round=number), place_of(room, name)
            first, last = table["seats"][(at + 1) % 4]["name"].split()
            assert (seat["table"], seat["seat"]) == (table["number"], at)
            assert (seat["partner"], seat["pad"]["key"]) == (f"{first} {last[0]}.", table["key"])
            assert (seat["card"] or {"wins": 0})["wins"] == wins
            room.play_round()
            result = ticket.until("result", winner=1, round_id=seat["round_id"])
            assert result["posters"][0]["heading"] == "You won!"
            wins += at % 2
            room.next()
        assert "table" not in ticket.names()


def test_she_is_told_when_she_sits_out(shared_site):
    room = Room(shared_site, 9)
    room.staff("POST", f"{room.path}night/", {"players": "booked", "odd_numbers": "sit_out"})
    with stream(room, stream_of(room, room.night["sitting_out"][0]["name"])) as ticket:
        seat = ticket.until("seat")
    assert (seat["round"], seat["table"], seat["partner"], seat["pad"]) == (1, None, None, None)


def test_her_pad_hears_only_her_own_table(shared_site):
    room = Room(shared_site, 12).start()
    name = room.names(2)[0]  # She wins, and moves up to the head table.
    with stream(room, stream_of(room, name), pad=1, has="") as pad:
        room.play_round().next()
        pad.until("table", round=2)
        room.enter(2, type="tally", score="two", team=1)
        room.enter(1, type="tally", score="one", team=1)
        pad.until("table", round=2, score=[1, 0])
    heard = {(data["round"], data["number"]) for name, data in pad.seen if name == "table"}
    assert heard == {(1, 2), (2, 1)}
    assert room.table(3)["key"] not in json.dumps(pad.seen)


def test_a_table_is_sent_its_next_round_and_the_screen_only_a_tile(shared_site):
    room = Room(shared_site, 8).start()
    key = room.night["screen_url"].split("/")[-2]
    with (
        stream(room, room.table(2)["stream_url"]) as pad,
        stream(room, f"/live/screen/{key}/") as tv,
    ):
        room.play_round().next()
        assert len(pad.until("table", round=2)["seats"]) == 4
        assert {"bell", "night", "moves"} <= set(pad.names())
        assert len(json.dumps(tv.until("table", number=2))) < 250
        tv.until("night", round=2)
    heard = json.dumps(tv.seen + pad.seen)
    assert [each for each in room.night["tables"] if each["key"] in heard] == []
    assert [each for each in room.tickets if each in heard] == []


def test_a_phone_that_comes_back_is_sent_only_what_it_lacks(shared_site):
    room = Room(shared_site, 8).start()
    url = stream_of(room, room.names(2)[0])
    with stream(room, url, has="") as before:
        before.until("result")
    assert before.names() == ["hello", "seat", "night", "result"]
    room.enter(2, type="totals", score=[9, 4])
    with stream(room, url, has=",".join(before.tags.values())) as after:
        after.until("result", winner=1)
        room.bunco(1)
        after.until("bell")
    assert after.names() == ["hello", "result", "night", "bell"]  # Its first tap starts the round.


def test_a_canceled_tickets_stream_ends_and_does_not_open_again(shared_site):
    room = Room(shared_site, 8).start()
    booking = bookings(room)[room.names(1)[0]]
    url = booking["tickets"][0]["stream_url"]
    with stream(room, url, pad=1) as ticket:
        room.staff("POST", f"bookings/{booking['id']}/cancel/")
        ticket.until("closed")
        assert ticket.next() is None
    assert room.site.http.get(url).status_code == 404
    assert room.site.http.get(f"{booking['tickets'][0]['url']}score/").status_code == 302
